from django.urls import path

from campaign.pages.notices import views

app_name = "notices"
urlpatterns = [
    path("", views.inbox, name="inbox"),
    path("choices/", views.preferences, name="preferences"),
    path("email/", views.subscription, name="subscription"),
    path("push/", views.devices, name="devices"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("calendar/", views.change_calendar, name="change-calendar"),
    path("calendar/<slug:token>.ics", views.calendar, name="calendar"),
]
