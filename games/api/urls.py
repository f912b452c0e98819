from django.urls import include, path

from games.api import arrangements, calculators, games, results

one_game = [
    path("", games.OneGame.as_view(), name="api-game"),
    path("actions/", games.Actions.as_view(), name="api-game-actions"),
    path("story/", games.Story.as_view(), name="api-game-story"),
    path("forecast/", games.Forecast.as_view(), name="api-game-forecast"),
    path("report/", results.Report.as_view(), name="api-game-report"),
    path("losses/", results.OwnLosses.as_view(), name="api-game-losses"),
    path("confirm/", results.Confirm.as_view(), name="api-game-confirm"),
    path("dispute/", results.Dispute.as_view(), name="api-game-dispute"),
    path("withdraw/", results.Withdraw.as_view(), name="api-game-withdraw"),
    path("decide/", results.Decide.as_view(), name="api-game-decide"),
    path("computer/", results.Computer.as_view(), name="api-game-computer"),
    path("opponent/", arrangements.Opponent.as_view(), name="api-game-opponent"),
    path("date/", arrangements.Date.as_view(), name="api-game-date"),
    path("guests/", arrangements.Guests.as_view(), name="api-game-guests"),
    path("guests/<int:guest_id>/", arrangements.OneGuest.as_view(), name="api-game-guest"),
    path("notes/", arrangements.Notes.as_view(), name="api-game-notes"),
]

urlpatterns = [
    path("games/", games.Games.as_view(), name="api-games"),
    path("games/<uuid:game_id>/", include(one_game)),
    *calculators.routes(),
]
