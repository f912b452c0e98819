"""What a player's pages show, worked out from that player's view and nothing else."""
