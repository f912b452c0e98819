from django.urls import path

from campaign.pages.chronicle import account_views, views

urlpatterns = [
    path("", views.history, name="chronicle"),
    path("replay/", views.replay, name="chronicle-replay"),
    path("dice/", views.dice, name="chronicle-dice"),
    path("dice.csv", views.throws, name="chronicle-throws"),
    path("results.csv", views.results, name="chronicle-results"),
    path("standings.csv", views.standings, name="chronicle-standings"),
    path("accounts/new/", account_views.write, name="chronicle-write"),
    path("accounts/<int:number>/", account_views.write, name="chronicle-revise"),
    path("accounts/<int:number>/remove/", account_views.remove, name="chronicle-remove"),
    path(
        "accounts/<int:number>/photograph/", account_views.photograph, name="chronicle-photograph"
    ),
]
