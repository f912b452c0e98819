from django.urls import URLPattern, URLResolver, include, path

from campaign.pages.notices.channel_views import channel
from campaign.pages.organise import copies, home, members, rule_changes
from campaign.pages.organise import views as organising
from campaign.pages.play.views import rulings

app_name = "campaign"

one_campaign: list[URLPattern | URLResolver] = [
    path("", include("campaign.pages.play.urls")),
    path("games/", include("campaign.pages.engagements.urls")),
    path("data/", copies.data, name="data"),
    path("data/export/", copies.export, name="data-export"),
    path("data/verify/", copies.verify, name="data-verify"),
    path("chronicle/", include("campaign.pages.chronicle.urls")),
    path("rulings/", rulings.rulings, name="rulings"),
    path("rules/change/<slug:chapter>/", rule_changes.change, name="change-rules"),
    path("members/", members.members, name="members"),
    path("members/<int:member_id>/", members.member, name="member"),
    path("members/take-side/", members.take_side, name="member-take-side"),
    path("members/holiday/", members.holiday, name="member-holiday"),
    path("members/hand-over/", members.hand_over, name="member-hand-over"),
    path("members/leave/", members.leave, name="member-leave"),
    path("organise/", organising.overview, name="organise"),
    path("organise/start/", organising.start, name="organise-start"),
    path("organise/pause/", organising.pause, name="organise-pause"),
    path("organise/deadline/", organising.deadline, name="organise-deadline"),
    path("organise/invite/", organising.invite, name="organise-invite"),
    path("organise/add/", organising.add_member, name="organise-add"),
    path("organise/schedule/", organising.schedule, name="organise-schedule"),
    path("organise/details/", organising.details, name="organise-details"),
    path("organise/channel/", channel, name="organise-channel"),
    path("organise/delete/", organising.delete, name="organise-delete"),
]

urlpatterns = [
    path("new/", home.new, name="new"),
    path("import/", copies.bring_in, name="import"),
    path("solo/", home.solo, name="solo"),
    path("join/<slug:token>/", members.join, name="join"),
    path("<slug:slug>/", include(one_campaign)),
]
