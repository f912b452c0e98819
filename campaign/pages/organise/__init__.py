"""Beginning, joining and organising a campaign."""
