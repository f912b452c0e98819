"""Scenarios: the file format, those that are shipped, and a campaign's opening position.

Nothing here needs the database.
"""
