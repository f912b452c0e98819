"""Army lists, sieges and battles, with their logs and results. Knows no campaign."""
