"""Correcting a side's treasury and prestige."""

from collections.abc import Iterator
from decimal import Decimal

from django import forms

from campaign.maps.entries import MAX_AMOUNT
from campaign.pages.desk.forms.ruling import CorrectionForm
from games.files.numbers import plain
from rules.campaign.corrections import AwardPrestige, ChangeTreasury, Correction

MOST_PRESTIGE = 1000


class SideForm(CorrectionForm):
    readers = "With a change of treasury, only that side reads it until the end. Otherwise all do."

    def lay_out(self) -> None:
        side, terms = self.state.sides[self.row.key], self.state.settings.terms
        self.title = side.name
        self.links = [("Enter its orders", self.row_url("orders"))]
        self.fields["treasury"] = forms.DecimalField(
            label=f"Treasury, in {terms.measure}",
            initial=terms.number(side.treasury) if terms.own else plain(side.treasury),
            min_value=0,
            max_value=round(max(Decimal(MAX_AMOUNT), side.treasury) / terms.rate, 4),
            decimal_places=4,
        )
        self.fields["prestige"] = forms.IntegerField(
            label="Prestige to add",
            help_text="A negative number takes some away. "
            "Change this alone to have your reason shown in the standings.",
            required=False,
            min_value=-MOST_PRESTIGE,
            max_value=MOST_PRESTIGE,
        )

    def corrections(self) -> Iterator[Correction]:
        side, typed = self.row.key, self.cleaned_data
        if self.differs("treasury"):
            treasury = round(typed["treasury"] * self.state.settings.terms.rate, 4)
            yield ChangeTreasury(side=side, treasury=Decimal(plain(treasury)))
        if typed["prestige"]:
            yield AwardPrestige(side=side, prestige=typed["prestige"], reason=typed["reason"])
