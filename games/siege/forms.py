"""The form that sets up a stand-alone siege. It is drawn again after each change."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django import forms

from games import codec
from games.lists.fields import ArmyField, ChosenArmy
from games.lists.fitting import fit
from games.lists.roster import commands_of
from games.siege.builder import edit
from rules.prices import PUBLISHED_PRICES
from rules.reasons import Refusal
from rules.results import Party
from rules.siege.factors import can_form_testudo
from rules.siege.fortress import LONGEST_RAMP, PRESETS, Fortress, check_fortress
from rules.siege.roster import ENGINES, engines
from rules.siege.settings import HIGHEST_FACTOR, PUBLISHED_SETTINGS, Reading, SiegeSettings
from rules.siege.setup import SiegeSetup
from rules.troops import Trait, TroopType, Unit, army_points

TITLE = "The siege of {}"
MOST_POINTS = 5000
MOST_ENGINES = 50

_SETTINGS = (
    "army_points",
    "bombardment",
    "flight_through_gaps",
    "lines_cost_points",
    "grading",
    "keep_against_rams",
)
# The kinds of engine that each side may buy, by the names of their fields.
_TRAINS = {
    Party.ATTACKER: {kind: kind for kind in ENGINES},
    Party.DEFENDER: {
        f"garrison-{kind}": kind
        for kind in ENGINES
        if engines(kind, 1, kind).type is TroopType.ARTILLERY
    },
}
OPENING: Mapping[str, Any] = {
    "fortress": codec.to_json(Fortress, PRESETS["walled-town"]),
    "attacker": "shipped:caesar",
    "defender": "shipped:gauls",
    "attacker_kept": 44,
    "defender_kept": 4,
    "stone-thrower": 2,
    "ram": 1,
    "siege-tower": 1,
    "ramp_length": Fortress.ramp_length,
    **{name: getattr(PUBLISHED_SETTINGS, name) for name in _SETTINGS},
}


@dataclass(frozen=True)
class Row:
    """A unit of a chosen list. `name` begins the names of its fields, and changes with the list."""

    unit: Unit
    name: str
    typed: int | None
    brought: int
    pavises: bool
    in_field: bool

    @property
    def may_take_pavises(self) -> bool:
        is_foot = self.unit.type.fights and can_form_testudo(self.unit.type)
        return self.pavises or (is_foot and Trait.PAVISE not in self.unit.traits)


class SiegeForm(forms.Form):
    title = forms.CharField(label="Name of the place", required=False, max_length=100)
    fortress = forms.CharField(widget=forms.HiddenInput, max_length=10_000)
    attacker_kept, defender_kept = (
        forms.IntegerField(
            label="AP to keep in reserve",
            required=False,
            min_value=0,
            max_value=MOST_POINTS,
            help_text=purpose,
        )
        for purpose in ("For siege lines and ramps.", "For temporary walls behind a breach.")
    )
    bombardment = forms.TypedChoiceField(
        label="Bombardment: a fortification is hit when it scores",
        coerce=Reading,
        choices=[(each.value, f"{each.meaning} (“{each}”)") for each in Reading],
        widget=forms.RadioSelect,
    )
    flight_through_gaps = forms.BooleanField(
        label="Defenders may flee through gaps in the lines (S21)", required=False
    )
    bound_limit = forms.IntegerField(
        label="Bounds to play",
        required=False,
        min_value=1,
        max_value=999,
        help_text="Leave this empty to play to a finish (S17).",
    )
    army_points = forms.IntegerField(label="Army points a side", min_value=1, max_value=MOST_POINTS)
    lines_cost_points = forms.BooleanField(label="Siege lines cost AP (S5)", required=False)
    grading = forms.BooleanField(label="Count (S) and (I) grades in fights", required=False)
    keep_against_rams = forms.IntegerField(
        label="The keep’s factor against rams", min_value=1, max_value=HIGHEST_FACTOR
    )
    ramp_length = forms.IntegerField(
        label="Sections of ramp to reach a wall", min_value=1, max_value=LONGEST_RAMP
    )

    def __init__(self, data: Mapping[str, Any], user: Any) -> None:
        super().__init__(dict(data))
        for party in Party:
            self.fields[party] = ArmyField(user, key_prefix=party[0], label="Army")
        for name, kind in (_TRAINS[Party.ATTACKER] | _TRAINS[Party.DEFENDER]).items():
            engine = engines(kind, 1, kind)
            self.fields[name] = forms.IntegerField(
                label=f"{engine.name}, {engine.price} AP",
                required=False,
                min_value=0,
                max_value=MOST_ENGINES,
                widget=forms.NumberInput({"placeholder": "0"}),
            )
        self.ring, self.site = self._edited()
        self.data["fortress"] = codec.to_json(Fortress, self.ring)  # type: ignore[index]

    def _edited(self) -> tuple[Fortress, int]:
        try:
            fortress = codec.parse(Fortress, json.loads(self.data.get("fortress", "")))
            check_fortress(fortress)
        except (Refusal, ValueError, RecursionError):
            raise Refusal("The fortress was garbled on the way. Go back and try again.") from None
        site = {str(site): site for site in fortress.ring}.get(self.data.get("site", ""), 1)
        return edit(fortress, site, self.data.get("edit", ""))

    def clean(self) -> None:
        for name, typed in self.data.items():
            if name.endswith("-brought") and typed and _count(typed) is None:
                self.add_error(None, f"Bring a whole number of elements, not “{typed[:20]}”.")

    def value(self, name: str) -> Any:
        """What was typed if it is good, so that one bad field does not blank the totals."""
        self.is_valid()
        return self.cleaned_data.get(name, OPENING.get(name))

    def train(self, party: Party) -> list[forms.BoundField]:
        return [self[name] for name in _TRAINS[party]]

    def army(self, party: Party) -> ChosenArmy:
        self.is_valid()
        return self.cleaned_data.get(party) or ChosenArmy("", ())

    def names(self) -> dict[Party, str]:
        names = {party: self.army(party).name for party in Party}
        alike = len(set(names.values())) == 1
        return {
            p: name if name and not alike else f"{p.capitalize()}s" for p, name in names.items()
        }

    def _engines(self, party: Party) -> Iterator[Unit]:
        """They serve in the first general's command."""
        generals = (unit.command for unit in self.army(party).units if unit.role)
        command = min(generals, default=1)
        for name, kind in _TRAINS[party].items():
            if count := self.value(name):
                yield engines(kind, count, name, command)

    def rows(self, party: Party) -> list[Row]:
        listed = self.army(party).units
        mark = _mark(listed)

        def sent(unit: Unit, column: str) -> str:
            return str(self.data.get(f"{mark}-{unit.key}-{column}", ""))

        units = [_with_pavises(unit) if sent(unit, "pavises") else unit for unit in listed]
        typed = {u.key: count for u in units if (count := _count(sent(u, "brought"))) is not None}
        typed |= {u.key: min(typed[u.key], u.count) for u in units if u.role and u.key in typed}
        extras = army_points(self._engines(party)) + self.ring.cost * (party is Party.DEFENDER)
        room = Decimal(self.value("army_points") - (self.value(f"{party}_kept") or 0)) - extras
        counts = fit(units, room, typed)
        return [
            Row(
                unit=unit,
                name=f"{mark}-{unit.key}",
                typed=typed.get(unit.key),
                brought=counts[unit.key],
                pavises=bool(sent(unit, "pavises")),
                in_field=party is Party.DEFENDER and bool(sent(unit, "field")),
            )
            for unit in units
        ]

    def setup(self) -> SiegeSetup:
        rows = {party: [row for row in self.rows(party) if row.brought] for party in Party}
        attackers, defenders = (
            (*(replace(row.unit, count=row.brought) for row in rows[party]), *self._engines(party))
            for party in Party
        )
        return SiegeSetup(
            fortress=replace(self.ring, ramp_length=self.value("ramp_length")),
            attackers=attackers,
            defenders=defenders,
            settings=SiegeSettings(**{name: self.value(name) for name in _SETTINGS}),
            bound_limit=self.value("bound_limit"),
            field_army=tuple(row.unit.key for row in rows[Party.DEFENDER] if row.in_field),
        )


def answers_for(setup: SiegeSetup, title: str) -> dict[str, Any]:
    """The engines are in the armies' lists, so the siege train is left empty."""
    answers = {
        "title": title.removeprefix(TITLE.format("")),
        "fortress": codec.to_json(Fortress, setup.fortress),
        "ramp_length": setup.fortress.ramp_length,
        "bound_limit": setup.bound_limit,
        **{name: getattr(setup.settings, name) for name in _SETTINGS},
    }
    # A list is written out command by command, and its units are numbered as they are read.
    garrison = [unit for command in commands_of(setup.defenders) for unit in command.units]
    mark = _mark(garrison)
    for number, unit in enumerate(garrison, 1):
        answers[f"{mark}-d{number}-field"] = "on" if unit.key in setup.field_army else ""
    return answers


def _mark(units: Iterable[Unit]) -> str:
    listed = [(unit.name, unit.count, unit.type) for unit in units]
    return hashlib.sha256(repr(listed).encode()).hexdigest()[:6]


def _count(typed: str) -> int | None:
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) <= 4 else None


def _with_pavises(unit: Unit) -> Unit:
    if Trait.PAVISE in unit.traits:
        return unit
    traits = tuple(sorted((*unit.traits, Trait.PAVISE)))
    return replace(unit, traits=traits, price=unit.price + PUBLISHED_PRICES.pavise)
