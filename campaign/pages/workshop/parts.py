"""What the forms for a scenario's sides, armies, objectives and events have in common."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import Any, ClassVar

from django import forms

from campaign.maps.entries import LONGEST_NAME, MAX_AMOUNT, Entry, PlaceEntry
from campaign.pages.workshop.drawn import DrawnForm
from campaign.pages.workshop.open_scenario import OpenScenario
from campaign.scenarios.format import Scenario
from campaign.scenarios.units import UnitLine, line_for, roster
from games.lists.fields import ArmyField, ChosenArmy
from rules.score.profile import Profile
from rules.score.terms import Terms

Choices = list[tuple[str, Any]]


def name_field(**options: Any) -> forms.CharField:
    return forms.CharField(max_length=LONGEST_NAME, **options)


class _ProseField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


def prose_field(**options: Any) -> forms.CharField:
    textarea = forms.Textarea({"rows": 6})
    return _ProseField(max_length=10_000, required=False, widget=textarea, **options)


def amount_field(label: str) -> forms.DecimalField:
    return forms.DecimalField(
        label=label, min_value=0, max_value=MAX_AMOUNT, decimal_places=2, initial=0
    )


def no_general(profile: Profile | None) -> forms.ValidationError:
    line = "1 x Cv (Gen)" if Terms(profile).own else "C-in-C Reg Cv(O)"
    return forms.ValidationError(f"An army needs a general. Add a line such as “{line}”.")


def _by_name(places: Iterable[PlaceEntry]) -> Choices:
    return sorted(((it.key, it.name) for it in places), key=lambda each: each[1].casefold())


class PartForm(DrawnForm):
    """Adds an entry to a scenario or, given its `address`, changes or removes it."""

    noun: ClassVar[str]
    tab: ClassVar[str]

    def __init__(self, opened: OpenScenario, address: str | None = None) -> None:
        self.opened, self.scenario = opened, opened.scenario
        self.settings = self.scenario.rules()
        self.prices = self.settings.prices
        self.entry: Any = self.entries().get(address or "")
        self.address = address if self.entry else None
        self.is_gone = bool(address and not self.entry)
        self.shows_stored_values = bool(self.entry) or not hasattr(self, "noun")
        posted = opened.request.POST if opened.request.method == "POST" else None
        initial = dict(self.entry) if self.entry else opened.request.GET.dict()
        super().__init__(posted, initial=initial)
        self.prepare()

    def entries(self) -> Mapping[str, Any]:
        """All of this kind in the scenario, by address."""
        return {}

    def alike(self, scenario: Scenario) -> Sequence[Entry]:
        """Those among which a new entry comes last, if two of them may be the same."""
        return ()

    def count(self) -> int:
        """How many of those there were when the form was first drawn."""
        sent = "0" if self.is_gone else self.data.get("count", "")
        return int(sent) if sent.isdecimal() and len(sent) < 9 else len(self.alike(self.scenario))

    def was_sent_before(self) -> bool:
        """Whether this very form has added its entry already, as with a double tap or Back."""
        if self.entry or not (since := self.alike(self.scenario)[self.count() :]):
            return False
        new = self.alike(self.saved(self.scenario))[-1]
        return new.as_json() | {"key": ""} in (it.as_json() | {"key": ""} for it in since)

    def prepare(self) -> None:
        """Adds the fields whose choices come from the scenario."""

    def saved(self, scenario: Scenario) -> Scenario:
        raise NotImplementedError

    def removed(self, scenario: Scenario) -> Scenario:
        raise NotImplementedError

    def heading(self) -> str:
        return f"{'Change the' if self.entry else 'New'} {self.noun}"

    def values(self, *names: str) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names}

    def side_field(self, nobody: str = "", **options: Any) -> forms.ChoiceField:
        sides = [(side.key, side.name) for side in self.scenario.sides]
        choices = [("", nobody), *sides] if nobody else sides
        return forms.ChoiceField(choices=choices, required=not nobody, **options)

    def place_field(self, nowhere: str = "Choose a place", **options: Any) -> forms.ChoiceField:
        owners = [*((side.key, side.name) for side in self.scenario.sides), (None, "Neutral")]
        groups = [
            (name, _by_name(place for place in self.scenario.places if place.owner == key))
            for key, name in owners
        ]
        choices: Choices = [("", nowhere), *(group for group in groups if group[1])]
        return forms.ChoiceField(choices=choices, **options)

    def count_in_own_terms(self, field: str) -> None:
        """Money is kept in AP, and typed in the points or elements of the scenario's game."""
        terms = self.settings.terms
        self.fields[field].label = f"{self.fields[field].label}, in {terms.measure}"
        if self.entry:
            self.initial[field] = terms.number(getattr(self.entry, field))

    def in_ap(self, field: str) -> Decimal:
        """What was left as it was shown is not rounded."""
        typed: Decimal = self.cleaned_data[field]
        if self.entry and typed == self.initial[field]:
            return Decimal(getattr(self.entry, field))
        return round(typed * self.settings.terms.rate, 2)

    def add_troops(
        self, field: str, lines: Sequence[UnitLine] = (), title: str = "", **options: Any
    ) -> None:
        """A list picker, which opens on the present troops as text if there are any."""
        self.fields[field] = ArmyField(
            self.opened.user, prices=self.prices, profile=self.settings.profile, **options
        )
        self.initial.pop(field, None)
        if lines:
            self.initial[field] = ChosenArmy(title, roster(lines, "unit", self.settings))

    def troops(self, field: str) -> list[dict[str, Any]]:
        army = self.cleaned_data[field]
        return [line_for(unit, self.prices) for unit in army.units] if army else []

    def led_army(self, field: str) -> ChosenArmy | None:
        """C4: an army in the field needs a general."""
        army: ChosenArmy | None = self.cleaned_data[field]
        if army and not any(unit.role for unit in army.units):
            raise no_general(self.settings.profile)
        return army
