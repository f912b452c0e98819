from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Q

from campaign.accounts.models import User
from campaign.models import Campaign, Member, Side
from campaign.pages.organise.schedule_forms import ScheduleForm
from campaign.services.seats import free_commands
from rules.words import mid_sentence

_SPECTATORS = "Let anybody watch: the map’s public face, the standings and the chronicle"


class NewCampaignForm(ScheduleForm):
    scenario = forms.CharField()
    name = forms.CharField(
        label="Name of the campaign",
        max_length=100,
        required=False,
        help_text="The scenario’s title, if empty.",
    )
    public = forms.BooleanField(label=_SPECTATORS, required=False)


class DetailsForm(forms.Form):
    name = forms.CharField(label="Name of the campaign", max_length=100)
    public = forms.BooleanField(label=_SPECTATORS, required=False)


class DeadlineForm(forms.Form):
    deadline = forms.DateTimeField(
        label="Move this deadline to",
        help_text="Sooner or later. The one after it keeps to the schedule.",
        widget=forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
    )


class AddMemberForm(forms.Form):
    username = forms.CharField(label="Add somebody who has an account, by username")

    def clean_username(self) -> User:
        typed = self.cleaned_data["username"]
        user = User.objects.filter(username__iexact=typed, is_active=True).first()
        if user is None:
            raise forms.ValidationError("Nobody here has that username. Send them the link.")
        return user


class RolesForm(forms.Form):
    """A member has one seat: a side, the umpire's chair, or none."""

    STAND_IN, UMPIRE, NO_SEAT = "stand-in", "umpire", "none"

    seat = forms.ChoiceField(label="Part in the campaign", widget=forms.RadioSelect)
    organiser = forms.BooleanField(
        label="Organiser: sets deadlines and seats, and sees no secrets", required=False
    )

    def __init__(self, member: Member, data: Any = None) -> None:
        seat = member.side_id or (self.UMPIRE if member.umpire else self.NO_SEAT)
        self.member, until = member, member.stands_in_until
        initial = {"seat": self.STAND_IN if until else seat, "organiser": member.organiser}
        super().__init__(data, initial=initial)
        standing_in = f"Stands in for {mid_sentence(member.side)} to the end of turn {until}"
        self.sides: dict[str, Side] = {str(side.pk): side for side in member.campaign.sides.all()}
        self.fields["seat"].choices = [  # type: ignore[attr-defined]
            *([(self.STAND_IN, standing_in)] if until else []),
            *(choice for side in self.sides.values() for choice in self._seats_of(side)),
            (self.UMPIRE, "Umpire: sees everything, and settles disputes"),
            (self.NO_SEAT, "No seat: may watch, deputise and stand in"),
        ]

    def _seats_of(self, side: Side) -> Iterator[tuple[str, str]]:
        member, name = self.member, mid_sentence(side)
        own = member.general if member.side == side else ""
        yield str(side.pk), f"Plays {own}, for {name}" if own else f"Plays {name}"
        for army, general in free_commands(side, member).items():
            if general != own:
                yield f"{side.pk}:{army}", f"Plays {general}, for {name}"

    @property
    def roles(self) -> dict[str, Any]:
        seat, _, army = self.cleaned_data["seat"].partition(":")
        return {
            "army": army,
            "side": self.member.side if seat == self.STAND_IN else self.sides.get(seat),
            "until": self.member.stands_in_until if seat == self.STAND_IN else None,
            "umpire": seat == self.UMPIRE,
            "organiser": self.cleaned_data["organiser"],
        }


class SpareMemberForm(forms.Form):
    """Chooses among the members who have no seat, and the stand-ins of the `own` side."""

    member = forms.ModelChoiceField(
        Member.objects.none(), label="Hand the side for good to", empty_label="Choose…"
    )

    def __init__(
        self, campaign: Campaign, data: Any = None, own: Side | None = None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        spare = Q(side=None, umpire=False) | Q(side=own, stands_in_until__isnull=False)
        self.spare = campaign.members.filter(spare).select_related("user")
        self.fields["member"].queryset = self.spare  # type: ignore[attr-defined]


class HolidayForm(SpareMemberForm):
    member = forms.ModelChoiceField(
        Member.objects.none(), label="Stand-in", empty_label="The computer", required=False
    )
    until = forms.IntegerField(label="To the end of turn", min_value=1, max_value=1000)
