from games.models.game import Credit, Game, Seat
from games.models.job import Job
from games.models.lists import ArmyList, ListedUnit
from games.models.log import Entry, Note, Opening
from games.models.profiles import ClubProfile
from games.models.result import Report, Result, Source

__all__ = [
    "ArmyList",
    "ClubProfile",
    "Credit",
    "Entry",
    "Game",
    "Job",
    "ListedUnit",
    "Note",
    "Opening",
    "Report",
    "Result",
    "Seat",
    "Source",
]
