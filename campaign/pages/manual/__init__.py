"""The manual, read inside the site."""
