"""Army lists: reading them, keeping them, building them and writing them out."""
