"""Beginning, joining and organising a campaign, and what all its pages share."""
