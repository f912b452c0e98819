from django.urls import include, path

from campaign.api import (
    briefing,
    campaigns,
    chronicle,
    engagements,
    knowledge,
    letters,
    orders,
    seats,
)

one_campaign = [
    path("", campaigns.OneCampaign.as_view()),
    path("deadline/", campaigns.Deadline.as_view()),
    path("pause/", campaigns.Pause.as_view()),
    path("briefing/", briefing.Briefing.as_view()),
    path("view/", knowledge.Map.as_view()),
    path("reports/<int:turn>/", knowledge.Report.as_view()),
    path("ledger/", knowledge.Ledger.as_view()),
    path("standings/", knowledge.Standings.as_view()),
    path("rulings/", knowledge.Rulings.as_view()),
    path("orders/", orders.SideOrders.as_view()),
    path("orders/revisions/", orders.Revisions.as_view()),
    path("orders/suggested/", orders.Suggestions.as_view()),
    path("armies/<str:key>/options/", orders.ArmyOptions.as_view()),
    path("engagements/", engagements.Engagements.as_view()),
    path("engagements/<slug:key>/arrangements/", engagements.Arrangements.as_view()),
    path("letters/", letters.Letters.as_view()),
    path("accounts/", chronicle.Accounts.as_view()),
    path("accounts/<int:number>/", chronicle.OneAccount.as_view()),
    path("members/", seats.Members.as_view()),
    path("seat/", seats.Seat.as_view()),
]

urlpatterns = [
    path("", campaigns.Campaigns.as_view()),
    path("solo/", campaigns.Solo.as_view()),
    path("join/<slug:token>/", seats.Join.as_view()),
    path("<slug:slug>/", include(one_campaign)),
]
