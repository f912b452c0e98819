"""Changing a rule in mid-campaign, on the form that the workshop uses."""

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.pages.shared.access import campaign_page, show
from campaign.pages.workshop.rule_forms import CHAPTERS, RulesForm
from campaign.roles import Roles
from campaign.services.rule_changes import change_rules, may_change_rules
from campaign.services.umpire.locking import LONGEST_REASON
from games.errors import refusals_on
from rules.campaign.rule_changes import FIXED


@campaign_page
def change(request: HttpRequest, roles: Roles, chapter: str) -> HttpResponse:
    if not (roles.member and may_change_rules(roles.campaign, roles.account)):
        raise PermissionDenied("Only an organiser or an umpire can change the rules.")
    if chapter not in CHAPTERS:
        raise Http404
    view = roles.view()
    settings = view.next_settings or view.settings
    form = RulesForm(CHAPTERS[chapter], settings, request.POST or None, FIXED)
    form.fields["reason"] = forms.CharField(
        label="Why? Everybody is told.", max_length=LONGEST_REASON
    )
    if form.is_valid():
        with refusals_on(form):
            reason = form.cleaned_data.pop("reason")
            if change_rules(roles.campaign, roles.account, form.cleaned_data, reason):
                messages.success(request, "The change is announced, and holds from the next turn.")
            return redirect("campaign:house-rules", roles.campaign.slug)
    context = {"form": form, "chapters": CHAPTERS, "chapter": chapter, "view": view}
    status = 400 if form.errors else 200
    return show(request, roles, "campaign/pages/organise/rules.html", context, status)
