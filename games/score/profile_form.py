"""A profile as a form. Shares are typed as "1/3", and each list has a spare row."""

import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from rules.score.profile import Breaks, OnTheMap, Pricing, Profile, Setback, Share, Worth
from rules.score.soundness import (
    HIGHEST,
    LONGEST_WORD,
    LONGEST_WORDS,
    MOST_SETBACKS,
    MOST_WORTHS,
    check_profile,
)
from rules.words import figure

_BREAKS = {
    Breaks.NUMBER: "At a fixed number",
    Breaks.UNITS: "At a share of its number of units",
    Breaks.WORTH: "At a share of its worth",
    Breaks.AGREED: "At a number that the players agree",
}
_PRICINGS = {
    Pricing.ONE_EACH: "Every unit costs 1",
    Pricing.AS_TYPED: "As typed in the list",
    Pricing.BY_CLASS: "By DBM’s classes, in AP",
}
_GROUPS = {
    "Names": "name unit_word command_word",
    "What losses count": "worth general_worth generals_apart camp_worth",
    "When an army breaks": "breaks breaks_at army_share must_lose_more command_share in_halves",
    "Lists and campaigns": "usual_size pricing ap_a_point lost_on_the_map",
}


def _word(label: str, *, required: bool = True, longest: int = LONGEST_WORD) -> forms.CharField:
    return forms.CharField(label=label, required=required, max_length=longest)


def _number(label: str, *, required: bool = True, help_text: str = "") -> forms.DecimalField:
    limits: dict[str, Any] = {"min_value": 0, "max_value": HIGHEST, "decimal_places": 2}
    return forms.DecimalField(label=label, required=required, help_text=help_text, **limits)


def _fate(label: str) -> forms.Field:
    choices = [(each, each.capitalize()) for each in OnTheMap]
    return forms.TypedChoiceField(label=label, choices=choices, coerce=OnTheMap)


class ShareField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return f"{value.parts}/{value.of}" if isinstance(value, Share) else value

    def clean(self, value: Any) -> Share | None:
        if not (text := super().clean(value)):
            return None
        if not (share := re.fullmatch(r"([0-9]{1,3})(?: ?/ ?([0-9]{1,3}))?", text)):
            raise forms.ValidationError("Give a fraction, such as 1/3.")
        return Share(int(share[1]), int(share[2] or 1))


class ProfileForm(forms.Form):
    name = _word("Name of these rules")
    unit_word = _word("A unit is called")
    command_word = _word("A command is called")
    worth = _number("A lost unit")
    general_worth = _number("A general", required=False, help_text="If empty, as any other unit.")
    generals_apart = forms.BooleanField(label="A general is not one of the units", required=False)
    camp_worth = _number("The camp")
    breaks = forms.TypedChoiceField(label="It breaks", choices=_BREAKS, coerce=Breaks)
    breaks_at = _number("The fixed number")
    army_share = ShareField(label="The share", help_text="A fraction, such as 1/2.")
    must_lose_more = forms.BooleanField(
        label="Only if it has lost more than its enemy", required=False
    )
    command_share = ShareField(
        label="A command breaks at", required=False, help_text="If empty, commands never break."
    )
    in_halves = forms.BooleanField(label="Round up to a half, not a whole number", required=False)
    usual_size = forms.IntegerField(label="Units in a usual army", min_value=2, max_value=HIGHEST)
    pricing = forms.TypedChoiceField(label="A list’s points", choices=_PRICINGS, coerce=Pricing)
    ap_a_point = _number(
        "Army points (AP) to one of its points",
        help_text="A campaign keeps its money, and weighs its armies, in AP. An army is about 300.",
    )
    lost_on_the_map = _fate("On the map, a lost unit is")
    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: QueryDict | None, original: Profile, revision: int | None) -> None:
        shown = {n: figure(v) if isinstance(v, Decimal) else v for n, v in vars(original).items()}
        super().__init__(data, initial=shown | {"revision": revision})
        self.original = original
        self.setbacks = range(min(len(original.setbacks) + 1, MOST_SETBACKS))
        self.worths = range(min(len(original.worths) + 1, MOST_WORTHS))
        for row in self.setbacks:
            self.fields[f"state{row}"] = _word("Its name", required=False)
            self.fields[f"counts{row}"] = _number("It counts", required=False)
            self.fields[f"fate{row}"] = _fate("On the map")
            self.initial[f"fate{row}"] = OnTheMap.UNHARMED
        for row in self.worths:
            self.fields[f"words{row}"] = _word("Words", required=False, longest=LONGEST_WORDS)
            self.fields[f"worth{row}"] = _number("It counts", required=False)
        for row, state in enumerate(original.setbacks):
            self.initial.update({f"state{row}": state.name, f"counts{row}": state.counts})
            self.initial[f"fate{row}"] = state.on_the_map
        for row, each in enumerate(original.worths):
            self.initial.update({f"words{row}": each.words, f"worth{row}": each.worth})

    def groups(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        states = (f"{it}{row}" for row in self.setbacks for it in ("state", "counts", "fate"))
        worths = (f"{it}{row}" for row in self.worths for it in ("words", "worth"))
        groups = _GROUPS | {
            "States short of lost, such as disordered": " ".join(states),
            "Other worths, for units with these words in their names": " ".join(worths),
        }
        return ((title, [self[it] for it in names.split()]) for title, names in groups.items())

    def clean(self) -> None:
        typed = self.cleaned_data
        pairs = [(f"state{row}", f"counts{row}") for row in self.setbacks]
        for word, number in pairs + [(f"words{row}", f"worth{row}") for row in self.worths]:
            if typed.get(word) and number in typed and typed[number] is None:
                self.add_error(number, "Say what it counts.")

    def profile(self) -> Profile:
        typed = self.cleaned_data
        profile = replace(
            self.original,
            **{name: typed[name] for names in _GROUPS.values() for name in names.split()},
            setbacks=tuple(
                Setback(typed[f"state{row}"], typed[f"counts{row}"], typed[f"fate{row}"])
                for row in self.setbacks
                if typed[f"state{row}"]
            ),
            worths=tuple(
                Worth(typed[f"words{row}"], typed[f"worth{row}"])
                for row in self.worths
                if typed[f"words{row}"]
            ),
        )
        check_profile(profile)
        return profile
