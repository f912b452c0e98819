"""Letters between sides, and to and from the umpire."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.models.letters import LONGEST_LETTER
from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles, as_member
from campaign.services.letters import addressees, letters_for, send_letter
from games.errors import refusals_on

LETTERS_A_PAGE = 30
# No side's key can hold this character.
UMPIRE = "@umpire"
NOBODY_THERE = "Whoever you were writing to has left their seat, so nobody would read it."


class LetterForm(forms.Form):
    to = forms.ChoiceField()
    text = forms.CharField(
        label="Your letter", widget=forms.Textarea({"rows": 5, "maxlength": LONGEST_LETTER})
    )

    def address_to(self, choices: list[tuple[str, str]]) -> None:
        # None is chosen but the only one, if no other was meant: a letter cannot be called back.
        meant = self.data.get("to") or self.initial["to"]
        is_misaddressed = bool(meant) and meant not in dict(choices)
        blank = [("", "Choose…")] if len(choices) > 1 or is_misaddressed else []
        self.fields["to"] = forms.ChoiceField(
            choices=blank + choices,
            help_text=NOBODY_THERE if is_misaddressed and not self.is_bound else "",
            error_messages={"invalid_choice": NOBODY_THERE},
        )


@campaign_page
def letters(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign = roles.campaign
    as_member(campaign, roles.user)
    if request.method == "POST" and not (roles.side or roles.is_umpire):
        raise PermissionDenied("Only a side or an umpire can send a letter.")
    choices = [(it.key, it.name) if it else (UMPIRE, "The umpire") for it in addressees(roles)]
    form = LetterForm(request.POST or None, initial={"to": request.GET.get("to")})
    form.address_to(choices)
    if form.is_valid():
        to = form.cleaned_data["to"]
        with refusals_on(form):
            send_letter(
                campaign, roles.account, None if to == UMPIRE else to, form.cleaned_data["text"]
            )
            messages.success(request, "Your letter is sent.")
            return redirect(request.path)
    page = Paginator(letters_for(roles), LETTERS_A_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "addressees": dict(choices), "page": page, "umpire": UMPIRE}
    return show(
        request, roles, "campaign/pages/play/letters.html", context, 400 if form.errors else 200
    )
