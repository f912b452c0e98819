"""What every form at the desk shares: a reason, and the position that it was filled in on."""

from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django import forms
from django.http import HttpRequest
from django.urls import reverse

from campaign import store
from campaign.roles import Roles
from campaign.services.umpire.corrections import correct
from campaign.services.umpire.locking import LONGEST_REASON
from games.lists.fields import ArmyField
from rules.campaign.corrections import Correction

Link = tuple[str, str]


class RulingForm(forms.Form):
    """`row` is the thing that the address names: the campaign, or one of its parts."""

    page = "campaign/pages/desk/ruling.html"
    title: str
    advice = ""
    button = "Make the ruling"
    done = "The ruling is made, and is in the log."
    readers = "Every member can read it."

    def __init__(self, request: HttpRequest, roles: Roles, row: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.roles, self.campaign, self.row = request, roles, roles.campaign, row
        self.state = store.load(self.campaign)
        self.links: list[Link] = []
        self.lay_out()
        self.fields["reason"] = forms.CharField(
            label="Your reason",
            help_text=f"It goes in the log of rulings. {self.readers}",
            max_length=LONGEST_REASON,
            widget=forms.Textarea({"rows": 2}),
        )
        self.fields["position"] = forms.UUIDField(
            initial=self.campaign.position, widget=forms.HiddenInput
        )

    def lay_out(self) -> None:
        """Adds the fields that come before the reason."""

    def rule(self) -> None:
        raise NotImplementedError

    @property
    def obstacle(self) -> str:
        """Why it is no use filling the form in just now, if so."""
        return "The campaign is over. Rewind it to change it." if self.campaign.finished else ""

    @property
    def onward(self) -> str:
        return self.campaign_url("change")

    @property
    def grounds(self) -> dict[str, Any]:
        position: UUID = self.cleaned_data["position"]
        return {"reason": self.cleaned_data["reason"], "position": position}

    def campaign_url(self, page: str) -> str:
        return reverse(f"admin:campaign_campaign_{page}", args=[self.campaign.pk])

    def row_url(self, page: str, row: Any = None) -> str:
        row = row or self.row
        return reverse(f"admin:campaign_{row._meta.model_name}_{page}", args=[row.pk])

    def side_field(self, nobody: str, **options: Any) -> forms.TypedChoiceField:
        sides = ((side.key, side.name) for side in self.state.sides.values())
        return forms.TypedChoiceField(
            choices=[("", nobody), *sides], required=False, empty_value=None, **options
        )

    def place_field(self, **options: Any) -> forms.TypedChoiceField:
        places = sorted(self.state.map.places, key=lambda place: place.name.casefold())
        choices = [("", "Choose a place"), *((place.key, place.name) for place in places)]
        return forms.TypedChoiceField(choices=choices, empty_value=None, **options)

    def troops_field(self, **options: Any) -> ArmyField:
        # No key on the map has a space, so the rules will know these units for new ones.
        prices = self.state.settings.prices
        return ArmyField(self.roles.account, key_prefix="new ", prices=prices, **options)


class CorrectionForm(RulingForm):
    button = "Make the correction"

    def corrections(self) -> Iterable[Correction]:
        raise NotImplementedError

    def rule(self) -> None:
        corrections: Sequence[Correction] = list(self.corrections())
        correct(self.campaign, self.roles.account, corrections, **self.grounds)

    def differs(self, name: str) -> bool:
        return name in self.changed_data
