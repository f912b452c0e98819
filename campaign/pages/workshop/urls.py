from django.urls import include, path

from campaign.pages.workshop import map_views, part_views, trial_views, views
from campaign.pages.workshop.starts import MapFilesForm, PictureForm
from campaign.scenarios.map_edits import shared_out, with_proposed_routes

app_name = "workshop"

one_scenario = [
    path("", views.overview, name="overview"),
    path("picture/", views.picture, name="picture"),
    path("download/", views.download, name="download"),
    path("trial/", trial_views.trial, name="trial"),
    path("copy/", views.copy, name="copy"),
    path("share/", views.share, name="share"),
    path("go-ahead/", views.go_ahead, name="go-ahead"),
    path("delete/", views.delete, name="delete"),
    *(path(f"{it}/", views.listed, {"tab": it}, name=it) for it in ("sides", "armies", "events")),
    path("edit/<slug:part>/", part_views.edit, name="edit"),
    path("edit/<slug:part>/<str:address>/", part_views.edit, name="edit"),
    path("rules/<slug:chapter>/", part_views.rules, name="rules"),
    path("map/", map_views.editor, name="map"),
    path("map/changes/", map_views.changes, name="map-changes"),
    path("map/swapped/", map_views.swapped, name="map-swapped"),
    path("map/files/", map_views.bring_in, {"form_class": MapFilesForm}, name="map-files"),
    path("map/picture/", map_views.bring_in, {"form_class": PictureForm}, name="map-picture"),
    path(
        "map/routes/",
        map_views.fill_in,
        {"edit": with_proposed_routes, "then": "map"},
        name="propose",
    ),
    path("map/owners/", map_views.fill_in, {"edit": shared_out, "then": "sides"}, name="share-out"),
]

urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.new, name="new"),
    path("new/<slug:way>/", views.new, name="new"),
    path("<slug:ref>/", include(one_scenario)),
]
