"""Reading what has been played: earlier positions, the report, and the club's records."""
