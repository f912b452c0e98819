"""The club's rules for keeping score. Anybody may read them or try a change; a member saves it."""

from django import forms
from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games import profiles
from games.errors import refusals_on
from games.files.downloads import attachment
from games.files.text import read_upload
from games.models import ClubProfile
from games.score.profile_form import ProfileForm
from rules.score.explaining import in_sentences, worked_example
from rules.score.profile import Profile
from rules.score.shipped import PROFILES


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Rules that another club has downloaded", widget=forms.FileInput({"accept": ".json"})
    )


def index(request: HttpRequest) -> HttpResponse:
    form = UploadForm()
    if request.method == "POST":
        if not request.user.is_authenticated:
            return redirect_to_login(request.path)
        form = UploadForm(request.POST, request.FILES)
    if form.is_valid():
        with refusals_on(form):
            profile = profiles.read_profile(read_upload(form.cleaned_data["file"]))
            return redirect("score:profile", profiles.add_profile(request.user, profile).key)
    listed = [
        (it, key in PROFILES, in_sentences(it)) for key, it in profiles.all_profiles().items()
    ]
    context = {"form": form, "profiles": listed}
    return render(request, "games/score/profiles.html", context, status=400 if form.errors else 200)


def page(request: HttpRequest, key: str) -> HttpResponse:
    """The form is sent by GET to be tried, and by POST to be saved."""
    shown, row = _profile(key), ClubProfile.objects.filter(key=key).first()
    is_sent = request.method == "POST"
    if is_sent and not request.user.is_authenticated:
        return redirect_to_login(request.path)
    if "delete" in request.POST:
        profiles.delete_profile(request.user, key)
        messages.success(request, "The rules are deleted. Games and campaigns keep their copies.")
        return redirect("score:profiles")
    tried = request.GET if "name" in request.GET else None
    form = ProfileForm(request.POST if is_sent else tried, shown, row.revision if row else None)
    if form.is_valid():
        with refusals_on(form):
            shown = form.profile()
            if is_sent:
                return _save(request, shown, form.cleaned_data["revision"])
    context = {
        "form": form,
        "profile": shown,
        "sentences": in_sentences(shown),
        "example": worked_example(shown),
        "is_shipped": row is None,
        "may_change": profiles.may_change(request.user, row),
    }
    status = 400 if is_sent else 200
    return render(request, "games/score/profile.html", context, status=status)


def _save(request: HttpRequest, profile: Profile, revision: int | None) -> HttpResponse:
    if "change" in request.POST:
        profiles.revise_profile(request.user, profile, revision)
    else:
        profile = profiles.add_profile(request.user, profile)
    messages.success(request, f"New games and scenarios can use {profile.name}.")
    return redirect("score:profile", profile.key)


@require_safe
def download(request: HttpRequest, key: str) -> HttpResponse:
    return attachment(profiles.write_profile(_profile(key)), "application/json", f"{key}.json")


def _profile(key: str) -> Profile:
    try:
        return profiles.all_profiles()[key]
    except KeyError:
        raise Http404 from None
