"""The Site page, each of whose forms has an address of its own, and the log that all may read."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaign import backups
from campaign.accounts.first_account import first_account_path, opens_first_account
from campaign.accounts.requests import SignedInRequest
from campaign.configuration.models import Site
from campaign.pages.site import health
from campaign.pages.site.forms import AddressForm, ClubForm, MailForm, ResetLinkForm, RestoreForm
from campaign.services import accounts, daily_backups, deeds, restoring
from campaign.services import site as sites
from games.errors import refusals_on

DEEDS_A_PAGE = 50
_NEW_LINK = "new_reset_link"

View = Callable[[SignedInRequest], HttpResponseBase]


def for_operators(view: View) -> View:
    @wraps(view)
    def guarded(request: SignedInRequest) -> HttpResponseBase:
        deeds.as_operator(request.user)
        return view(request)

    return login_required(never_cache(guarded))


def _show(request: SignedInRequest, status: int = 200, **sent: Any) -> HttpResponse:
    site = Site.stored()
    context = {
        "site": site,
        "findings": health.findings(site),
        "club_form": ClubForm(site),
        "address_form": AddressForm(site),
        "mail_form": MailForm(site, request.user),
        "reset_form": ResetLinkForm(),
        "mail_is_fixed": settings.SENDS_EMAIL,
        "sender_is_fixed": bool(settings.EMAIL_FROM),
        "is_embedded": backups.is_embedded(),
        "data_folder": settings.HOME,
        "new_link": request.session.pop(_NEW_LINK, None),
    }
    if site.proposed_address and not settings.PUBLIC_URL:
        context["proof"] = sites.proof_of_address(request.user, site.proposed_address)
    return render(request, "campaign/pages/site/page.html", context | sent, status=status)


def _done(request: SignedInRequest, news: str) -> HttpResponse:
    messages.success(request, news)
    go_to = HttpResponseClientRedirect if "HX-Request" in request.headers else redirect
    return go_to(reverse("site:page"))


@for_operators
def page(request: SignedInRequest) -> HttpResponse:
    if request.method != "POST":
        return _show(request)
    form = ClubForm(Site.stored(), request.POST)
    if not form.is_valid():
        return _show(request, 400, club_form=form)
    sites.describe(request.user, **form.cleaned_data)
    return _done(request, "Saved.")


@require_POST
@for_operators
def address(request: SignedInRequest) -> HttpResponse:
    form = AddressForm(Site.stored(), request.POST)
    if form.is_valid():
        with refusals_on(form):
            origin = request.headers.get("Origin", "")
            sites.propose_address(request.user, form.cleaned_data["address"], reached_by=origin)
            if Site.stored().proposed_address:
                return redirect(f"{reverse('site:page')}#address")
            return _done(request, "The address is saved.")
    return _show(request, 400, address_form=form)


@require_safe
@never_cache
def reached(request: HttpRequest, token: str) -> HttpResponse:
    if not sites.confirm_address(token, request.get_host()):
        raise Http404
    messages.success(request, "This is now the site’s address.")
    return redirect("site:page")


@require_POST
@for_operators
def mail(request: SignedInRequest) -> HttpResponse:
    if "stop" in request.POST:
        sites.stop_mail(request.user)
        return _done(request, "The site no longer sends email.")
    form = MailForm(Site.stored(), request.user, request.POST)
    if form.is_valid():
        with refusals_on(form):
            sites.set_up_mail(request.user, **form.cleaned_data)
            reader = form.cleaned_data["test_to"]
            return _done(
                request,
                f"Saved. The mail server took a test message for {reader}. If it does not "
                "arrive, look among the spam.",
            )
    return _show(request, 400, mail_form=form)


@require_POST
@for_operators
def reset_link(request: SignedInRequest) -> HttpResponse:
    form = ResetLinkForm(request.POST)
    if not form.is_valid():
        return _show(request, 400, reset_form=form)
    member = form.cleaned_data["member"]
    path = accounts.reset_path(request.user, member)
    request.session[_NEW_LINK] = {"member": member.full_name, "path": path}
    return redirect(f"{reverse('site:page')}#passwords")


@require_POST
@for_operators
def backup(request: SignedInRequest) -> HttpResponseBase:
    made = daily_backups.take_away(request.user)
    name = made.name.replace("daily", "praetorium")
    return FileResponse(made.open("rb"), as_attachment=True, filename=name)


@never_cache
def restore(request: HttpRequest, token: str) -> HttpResponse:
    """Behind the link that would make the first account."""
    if not opens_first_account(token):
        raise Http404
    form = RestoreForm(request.POST, request.FILES) if request.method == "POST" else RestoreForm()
    if form.is_valid():
        with refusals_on(form):
            restoring.restore(form.cleaned_data["file"].chunks())
            request.session.flush()
            done = {"first_account": first_account_path()}
            return render(request, "campaign/pages/site/restore.html", done)
    context = {"form": form, "is_embedded": backups.is_embedded()}
    return render(
        request, "campaign/pages/site/restore.html", context, status=400 if form.errors else 200
    )


@require_safe
@login_required
@never_cache
def log(request: SignedInRequest) -> HttpResponse:
    entries = Paginator(deeds.log_for(request.user), DEEDS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "campaign/pages/site/log.html", {"entries": entries})
