"""The map campaign, and the site that serves it."""
