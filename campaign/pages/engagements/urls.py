from django.urls import path

from campaign.pages.engagements import line_up_views, rules_views, scale_views, views

urlpatterns = [
    path("", views.engagements, name="engagements"),
    path("<str:key>/", views.engagement, name="engagement"),
    path("<str:key>/arrange/", views.arrange, name="engagement-arrange"),
    path("<str:key>/date/", views.date, name="engagement-date"),
    path("<str:key>/line-up/", line_up_views.choose, name="engagement-line-up"),
    path("<str:key>/rules/", rules_views.ask, name="engagement-rules"),
    path("<str:key>/scale/", scale_views.scale, name="engagement-scale"),
    path("<str:key>/sheet/", views.sheet, name="engagement-sheet"),
]
