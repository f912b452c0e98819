"""Signing up, and a member's own account."""
