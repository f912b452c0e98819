"""Maps: reading them from files, checking them, and drawing them in the browser."""
