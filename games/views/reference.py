"""The printable reference sheet, drawn from the same tables that the rules use."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.access import Access
from games.kinds import all_kinds
from games.views.visits import game_page


def reference_sheet(
    request: HttpRequest, settings: Mapping[str, Any], label: str = "", url: str = ""
) -> HttpResponse:
    """A half for each kind of game in `settings`. `label` and `url` say whose settings they are."""
    halves = [
        (kind, render_to_string(half.template, half.context(settings[key]), request))
        for key, kind in all_kinds().items()
        if settings.get(key) is not None and (half := kind.reference)
    ]
    return render(request, "games/reference.html", {"halves": halves, "label": label, "url": url})


@require_safe
def with_defaults(request: HttpRequest) -> HttpResponse:
    kinds = all_kinds().items()
    defaults = {key: kind.reference.default_settings for key, kind in kinds if kind.reference}
    return reference_sheet(request, defaults)


@require_safe
@game_page
def for_game(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.game
    settings = {game.kind: game.setup.settings}
    return reference_sheet(request, settings, game.title, game.get_absolute_url())
