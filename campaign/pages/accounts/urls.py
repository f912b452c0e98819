from django.urls import path

from campaign.pages.accounts import views

app_name = "accounts"
urlpatterns = [
    path("", views.profile, name="profile"),
    path("tokens/", views.change_tokens, name="tokens"),
    path("delete/", views.delete, name="delete"),
    path("first/<str:token>/", views.first, name="first"),
]
