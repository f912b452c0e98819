"""Battles by other rules, of which we keep only the score."""
