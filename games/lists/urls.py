from django.urls import path

from games.lists import views

app_name = "lists"
urlpatterns = [
    path("", views.index, name="index"),
    path("new/", views.build, name="new"),
    path("quote/", views.quote_units, name="quote"),
    path("read/", views.read, name="read"),
    path("preview/", views.preview, name="preview"),
    path("<uuid:pk>/edit/", views.build, name="edit"),
    path("<uuid:pk>/delete/", views.delete, name="delete"),
    path("<slug:key>/", views.show, name="list"),
    path("<slug:key>/copy/", views.copy, name="copy"),
    path("<slug:key>/list.<slug:extension>", views.export, name="export"),
]
