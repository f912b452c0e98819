from typing import Any

from django import forms

from campaign.accounts.models import User
from campaign.accounts.time_zones import zone_choices
from campaign.configuration.models import Site
from campaign.models import Notice, Preferences

Kind, Way = Notice.Kind, Preferences.Way

CHANNEL_KINDS = {
    Kind.TURN: "Each turn, and the next deadline",
    Kind.GAME: "Games to be fought",
    Kind.RESULT: "Who won each game",
    Kind.RULING: "Rulings that everybody may read",
    Kind.CLOCK: "Moved deadlines and pauses",
    Kind.SEATS: "Who joins or leaves, and when the computer stands in",
}


class PreferencesForm(forms.Form):
    time_zone = forms.ChoiceField(
        choices=lambda: [("", "Each campaign’s own"), *zone_choices()],
        required=False,
        help_text="For the times on pages and in your notices.",
    )

    def __init__(self, user: User, preferences: Preferences, data: Any = None) -> None:
        super().__init__(data, initial={"time_zone": user.time_zone})
        is_open = {Way.EMAIL: Site.current().sends_email, Way.PUSH: user.devices.exists()}
        offered = [way for way in Way if is_open.get(way, True)]
        organises = user.memberships.filter(organiser=True).exists()
        # What is done to the site cannot be muted, or an intruder in this seat would mute it.
        left_out = {Kind.SITE} if organises else {Kind.SITE, Kind.CHANNEL}
        self.kinds = [kind for kind in Kind if kind not in left_out]
        for kind in self.kinds:
            way = preferences.way(kind)  # or, if that is closed, the next quieter one
            self.fields[kind.value] = forms.ChoiceField(
                label=kind.label,
                choices=[(each.value, each.label) for each in offered],
                initial=next(it for it in [*Way][[*Way].index(way) :] if it in offered).value,
                widget=forms.RadioSelect,
            )

    def choices(self) -> list[forms.BoundField]:
        return [self[kind.value] for kind in self.kinds]

    @property
    def ways(self) -> dict[str, str]:
        """Only what was changed, so that the rest turn to email when the site gets a server."""
        return {name: self.cleaned_data[name] for name in self.changed_data if name in self.kinds}


class ChannelForm(forms.Form):
    url = forms.CharField(
        label="Webhook address",
        max_length=500,
        required=False,
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off", "spellcheck": "false"}),
    )
    kinds = forms.MultipleChoiceField(
        label="What to post",
        choices=[(kind.value, label) for kind, label in CHANNEL_KINDS.items()],
        initial=[kind.value for kind in CHANNEL_KINDS],
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
