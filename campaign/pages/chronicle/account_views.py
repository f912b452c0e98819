"""The members' own accounts: writing one, changing it, and its photograph."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from campaign.pages.chronicle.forms import AccountForm
from campaign.pages.play.past_turns import last_reported
from campaign.pages.shared.access import campaign_page, show
from campaign.roles import Roles, as_member
from campaign.services import commentaries
from games.errors import refusals_on
from games.files.text import read_upload
from games.throttles import Notes
from games.views.visits import too_many


@campaign_page
def write(request: HttpRequest, roles: Roles, number: int | None = None) -> HttpResponse:
    campaign = roles.campaign
    as_member(campaign, roles.user)
    earlier = None if number is None else commentaries.own(roles, number)
    initial = (
        vars(earlier)
        if earlier
        else {"turn": request.GET.get("turn") or last_reported(roles.view())}
    )
    form = AccountForm(roles, request.POST or None, request.FILES or None, initial=initial)
    if form.is_valid():
        if Notes.refuses(request):
            return too_many(request)
        with refusals_on(form):
            given = dict(form.cleaned_data)
            upload = given.pop("photograph")
            picture = read_upload(upload) if upload else None
            account = commentaries.write(
                campaign, roles.account, photograph=picture, revising=number, **given
            )
            return redirect(
                f"{reverse('campaign:chronicle', args=[campaign.slug])}?all#account-{account.pk}"
            )
    context = {"form": form, "earlier": earlier}
    return show(
        request, roles, "campaign/pages/chronicle/write.html", context, 400 if form.errors else 200
    )


@require_POST
@campaign_page
def remove(request: HttpRequest, roles: Roles, number: int) -> HttpResponse:
    commentaries.remove(roles.campaign, roles.account, number)
    return redirect("campaign:chronicle", roles.campaign.slug)


@require_safe
@campaign_page
def photograph(request: HttpRequest, roles: Roles, number: int) -> HttpResponse:
    account = get_object_or_404(commentaries.readable(roles), pk=number)
    if not account.photograph:
        raise Http404
    return HttpResponse(bytes(account.photograph), "image/webp")
