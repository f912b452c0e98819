"""A whole campaign as one file, and back again. docs/data.md describes the format."""
