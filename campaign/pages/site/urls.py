from django.urls import path

from campaign.pages.site import views

app_name = "site"
urlpatterns = [
    path("", views.page, name="page"),
    path("address/", views.address, name="address"),
    path("address/<str:token>/", views.reached, name="reached"),
    path("mail/", views.mail, name="mail"),
    path("reset-link/", views.reset_link, name="reset-link"),
    path("backup/", views.backup, name="backup"),
    path("restore/<str:token>/", views.restore, name="restore"),
    path("log/", views.log, name="log"),
]
