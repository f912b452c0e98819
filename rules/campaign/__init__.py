"""The campaign game (C1-C18): a turn is a function from a position and orders to events."""
