from typing import Any

from django import forms

from campaign.roles import Roles
from campaign.services.commentaries import LONGEST_ACCOUNT, may_seal
from games.files.pictures import ACCEPTED


class AccountForm(forms.Form):
    turn = forms.TypedChoiceField(label="Which turn is it about?", coerce=int)
    text = forms.CharField(
        label="Your account",
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=f"Plain text, up to {LONGEST_ACCOUNT:,} characters. It need not be true.",
    )
    photograph = forms.FileField(
        label="A photograph",
        required=False,
        help_text="Up to 10 MB. A picture of the table shows your troops.",
        widget=forms.FileInput({"accept": ACCEPTED}),
    )
    sealed = forms.BooleanField(label="Seal it from rivals until the campaign ends", required=False)

    def __init__(self, roles: Roles, *given: Any, **options: Any) -> None:
        super().__init__(*given, **options)
        turns = range(1, roles.campaign.turn + 1)
        self.fields["turn"].choices = [(turn, f"Turn {turn}") for turn in turns]  # type: ignore[attr-defined]
        if not may_seal(roles):
            del self.fields["sealed"]


class HashForm(forms.Form):
    noted = forms.RegexField(
        r"^[0-9a-fA-F]{8,64}$",
        label="The hash that you noted at the start",
        help_text="All of it, or its first eight characters or more.",
        strip=True,
        error_messages={"invalid": "Give 8 to 64 characters, each 0 to 9 or a to f."},
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
    )
