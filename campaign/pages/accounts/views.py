from django.contrib import messages
from django.contrib.auth import login, logout
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from knox.models import AuthToken

from campaign import demo
from campaign.accounts import tokens
from campaign.accounts.first_account import opens_first_account
from campaign.accounts.models import User
from campaign.accounts.requests import SignedInRequest
from campaign.models import Campaign
from campaign.pages.accounts.adapter import FIRST_ACCOUNT
from campaign.pages.accounts.forms import DeleteAccountForm, ProfileForm
from campaign.pages.shared.buttons import button_value
from campaign.services.departures import delete_account
from games.errors import refusals_on

NEW_TOKEN = "new_token"


def first(request: HttpRequest, token: str) -> HttpResponse:
    if not opens_first_account(token):
        raise Http404
    request.session[FIRST_ACCOUNT] = token
    return redirect("account_signup")


@require_POST
def demo_sign_in(request: HttpRequest) -> HttpResponse:
    username = request.POST.get("username")
    if not demo.open_to(request) or username not in demo.ROLES:
        raise Http404
    login(request, get_object_or_404(User, username=username))
    return redirect(Campaign.objects.filter(slug=demo.SLUG).first() or "home")


@login_required
@never_cache
def profile(request: SignedInRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("accounts:profile")
    context = {
        "form": form,
        "tokens": AuthToken.objects.filter(user=request.user).order_by("created"),
        "new_token": request.session.pop(NEW_TOKEN, None),
    }
    return render(request, "campaign/pages/accounts/profile.html", context)


@login_required
@require_POST
def change_tokens(request: SignedInRequest) -> HttpResponse:
    if "revoke" in request.POST:
        tokens.revoke_token(request.user, button_value(request, "revoke"))
        messages.success(request, "That token no longer works.")
    else:
        request.session[NEW_TOKEN] = tokens.issue_token(request.user)
    return redirect("accounts:profile")


@login_required
def delete(request: SignedInRequest) -> HttpResponse:
    form = DeleteAccountForm(request.user, request.POST.dict() or None)
    if form.is_valid():
        with refusals_on(form):
            delete_account(request.user)
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("home")
    return render(request, "campaign/pages/accounts/delete.html", {"form": form})
