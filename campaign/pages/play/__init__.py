"""A player's pages, worked out from that player's view and nothing else."""
