"""How two armies stand by one of the shipped profiles."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, Field

from games.kinds.calculator import Calculator
from rules.reasons import Refusal
from rules.results import Party
from rules.score.profile import Profile
from rules.score.shipped import shipped_profile
from rules.score.soundness import HIGHEST
from rules.score.tally import Line, Sort, Tally, broken, camp_of, line_of, tally, winner


class Troops(BaseModel):
    count: int = Field(1, title="Units", ge=1, le=HIGHEST)
    lost: int = Field(0, ge=0, le=HIGHEST)
    disordered: int = Field(0, ge=0, le=HIGHEST)
    worth: float | None = Field(None, title="Worth of each", ge=0, le=HIGHEST)
    general: bool = False
    command: int = Field(1, ge=0, le=HIGHEST)


class Host(BaseModel):
    units: list[Troops] = Field(title="Troops", min_length=1, max_length=200)
    camp_lost: bool = False
    breaks_at: float | None = Field(None, title="Breaks at, if agreed", gt=0, le=HIGHEST**2)


class ScoreQuestion(BaseModel):
    rules: Literal["dba", "adlg", "tts", "dbm", "free"]
    a: Host = Field(title="Your army")
    b: Host = Field(title="Their army")


@dataclass(frozen=True)
class Standing:
    lost: float
    breaks_at: float


@dataclass(frozen=True)
class ScoreReply:
    a: Standing
    b: Standing
    winner: Literal["a", "b"] | None


def _score(question: ScoreQuestion) -> ScoreReply:
    profile = shipped_profile(question.rules)
    hosts = zip(Party, (question.a, question.b), strict=True)
    tallies = {party: _tally(profile, host) for party, host in hosts}
    a, b = (Standing(float(each.lost), float(each.breaks_at)) for each in tallies.values())
    victor = winner(broken(profile, tallies))
    return ScoreReply(a, b, None if victor is None else "a" if victor is Party.ATTACKER else "b")


def _tally(profile: Profile, host: Host) -> Tally:
    lines = [_line(profile, str(key), troops) for key, troops in enumerate(host.units)]
    marks = {it.key: _marks(it, troops) for it, troops in zip(lines, host.units, strict=True)}
    marks["camp"] = [int(host.camp_lost)]
    agreed = None if host.breaks_at is None else Decimal(str(host.breaks_at))
    return tally(profile, [*lines, *camp_of(profile, "camp")], marks, agreed)


def _line(profile: Profile, key: str, troops: Troops) -> Line:
    worth = profile.worth if troops.worth is None else Decimal(str(troops.worth))
    if troops.general and profile.general_worth is not None:
        worth = profile.general_worth
    sort = Sort.GENERAL if troops.general else Sort.TROOPS
    return line_of(profile, key, "", troops.count, worth, sort, troops.command)


def _marks(line: Line, troops: Troops) -> list[int]:
    """Disorder counts for nothing where the profile has no such state."""
    steady = troops.count - troops.lost - troops.disordered
    if steady < 0:
        raise Refusal("More units are lost and disordered than there are.", field="lost")
    return [line.lost] * troops.lost + [min(1, line.lost - 1)] * troops.disordered + [0] * steady


CALCULATOR = Calculator(
    key="standing",
    route="score",
    title="Score",
    summary="How near each army is to breaking, by our defaults for other rules.",
    question=ScoreQuestion,
    answer=_score,
    reply=ScoreReply,
    template="games/score/standing.html",
    example={
        "rules": "dba",
        "a": {"units": [{"count": 11, "lost": 1}, {"general": True}]},
        "b": {"units": [{"count": 11, "lost": 3}, {"general": True, "lost": 1}]},
    },
)
