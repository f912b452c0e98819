"""The scenario workshop: the pages on which a club makes its own scenarios."""
