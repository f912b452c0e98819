"""The accounts, for whoever runs the site."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from campaign.accounts.models import User
from campaign.services.accounts import erase_account, manage_account
from games.errors import refusals_on


class AccountForm(forms.Form):
    name = forms.CharField(label="Name shown to the club", max_length=60, required=False)
    is_active = forms.BooleanField(label="May sign in", required=False)
    is_superuser = forms.BooleanField(
        label="Runs this site",
        required=False,
        help_text="A superuser manages accounts, and can organise any campaign that they do not "
        "play in. They see no secrets unless appointed umpire, which is announced.",
    )


def manage(request: HttpRequest, person: User) -> HttpResponse:
    assert isinstance(request.user, User)
    initial = {name: getattr(person, name) for name in AccountForm.base_fields}
    form = AccountForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        with refusals_on(form):
            manage_account(request.user, person, **form.cleaned_data)
            messages.success(request, f"The account {person.username} is saved.")
            return redirect("home" if person == request.user else "admin:accounts_user_changelist")
    context = {"form": form, "person": person}
    return render(
        request, "campaign/pages/desk/account.html", context, status=400 if form.errors else 200
    )


@require_POST
def erase(request: HttpRequest, person: User) -> HttpResponse:
    assert isinstance(request.user, User)
    erase_account(request.user, person)
    messages.success(request, "The account is erased. Its games and seats keep their history.")
    return redirect("admin:accounts_user_changelist")
