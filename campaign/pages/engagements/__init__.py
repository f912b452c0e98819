"""The games that the map throws up: arranging them, and the sheet for the table."""
