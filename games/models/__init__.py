from games.models.game import Game, Seat
from games.models.job import Job
from games.models.log import Entry, Note
from games.models.result import Report, Result, Source

__all__ = ["Entry", "Game", "Job", "Note", "Report", "Result", "Seat", "Source"]
