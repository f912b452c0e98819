from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.history.records import listed_games, played_by, records
from games.kinds import all_kinds
from games.models import Game
from games.views.visits import person_of

GAMES_A_PAGE = 20


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    person = person_of(request)
    table = records(person) if person.user else []
    chosen = request.GET.get("player")
    player = next((row["user"] for row in table if str(row["user"].pk) == chosen), None)
    games = listed_games(person)
    mine = person.seats().exclude(role="referee").values("game")
    to_play = games.filter(pk__in=mine, sealed=False).exclude(status=Game.Status.SETTLED)
    unfinished = [] if player else list(to_play[:GAMES_A_PAGE])
    if player:
        games = games.filter(played_by(player))
    others = games.exclude(pk__in=[game.pk for game in unfinished])
    context = {
        "kinds": all_kinds(),
        "unfinished": unfinished,
        "page": Paginator(others, GAMES_A_PAGE).get_page(request.GET.get("page")),
        "records": table,
        "player": player,
    }
    return render(request, "games/index.html", context)
