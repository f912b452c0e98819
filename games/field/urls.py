from django.urls import path

from games.field import views

app_name = "field"

urlpatterns = [
    path("", views.start, name="start"),
    path("<slug:key>/", views.refight, name="refight"),
]
