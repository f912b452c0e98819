from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRefresh

from games import codec
from games.access import Access
from games.forecast import RUNS, Forecast, current_forecast, start_forecast
from games.models import Job
from games.throttles import Forecasts
from games.verdicts import headline
from games.views.visits import game_page, show, too_many


@game_page
def forecast(request: HttpRequest, access: Access) -> HttpResponse:
    game = access.game
    if request.method == "POST":
        if Forecasts.refuses(request):
            return too_many(request)
        start_forecast(game, access.person)
        return redirect("games:forecast", game.pk)
    job = current_forecast(game)
    if not job or job.status != Job.Status.DONE:
        return show(request, access, "forecast", job=job, runs=RUNS)
    made: Forecast = codec.load(Forecast, job.result)
    endings = [
        (headline(game.names, each.winner, each.ending), each.chance, each.winner)
        for each in made.endings
    ]
    return show(request, access, "forecast", forecast=made, endings=endings)


@require_safe
@never_cache
def progress(request: HttpRequest, job_id: UUID) -> HttpResponse:
    """Only how far a job has got. Its result is for the page that started it to show."""
    job = get_object_or_404(Job.objects.defer("arguments_json", "result"), pk=job_id)
    if job.finished and "HX-Request" in request.headers:
        return HttpResponseClientRefresh()
    return render(request, "games/parts/job.html", {"job": job})
