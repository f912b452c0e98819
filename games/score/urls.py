from django.urls import path

from games.score import profile_views, views

app_name = "score"

urlpatterns = [
    path("", views.start, name="start"),
    path("rules/", profile_views.index, name="profiles"),
    path("rules/<slug:key>/", profile_views.page, name="profile"),
    path("rules/<slug:key>/download/", profile_views.download, name="download"),
]
