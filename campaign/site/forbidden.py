"""The 403 page, which says where the reader can go instead."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.models import Campaign
from campaign.roles import roles_in


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    context: dict[str, object] = {"reason": str(exception)}
    if campaign := _campaign_at(request):
        roles = roles_in(campaign, request.user)
        context["outsider"] = roles.member is None
        if roles.can_look:  # to anybody else, even its name is closed
            context["campaign"] = campaign
        if roles.member and not roles.is_organiser:
            organisers = campaign.members.filter(organiser=True).select_related("user")
            context["organisers"] = [each.user for each in organisers]
    return render(request, "403.html", context, status=403)


def _campaign_at(request: HttpRequest) -> Campaign | None:
    match = request.resolver_match
    if match and match.namespace == "campaign" and "slug" in match.kwargs:
        return Campaign.objects.filter(slug=match.kwargs["slug"]).first()
    if match and "game_id" in match.kwargs:
        return Campaign.objects.filter(engagements__game=match.kwargs["game_id"]).first()
    return None
