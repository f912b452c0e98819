"""A person's inbox, their choices and their calendar."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from campaign.accounts.requests import SignedInRequest
from campaign.delivery import calendars, mail, push
from campaign.models import Postroom, Preferences
from campaign.pages.notices.forms import PreferencesForm
from campaign.services import deeds
from campaign.services import inbox as inboxes

NOTICES_A_PAGE = 30


@login_required
@never_cache
def inbox(request: SignedInRequest) -> HttpResponse:
    user = request.user
    if request.method == "POST":
        inboxes.mark_read(user)
        return redirect("notices:inbox")
    page = Paginator(inboxes.notices_for(user), NOTICES_A_PAGE).get_page(request.GET.get("page"))
    shown = list(page)
    inboxes.mark_read(user, shown)
    entries = [(each.notice, each.notice.worded_for(user), each.read) for each in shown]
    joined = set(user.memberships.values_list("campaign", flat=True))
    context: dict[str, object] = {"page": page, "entries": entries, "joined": joined}
    if not joined:  # a notice needs a campaign, so these have had none of them
        context["deeds"] = deeds.log_for(user)[:NOTICES_A_PAGE]
    return render(request, "campaign/pages/notices/inbox.html", context)


@login_required
@never_cache
def preferences(request: SignedInRequest) -> HttpResponse:
    user = request.user
    chosen = inboxes.preferences_of(user)
    form = PreferencesForm(user, chosen, request.POST or None)
    if form.is_valid():
        inboxes.choose(user, form.ways, form.cleaned_data["time_zone"])
        messages.success(request, "Saved.")
        return redirect("notices:preferences")
    context: dict[str, object] = {
        "form": form,
        "preferences": chosen,
        "postroom": Postroom.objects.first(),
    }
    context |= {"push_key": push.public_key(), "devices": list(user.devices.all())}
    return render(request, "campaign/pages/notices/preferences.html", context)


@login_required
@require_POST
def subscription(request: SignedInRequest) -> HttpResponse:
    inboxes.subscribe(request.user, "resume" in request.POST)
    return redirect("notices:preferences")


@login_required
@require_POST
def devices(request: SignedInRequest) -> HttpResponse:
    if "stop" in request.POST:
        inboxes.forget_devices(request.user)
    else:
        subscription = (request.POST.get(it, "") for it in ("endpoint", "p256dh", "auth"))
        inboxes.add_device(request.user, *subscription)
        messages.success(request, "This device will get push notices.")
    return redirect("notices:preferences")


@csrf_exempt  # a mail program posts here itself (RFC 8058), and the signed address is the proof
@never_cache
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, since mail filters open every link."""
    user = mail.subscriber(token)
    if user is None:
        raise Http404
    if request.method == "POST":
        inboxes.subscribe(user, False)
    stopped = inboxes.preferences_of(user).unsubscribed
    return render(request, "campaign/pages/notices/unsubscribe.html", {"stopped": stopped})


@login_required
@require_POST
def change_calendar(request: SignedInRequest) -> HttpResponse:
    if "revoke" in request.POST:
        inboxes.revoke_calendar(request.user)
        messages.success(request, "That calendar address no longer works.")
        return redirect("notices:preferences")
    inboxes.renew_calendar(request.user)
    return redirect(f"{reverse('notices:preferences')}#calendar")


@require_safe
@never_cache
def calendar(request: HttpRequest, token: str) -> HttpResponse:
    owner = get_object_or_404(Preferences, calendar_token=token, user__is_active=True).user
    return HttpResponse(calendars.feed(owner), content_type="text/calendar; charset=utf-8")
