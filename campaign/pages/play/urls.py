"""A player's pages, under the campaign's own address."""

from django.urls import path

from campaign.pages.play.views import (
    army,
    briefing,
    letters,
    map,
    orders,
    politics,
    realm,
    report,
    standings,
)

urlpatterns = [
    path("", map.campaign_map, name="map"),
    path("pulse/", map.pulse, name="pulse"),
    path("picture/", map.picture, name="picture"),
    path("orders/", orders.orders, name="orders"),
    path("orders/<int:turn>/", orders.revisions, name="revisions"),
    path("armies/<str:key>/", army.army, name="army"),
    path("places/<str:key>/", realm.place, name="place"),
    path("realm/", realm.realm, name="realm"),
    path("politics/", politics.politics, name="politics"),
    path("letters/", letters.letters, name="letters"),
    path("reports/", report.report, name="reports"),
    path("reports/<int:turn>/", report.report, name="report"),
    path("standings/", standings.campaign_standings, name="standings"),
    path("briefing/", briefing.briefing, name="briefing"),
    path("rules/", briefing.house_rules, name="house-rules"),
    path("rules/sheet/", briefing.reference, name="reference"),
]
