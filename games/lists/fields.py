"""A form field for choosing an army: one of your own lists, a shipped one, or one pasted in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from django import forms

from games.lists.export import as_text_to_change
from games.lists.reader import Line, read_list
from games.lists.services import check_units, lists_of, profile_of
from games.lists.shipped import shipped_lists
from games.lists.wording import digest, example_for
from rules.prices import PUBLISHED_PRICES, PriceList
from rules.reasons import Refusal
from rules.score.profile import Profile
from rules.score.terms import Terms
from rules.troops import Unit

PASTE = "paste"

_MOST_FAULTS_SHOWN = 20


@dataclass(frozen=True)
class ChosenArmy:
    """`name` is empty for a pasted list with no title."""

    name: str
    units: tuple[Unit, ...]


@dataclass(frozen=True)
class _Answer:
    """`seen` is the digest of the text as it was when its assumptions were last shown."""

    choice: str = ""
    text: str = ""
    seen: str = ""


class ArmyWidget(forms.Select):
    template_name = "games/lists/army_widget.html"
    example = ""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> _Answer:
        text = data.get(f"{name}_text", "")
        choice = data.get(name) or (PASTE if text.strip() else "")
        return _Answer(choice, text, data.get(f"{name}_seen", ""))

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        answer = value if isinstance(value, _Answer) else _Answer(value or "")
        context = super().get_context(name, answer.choice, attrs)
        return context | {"text": answer.text, "seen": digest(answer.text), "example": self.example}


class ArmyField(forms.Field):
    """Cleans to a `ChosenArmy` whose unit keys are `key_prefix` and 1, 2, 3 and so on.

    Shipped and pasted lists are bought at `prices`; a saved list keeps those it was bought at.
    Pasted text that needs assumptions comes back once to show them. Make the field in the form's
    `__init__`, where the user is known. `initial` may name a shipped list, as "shipped:gauls",
    or be a `ChosenArmy`, which opens as text to be changed.
    """

    widget = ArmyWidget

    def __init__(
        self,
        user: Any = None,
        *,
        key_prefix: str = "",
        prices: PriceList = PUBLISHED_PRICES,
        profile: Profile | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.key_prefix, self.prices, self.terms = key_prefix, prices, Terms(profile)
        self.widget.example = example_for(profile)
        self.saved = {f"saved:{each.pk}": each for each in lists_of(user)}
        self.shipped = {f"shipped:{slug}": each for slug, each in shipped_lists().items()}
        own = [
            (key, f"{each.name}, {Terms(profile_of(each)).priced(each.units)}")
            for key, each in self.saved.items()
        ]
        self.widget.choices = [
            ("", "Choose a list" if self.required else "None"),
            *([("Your lists", own)] if own else []),
            ("Ready-made lists", [(key, each.name) for key, each in self.shipped.items()]),
            (PASTE, "Paste or type a list…"),
        ]

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, ChosenArmy):
            return _Answer(PASTE, as_text_to_change(value.name, value.units, self.prices))
        return value

    def to_python(self, value: Any) -> ChosenArmy | None:
        is_blank = value.choice == PASTE and not (self.required or value.text.strip())
        if is_blank or not value.choice:
            return None
        try:
            army = self._pasted(value) if value.choice == PASTE else self._picked(value.choice)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.reason) from refusal
        units = map(self.terms.listed, army.units)
        keyed = (replace(unit, key=f"{self.key_prefix}{n}") for n, unit in enumerate(units, 1))
        return ChosenArmy(army.name, tuple(keyed))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data.choice != (initial or ""))

    def _picked(self, choice: str) -> ChosenArmy:
        if saved := self.saved.get(choice):
            return ChosenArmy(saved.name, saved.units)
        if shipped := self.shipped.get(choice):
            return ChosenArmy(shipped.name, shipped.bought_at(self.prices))
        raise Refusal("That list is no longer there. Choose another.")

    def _pasted(self, answer: _Answer) -> ChosenArmy:
        reading = read_list(answer.text, self.prices, self.terms.profile)
        if reading.unread:
            raise forms.ValidationError(_by_line(reading.unread[:_MOST_FAULTS_SHOWN]))
        check_units(reading.whole())
        if reading.assumed and answer.seen != digest(answer.text):
            total = self.terms.priced(reading.units)
            ask = f"The list comes to {total}. If this is all right, send the form again."
            raise forms.ValidationError([*_by_line(reading.assumed), ask])
        return ChosenArmy(reading.name, reading.units)


def as_pasted(field: str, name: str, units: Sequence[Unit]) -> dict[str, Any]:
    """The answers that fill an `ArmyField` with these troops."""
    return {field: PASTE, f"{field}_text": as_text_to_change(name, units, PUBLISHED_PRICES)}


def taken_as_read(answers: Mapping[str, Any], field: str) -> dict[str, str]:
    """For totals and warnings, which should not wait until a list's assumptions are agreed to."""
    return {f"{field}_seen": digest(answers.get(f"{field}_text", ""))}


def _by_line(lines: tuple[Line, ...]) -> list[str]:
    return [f"Line {line.number}: {line.problem or ' '.join(line.assumptions)}" for line in lines]
