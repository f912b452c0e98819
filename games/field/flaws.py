"""What would spoil a battle."""

from collections.abc import Iterator
from dataclasses import replace

from games.field.forms import BattleForm
from games.lists.fields import ChosenArmy
from games.lists.fitting import fit
from games.lists.flaws import Flaw, no_general, relisted
from rules.field.forming import takes_the_field
from rules.results import Party
from rules.troops import Unit, army_points
from rules.words import so_many

_HOPELESS_ODDS = 2
_FEWEST_TURNS = 4
_WHO = {Party.ATTACKER: "first army", Party.DEFENDER: "second army"}


def flaws(form: BattleForm) -> Iterator[Flaw]:
    answers = getattr(form, "cleaned_data", {})
    armies: dict[Party, ChosenArmy] = {party: answers[party] for party in Party if party in answers}
    for party, army in armies.items():
        if not any(unit.role for unit in army.units):
            why = "One officer would stand in, with one action a turn for the whole army (F6)."
            yield no_general(party, army, _WHO[party], why)
        if party.enemy in armies:
            yield from _one_sided(party, army, armies[party.enemy])
    if (limit := answers.get("turn_limit")) and limit < _FEWEST_TURNS:
        yield Flaw(
            headline="Time would run out first",
            why=f"An army seldom breaks in {so_many(limit, 'turn')}, so expect a draw (F27).",
            cure="Fight to a finish",
            changes={"turn_limit": ""},
        )


def _fielded(army: ChosenArmy) -> list[Unit]:
    return [unit for unit in army.units if unit.role or takes_the_field(unit)]


def _one_sided(party: Party, army: ChosenArmy, enemy: ChosenArmy) -> Iterator[Flaw]:
    units = _fielded(army)
    ours, theirs = army_points(units), army_points(_fielded(enemy))
    if ours <= _HOPELESS_ODDS * theirs:
        return
    generals = [unit for unit in units if unit.role]
    troops = [unit for unit in units if not unit.role]
    counts = fit(troops, army_points(filter(takes_the_field, enemy.units)), {})
    thinned = [replace(unit, count=counts[unit.key]) for unit in troops if counts[unit.key]]
    if thinned and thinned != troops:
        yield Flaw(
            headline="The armies are badly matched",
            why=f"The {_WHO[party]} brings {ours:.0f} AP to the field against {theirs:.0f}.",
            cure=f"Thin the {_WHO[party]} to match",
            changes=relisted(party, army, (*generals, *thinned)),
        )
