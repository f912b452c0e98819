"""What an umpire may do. Every change needs a reason, and goes in the log of rulings."""
