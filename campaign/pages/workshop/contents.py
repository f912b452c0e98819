"""A scenario's parts with names in place of keys, for the pages that list them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from campaign.scenarios.edits import address
from campaign.scenarios.format import Scenario
from campaign.scenarios.units import UnitLine, roster
from games.lists.roster import Roster
from rules.score.terms import Terms
from rules.troops import Unit


@dataclass(frozen=True)
class Force:
    part: str
    address: str
    name: str
    place: str
    units: tuple[Unit, ...]
    terms: Terms

    @property
    def strength(self) -> str:
        roster = Roster(self.units, terms=self.terms)
        return ", ".join(filter(None, (roster.size, roster.priced)))


class Contents:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.settings = scenario, scenario.rules()
        self.last_turn, self.terms = self.settings.last_turn, self.settings.terms
        self.place = {place.key: place for place in scenario.places}
        self.side = {side.key: side for side in scenario.sides}

    def _force(self, part: str, key: str, name: str, at: str, lines: Iterable[UnitLine]) -> Force:
        return Force(
            part, key, name, self.place[at].name, roster(lines, key, self.settings), self.terms
        )

    def forces(self, side: str | None) -> list[Force]:
        armies = [
            self._force("army", army.key, army.name, army.place, army.units)
            for army in self.scenario.armies
            if army.side == side
        ]
        return armies + [
            self._force("garrison", key, "Garrison", key, lines)
            for key, lines in self.scenario.garrisons.items()
            if self.place[key].owner == side
        ]

    def neutral_forces(self) -> list[Force]:
        return self.forces(None)

    def sides(self) -> Iterator[dict[str, Any]]:
        for side in self.scenario.sides:
            places = [place for place in self.scenario.places if place.owner == side.key]
            forces = self.forces(side.key)
            yield dict(side) | {
                "capital": side.capital and self.place[side.capital].name,
                "places": len(places),
                "treasury": side.treasury and self.terms.amount(side.treasury),
                "forces": forces,
                "strength": self.terms.priced(unit for force in forces for unit in force.units),
                "objectives": [
                    dict(each) | {"address": f"{side.key}.{address(each)}"}
                    for each in side.objectives
                ],
            }

    def treaties(self) -> list[str]:
        return [
            f"{' and '.join(self.side[key].name for key in treaty.sides)}: {treaty.relation}"
            for treaty in self.scenario.treaties
        ]

    def events(self) -> Iterator[dict[str, Any]]:
        for event in sorted(self.scenario.events, key=lambda event: event.turn):
            name = event.army_name or "Reinforcements"
            yield dict(event) | {
                "address": address(event),
                "money": event.money and self.terms.amount(event.money),
                "too_late": event.turn > self.last_turn,
                "side": self.side.get(event.side or ""),
                "force": event.units
                and self._force("event", "", name, event.place or "", event.units),
            }
