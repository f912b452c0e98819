"""A campaign's history, as each reader may know it: in words, on the map and as files."""
