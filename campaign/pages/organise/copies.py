"""Exporting, verifying and importing a campaign from the pages."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts.requests import SignedInRequest
from campaign.archive.reading import LARGEST_UPLOAD
from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles, as_member
from campaign.services.copies import export_campaign, import_campaign
from campaign.services.history import discrepancies
from campaign.throttles import Imports
from games.errors import refusals_on
from games.files.downloads import attachment
from games.files.text import MEGABYTE


class ImportForm(forms.Form):
    file = forms.FileField(
        label="The exported file",
        help_text=f"Up to {LARGEST_UPLOAD // MEGABYTE} MB.",
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
    slug = forms.CharField(
        label="Its address here (optional)",
        required=False,
        help_text="The last part of its link, such as gaul-again.",
        widget=forms.TextInput({"autocapitalize": "none"}),
    )


@require_safe
@campaign_page
def data(request: HttpRequest, roles: Roles) -> HttpResponse:
    as_member(roles.campaign, roles.user)
    return show(request, roles, "campaign/pages/organise/copies/data.html", {})


@require_POST
@campaign_page
def export(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign = roles.campaign
    data = export_campaign(campaign, roles.account)
    return attachment(data, "application/json", f"{campaign.slug}-turn-{campaign.turn}.json")


@require_POST
@campaign_page
def verify(request: HttpRequest, roles: Roles) -> HttpResponse:
    if not roles.sees_everything:
        raise PermissionDenied("Until the campaign is over, only an umpire can verify it.")
    if faults := discrepancies(roles.campaign):
        messages.error(request, f"The campaign does not match its history: {'; '.join(faults)}.")
    else:
        messages.success(request, "The campaign, and every game in it, matches its history.")
    return redirect("campaign:data", roles.campaign.slug)


@login_required
def bring_in(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if form.is_valid():
        with refusals_on(form):
            Imports.insist(request, "files have been sent")
            file, slug = form.cleaned_data["file"], form.cleaned_data["slug"]
            campaign = import_campaign(file, request.user, slug=slug)
            messages.success(request, f"{campaign} is imported, and you organise it.")
            return redirect("campaign:organise", campaign.slug)
    status = 400 if form.errors else 200
    return render(
        request, "campaign/pages/organise/copies/import.html", {"form": form}, status=status
    )
