"""What would spoil a siege."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from games.lists.flaws import Flaw, no_general, relisted
from games.siege import wording
from games.siege.forms import MOST_POINTS, SiegeForm
from rules.muster import muster
from rules.results import Party
from rules.siege.factors import keeps_off_walls
from rules.siege.fortress import RAMP_SECTION_COST, TEMPORARY_WALL_COST
from rules.siege.settings import Reading
from rules.siege.setup import SiegeSetup
from rules.troops import TroopType, Unit, elements
from rules.words import so_many

_LEADERLESS = {
    Party.ATTACKER: "They would be one command, with one die of PIPs for every work (S3).",
    Party.DEFENDER: "They would be one command, with one die of PIPs for the whole wall (S3).",
}


def flaws(form: SiegeForm, setup: SiegeSetup) -> Iterator[Flaw]:
    yield from _points(setup)
    for party in Party:
        if form.army(party).units:
            yield from _general(form, setup, party)
            yield from _foot(form, setup, party)
    yield from _artillery(setup)
    yield from _reserve(setup)
    yield from _time(setup)


def _points(setup: SiegeSetup) -> Iterator[Flaw]:
    party = max(Party, key=setup.spent)
    if setup.reserve(party) < 0 and (needed := ceil(setup.spent(party))) <= MOST_POINTS:
        yield Flaw(
            headline=f"The {party}s are over their points",
            why="The siege cannot start until they spend less, or both sides may spend more (S1).",
            cure=f"Allow {needed} AP a side",
            changes={"army_points": needed},
        )


def _general(form: SiegeForm, setup: SiegeSetup, party: Party) -> Iterator[Flaw]:
    if any(unit.role for unit in setup.roster(party)):
        return
    flaw = no_general(party, form.army(party), f"{party}s", _LEADERLESS[party])
    left_out = {f"{row.name}-brought": "" for row in form.rows(party) if row.unit.role}
    yield replace(flaw, changes=left_out) if left_out else flaw


def _climbs(unit: Unit) -> bool:
    """S13."""
    return unit.type.fights and not (unit.type.is_engine or keeps_off_walls(unit.type))


def _foot(form: SiegeForm, setup: SiegeSetup, party: Party) -> Iterator[Flaw]:
    """The besiegers need somebody to go up a wall, and the garrison enough to cover half of it."""
    needed = 1 if party is Party.ATTACKER else ceil(len(setup.fortress.sections) / 2)
    present = (unit for unit in setup.roster(party) if unit.key not in setup.field_army)
    if (count := elements(filter(_climbs, present))) >= needed:
        return
    army, rows = form.army(party), [row for row in form.rows(party) if _climbs(row.unit)]
    changes: dict[str, object] = {}
    if elements(row.unit for row in rows) >= needed:
        cure = "Bring all their foot"
        changes |= {f"{row.name}-brought": row.unit.count for row in rows}
        changes |= {f"{row.name}-field": "" for row in rows if row.in_field}
    else:
        foot = muster("foot", len(setup.fortress.sections), TroopType.AUXILIA, name="Levies")
        cure = f"Add {foot.count} elements of auxilia"
        changes |= relisted(party, army, (*army.units, foot))
    attacking = party is Party.ATTACKER
    yield Flaw(
        headline="Nobody could climb the walls" if attacking else "The walls would stand empty",
        why=f"The {party}s have {so_many(count, 'element')} that may go on a wall, of "
        f"{len(setup.fortress.sections)} sections. Pikes and mounted may not (S13).",
        cure=cure,
        changes=changes,
    )


def _artillery(setup: SiegeSetup) -> Iterator[Flaw]:
    has_artillery = any(unit.type is TroopType.ARTILLERY for unit in setup.attackers)
    if has_artillery and (why := wording.artillery_warning(setup.settings)):
        yield Flaw(
            headline="Artillery can never mark the wall",
            why=why,
            cure="Count any lower score as a hit",
            changes={"bombardment": Reading.BEATEN},
        )


def _reserve(setup: SiegeSetup) -> Iterator[Flaw]:
    """Gaps in the lines matter only if the garrison may flee through them (S21)."""
    settings, fortress = setup.settings, setup.fortress
    ringed = settings.lines_cost_points and settings.flight_through_gaps
    lines = TEMPORARY_WALL_COST * len(fortress.sections) * ringed
    needed = ceil(RAMP_SECTION_COST * fortress.ramp_length + lines)
    if 0 <= (reserve := setup.reserve(Party.ATTACKER)) < needed:
        works = "a ramp and a ring of lines" if ringed else "a ramp"
        yield Flaw(
            headline="The attackers cannot pay for their works",
            why=f"They have {reserve:.0f} AP in reserve, and need {needed} for {works} (S1).",
            cure=f"Keep {needed} AP in reserve",
            changes={"attacker_kept": needed},
        )


def _time(setup: SiegeSetup) -> Iterator[Flaw]:
    if setup.bound_limit and setup.bound_limit <= setup.fortress.ramp_length:
        yield Flaw(
            headline="Time would run out first",
            why=f"A place seldom falls in {so_many(setup.bound_limit, 'bound')}, so expect it to "
            "end undecided (S17).",
            cure="Play to a finish",
            changes={"bound_limit": ""},
        )
