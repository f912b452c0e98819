from django.urls import include, path

from games.views import calculators, club, forecasts, logger, players, reference, results, story

app_name = "games"

one_game = [
    path("", logger.table, name="game"),
    path("live/", logger.live, name="live"),
    path("tap/", logger.tap, name="tap"),
    path("steps/<int:step>/", logger.look_back, name="step"),
    path("story/", story.story, name="story"),
    path("notes/<int:note_id>/photograph/", story.photograph, name="photograph"),
    path("notes/<int:note_id>/remove/", story.remove_note, name="remove-note"),
    path("result/", results.result, name="result"),
    path("result/report/", results.report, name="report"),
    path("result/dispute/", results.dispute, name="dispute"),
    path("result/decide/", results.decide, name="decide"),
    path("result/<int:number>/confirm/", results.confirm, name="confirm"),
    path("result/<int:number>/losses/", results.own_losses, name="own-losses"),
    path("result/<int:number>/withdraw/", results.withdraw, name="withdraw"),
    path("computer/", results.computer, name="computer"),
    path("close/", results.close, name="close"),
    path("forecast/", forecasts.forecast, name="forecast"),
    path("reference/", reference.for_game, name="game-reference"),
    path("players/", players.players, name="players"),
    path("players/invite/", players.invite, name="invite"),
    path("players/<int:seat_id>/revoke/", players.revoke, name="revoke"),
    path("players/side/", players.take_side, name="take-side"),
    path("players/computer/", players.choose_computer, name="choose-computer"),
    path("players/claim/", players.claim, name="claim"),
    path("date/", players.agree_date, name="date"),
    path("delete/", players.delete, name="delete"),
]

urlpatterns = [
    path("", club.index, name="index"),
    path("<uuid:game_id>/", include(one_game)),
    path("calculators/", calculators.index, name="calculators"),
    path("calculators/<slug:kind>/<slug:key>/", calculators.page, name="calculator"),
    path("reference/", reference.with_defaults, name="reference"),
    path("jobs/<uuid:job_id>/", forecasts.progress, name="job"),
]
