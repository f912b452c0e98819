"""Notices going out: mail, posts to a channel, and calendar feeds."""
