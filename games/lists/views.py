"""The pages for army lists. Anybody may look at a ready-made one; a saved one is its owner's."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_POST, require_safe

from games.errors import refusals_on
from games.files.downloads import attachment
from games.lists import services
from games.lists.drafts import drafts_as_json, drafts_from_json, quote
from games.lists.export import FORMATS, as_text
from games.lists.forms import BuilderForm, PreviewForm, SourceForm, marks_of
from games.lists.reader import Reading, read_list
from games.lists.roster import Roster
from games.lists.shipped import ShippedList, shipped_lists
from games.lists.wording import CHOICES, TRAIT_NAMES
from games.models import ArmyList
from games.profiles import all_profiles
from rules.reasons import Refusal
from rules.score.terms import Terms
from rules.troops import Unit


def _saved(request: HttpRequest, pk: UUID) -> ArmyList:
    return get_object_or_404(services.lists_of(request.user), pk=pk)


def _army(request: HttpRequest, key: str) -> ArmyList | ShippedList:
    """`key` is a ready-made list's slug or a saved list's id."""
    try:
        return shipped_lists().get(key) or _saved(request, UUID(key))
    except ValueError as error:
        raise Http404 from error


def _roster(army: ArmyList | ShippedList) -> Roster:
    return Roster(army.units, terms=Terms(services.profile_of(army)))


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "saved": [(each, _roster(each)) for each in services.lists_of(request.user)],
        "shipped": [(each, Roster(each.units)) for each in shipped_lists().values()],
    }
    return render(request, "games/lists/index.html", context)


@require_safe
def show(request: HttpRequest, key: str) -> HttpResponse:
    army = _army(request, key)
    roster = _roster(army)
    # A spreadsheet's columns are DBM's classes.
    formats = {"txt": FORMATS["txt"]} if roster.terms.own else FORMATS
    context = {"army": army, "roster": roster, "key": key, "formats": formats}
    return render(request, "games/lists/list.html", context)


@require_safe
def export(request: HttpRequest, extension: str, key: str) -> HttpResponse:
    army = _army(request, key)
    if extension not in FORMATS:
        raise Http404
    kind = FORMATS[extension]
    file_name = f"{slugify(army.name) or 'army'}.{extension}"
    return attachment(kind.write(army.name, army.units), kind.content_type, file_name)


@login_required
@require_POST
def copy(request: HttpRequest, key: str) -> HttpResponse:
    army = _army(request, key)
    duplicate = services.copy_list(request.user, army.name, army.units, getattr(army, "rules", ""))
    messages.success(request, "The copy is saved among your lists.")
    return redirect("lists:edit", duplicate.pk)


@login_required
@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    services.delete_list(request.user, pk)
    messages.success(request, "The list is deleted.")
    return redirect("lists:index")


@login_required
def build(request: HttpRequest, pk: UUID | None = None) -> HttpResponse:
    saved = _saved(request, pk) if pk else None
    if saved and (profile := _roster(saved).terms.own):
        known = {"name": saved.name, "rules": profile.key, "revision": saved.revision}
        reading = read_list(as_text(saved.name, saved.units), profile=profile)
        return _show_preview(request, PreviewForm(initial=known | {"changing": pk}), reading)
    if request.method == "POST":
        form = BuilderForm(request.POST)
        if form.is_valid():
            with refusals_on(form):
                return redirect(_save(request, form, None if "as_new" in request.POST else pk))
    elif saved:
        units = drafts_as_json(saved.units)
        form = BuilderForm(initial={"name": saved.name, "units": units, "revision": saved.revision})
    else:
        form = BuilderForm()
    context = {"form": form, "saved": saved, "choices": CHOICES, "traits": TRAIT_NAMES}
    return render(request, "games/lists/builder.html", context, status=400 if form.errors else 200)


def _save(request: HttpRequest, form: BuilderForm, pk: UUID | None) -> ArmyList:
    name, units = form.cleaned_data["name"], form.chosen_units()
    if pk is None:
        return services.create_list(request.user, name, units)
    return services.revise_list(request.user, pk, form.cleaned_data["revision"], name, units)


@login_required
@require_POST
def quote_units(request: HttpRequest) -> HttpResponse:
    return JsonResponse(quote(drafts_from_json(request.POST.get("units", ""))))


@login_required
def read(request: HttpRequest) -> HttpResponse:
    form = SourceForm(request.POST, request.FILES) if request.method == "POST" else SourceForm()
    if form.is_valid():
        named = PreviewForm(initial={"name": form.suggested_name, "rules": form["rules"].data})
        return _show_preview(request, named, form.cleaned_data["reading"])
    return _show_source(request, form)


@login_required
def preview(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("lists:read")
    form = PreviewForm(request.POST)
    try:
        reading = read_list(form.text, profile=all_profiles().get(form["rules"].data))
    except Refusal:
        return _show_source(request, SourceForm({"text": form.text, "rules": form["rules"].data}))
    if "save" in request.POST and form.is_valid():
        with refusals_on(form):
            units = reading.whole()
            if form.assumes_more(reading):
                raise Refusal("Your corrections needed an assumption. Look it over and save again.")
            return redirect(_save_as_read(request, form.cleaned_data, units))
    return _show_preview(request, form, reading)


def _save_as_read(request: HttpRequest, sent: dict[str, Any], units: Sequence[Unit]) -> ArmyList:
    user, name = request.user, sent["name"]
    if sent["changing"]:
        return services.revise_list(user, sent["changing"], sent["revision"], name, units)
    rules = sent["rules"] if sent["rules"] in all_profiles() else ""
    return services.create_list(user, name, units, rules)


def _show_source(request: HttpRequest, form: SourceForm) -> HttpResponse:
    status = 400 if form.errors else 200
    return render(request, "games/lists/read.html", {"form": form}, status=status)


def _show_preview(request: HttpRequest, form: PreviewForm, reading: Reading) -> HttpResponse:
    context = {"form": form, "reading": reading, "seen": marks_of(reading)}
    context["roster"] = Roster(reading.units, terms=Terms(reading.profile))
    return render(request, "games/lists/preview.html", context, status=400 if form.errors else 200)
