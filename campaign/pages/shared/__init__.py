"""What the pages of every folder have in common."""
