"""The small forms around a game."""

from collections.abc import Mapping, Sequence
from itertools import chain

from django import forms
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.text import format_lazy
from django.utils.timezone import get_current_timezone_name

from games.files.pictures import ACCEPTED
from games.services.notes import LONGEST_NOTE
from rules.results import Fate, Party
from rules.troops import Unit


class NoteForm(forms.Form):
    text = forms.CharField(
        label="Note", required=False, max_length=LONGEST_NOTE, widget=forms.Textarea({"rows": 3})
    )
    photograph = forms.FileField(
        required=False, help_text="Up to 10 MB.", widget=forms.FileInput({"accept": ACCEPTED})
    )


class GuestForm(forms.Form):
    name = forms.CharField(label="Their name", max_length=60)
    party = forms.TypedChoiceField(label="They command", coerce=Party, widget=forms.RadioSelect)

    def __init__(self, data: QueryDict | None, sides: Mapping[Party, str]) -> None:
        super().__init__(data, initial={"party": next(reversed(list(sides)), None)})
        self.fields["party"].choices = list(sides.items())  # type: ignore[attr-defined]


class SideForm(forms.Form):
    party = forms.TypedChoiceField(
        choices=[(party, party) for party in Party], coerce=Party, required=False, empty_value=None
    )


class DateForm(forms.Form):
    when = forms.DateTimeField(
        label="When will you play?",
        required=False,
        help_text=format_lazy(
            "In {} time. Leave it empty if nothing is agreed.",
            lazy(get_current_timezone_name, str)(),
        ),
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


class UpholdForm(forms.Form):
    report = forms.TypedChoiceField(
        label="Which account stands?", coerce=int, widget=forms.RadioSelect
    )
    reason = forms.CharField(label="Why?", max_length=1000, widget=forms.Textarea({"rows": 2}))

    def __init__(self, data: QueryDict | None, accounts: Mapping[int, str]) -> None:
        super().__init__(data)
        self.fields["report"].choices = list(accounts.items())  # type: ignore[attr-defined]


class OwnLossesForm(forms.Form):
    def __init__(
        self, data: QueryDict | None, armies: Mapping[Party, Sequence[Unit]], fates: Sequence[Fate]
    ) -> None:
        super().__init__(data, initial={fate.unit: fate.destroyed or None for fate in fates})
        self.troops = {
            party: [unit for unit in army if unit.type.fights and not unit.role]
            for party, army in armies.items()
        }
        for unit in chain(*self.troops.values()):
            self.fields[unit.key] = forms.IntegerField(
                label=f"{unit.name}, of {unit.count}",
                required=False,
                min_value=0,
                max_value=unit.count,
                widget=forms.NumberInput({"placeholder": "0", "inputmode": "numeric"}),
            )

    def losses(self, party: Party) -> dict[str, int]:
        return {unit.key: self.cleaned_data[unit.key] or 0 for unit in self.troops[party]}
