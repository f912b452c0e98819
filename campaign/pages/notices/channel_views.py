"""The organiser's page for the club's channel."""

from urllib.parse import urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign.delivery.webhooks import allowed_origins
from campaign.pages.notices.forms import ChannelForm
from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles, as_organiser
from campaign.services import channels
from games.errors import refusals_on


@campaign_page
def channel(request: HttpRequest, roles: Roles) -> HttpResponse:
    campaign = roles.campaign
    as_organiser(campaign, roles.user)
    back = redirect("campaign:organise-channel", campaign.slug)
    if "test" in request.POST:
        channels.send_test(campaign, roles.account)
        return back
    if "remove" in request.POST:
        channels.remove_channel(campaign, roles.account)
        messages.success(request, "Nothing more will be posted.")
        return back
    linked = channels.channel_of(campaign)
    form = ChannelForm(request.POST or None, initial={"kinds": linked.kinds} if linked else {})
    if linked:
        form.fields["url"].help_text = "Leave this empty to keep the present one."
    if form.is_valid():
        with refusals_on(form):
            channels.set_channel(campaign, roles.account, **form.cleaned_data)
            messages.success(request, "Saved.")
            return back
    context = {
        "form": form,
        "channel": linked,
        "host": linked and urlsplit(linked.url).netloc,
        "waiting": linked and linked.deliveries.count(),
        "allowed": [urlsplit(each).netloc for each in allowed_origins()],
    }
    template = "channel_status" if "status" in request.GET else "channel"
    return show(request, roles, f"campaign/pages/notices/{template}.html", context)
