"""The rules of the three games, as plain functions: no Django, no I/O, no clock."""
