"""The forms on which a game is arranged."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from django import forms
from django.http import QueryDict

from campaign.services.game_dates import MOST_DATES
from rules.campaign.scaling import FULL_SIZE, SCALES, Figures
from rules.results import Party
from rules.troops import Unit


class DatesForm(forms.Form):
    def __init__(self, data: QueryDict | None = None, suggested: datetime | None = None) -> None:
        super().__init__(data, initial={"date1": suggested})
        for number in range(1, MOST_DATES + 1):
            self.fields[f"date{number}"] = forms.DateTimeField(
                label="I can play on" if number == 1 else "or on",
                required=False,
                # Only what the browser's picker sends, for 03/04 could be either of two days.
                input_formats=["%Y-%m-%dT%H:%M"],
                widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
            )

    def dates(self) -> list[datetime]:
        return [moment for moment in self.cleaned_data.values() if moment]


class AcceptForm(forms.Form):
    accept = forms.DateTimeField()


class ScaleForm(forms.Form):
    scale = forms.IntegerField(min_value=SCALES[0], max_value=FULL_SIZE)


class FiguresForm(forms.Form):
    """How many bases the club has of each type that the game needs."""

    def __init__(self, data: QueryDict | None, needed: Figures) -> None:
        super().__init__(data)
        self.kinds = {f"{party}-{troop_type}": (party, troop_type) for party, troop_type in needed}
        for name, kind in self.kinds.items():
            self.fields[name] = forms.IntegerField(
                label=kind[1].label.capitalize(), required=False, min_value=0
            )

    def owned(self) -> Figures:
        counts = self.cleaned_data.items()
        return {self.kinds[name]: count for name, count in counts if count is not None}


class LineUpForm(forms.Form):
    """How many of each unit's elements go on the table."""

    def __init__(
        self, data: QueryDict | None, units: Sequence[Unit], now: Mapping[str, int]
    ) -> None:
        super().__init__(data, initial=dict(now), prefix="unit")
        for unit in units:
            self.fields[unit.key] = forms.IntegerField(
                label=unit.name,
                min_value=0,
                max_value=unit.count,
                widget=forms.NumberInput({"data-price": unit.price}),
            )


class ArrangementForm(forms.Form):
    kind = forms.CharField()
    member = forms.IntegerField(required=False, min_value=1, max_value=2**62)
    command = forms.IntegerField(required=False, min_value=0)
    party = forms.TypedChoiceField(
        choices=[(party, party) for party in Party], coerce=Party, required=False, empty_value=None
    )
