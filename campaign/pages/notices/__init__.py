"""A member's inbox and choices, and the organiser's page for the club's channel."""
