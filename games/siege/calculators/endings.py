"""Abandonment, honours and flight, for armies given as bare numbers."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field

from rules.reasons import Refusal
from rules.siege import flight, honours
from rules.siege.abandonment import Tally, is_counted
from rules.troops import TroopType
from rules.words import so_many

MOST_ELEMENTS = 100_000
MOST_ROWS = 1000

Count = Annotated[int, Field(ge=0, le=MOST_ELEMENTS)]


class Besiegers(BaseModel):
    type: TroopType
    count: Count = Field(0, title="Elements")
    lost: Count = 0


class Abandonment(BaseModel):
    troops: list[Besiegers] = Field(max_length=MOST_ROWS)


@dataclass(frozen=True)
class AbandonmentReply:
    abandoned: bool
    strength: int
    lost: int
    can_bear: int
    reasons: tuple[str, ...]


def abandon(asked: Abandonment) -> AbandonmentReply:
    for row, each in enumerate(asked.troops):
        if each.lost > each.count:
            reason = f"{each.lost} of {so_many(each.count, 'element')} cannot be lost."
            raise Refusal(reason, "S20", field=f"troops.{row}.lost")
    troops = [each for each in asked.troops if is_counted(each.type)]
    tally = Tally(strength=sum(t.count for t in troops), lost=sum(t.lost for t in troops))
    left_out = dict.fromkeys(each.type.label for each in asked.troops if not is_counted(each.type))
    verdict = "more" if tally.must_abandon else "not more"
    reasons = [f"{tally.lost} lost of {tally.strength} is {verdict} than a third (S20)."]
    reasons += [f"Not counted, in strength or in losses: {name}." for name in left_out]
    return AbandonmentReply(
        tally.must_abandon, tally.strength, tally.lost, tally.can_bear, tuple(reasons)
    )


class Command(BaseModel):
    elements: Count = Field(0, title="Elements left")
    die: int = Field(ge=1, le=6, title="Its PIP die")


class Honours(BaseModel):
    commands: list[Command] = Field(max_length=MOST_ROWS, title="Command")


@dataclass(frozen=True)
class HonoursReply:
    march_out: tuple[int, ...]
    prisoners: int
    reasons: tuple[str, ...]

    @property
    def free(self) -> int:
        return sum(self.march_out)


def grant_honours(asked: Honours) -> HonoursReply:
    out = [honours.allowance(each.elements, each.die) for each in asked.commands]
    reasons = (
        f"Command {number} throws {each.die}: {free} of its {each.elements} march out (S18)."
        for number, (each, free) in enumerate(zip(asked.commands, out, strict=True), 1)
    )
    prisoners = sum(each.elements for each in asked.commands) - sum(out)
    return HonoursReply(tuple(out), prisoners, tuple(reasons))


class Fugitives(BaseModel):
    type: TroopType
    count: Count = Field(0, title="Elements")
    cut_off: Count = 0


class Flight(BaseModel):
    gaps: Count = Field(0, title="Gaps in the lines")
    troops: list[Fugitives] = Field(max_length=MOST_ROWS)


@dataclass(frozen=True)
class FlightReply:
    escaped: int
    lost: int
    reasons: tuple[str, ...]


def flee(asked: Flight) -> FlightReply:
    escaped, reasons = 0, []
    for each in asked.troops:
        out = flight.escaping(each.type, each.count, each.cut_off, asked.gaps)
        escaped += out
        fate = f"{out} of {each.count} get away" if flight.can_flee(each.type) else "never get away"
        reasons.append(f"{each.type.label.capitalize()}: {fate} (S21).")
    if not asked.gaps:
        reasons = ["The lines have no gap, so all are lost (S21)."]
    return FlightReply(escaped, sum(each.count for each in asked.troops) - escaped, tuple(reasons))
