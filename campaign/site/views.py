from django.contrib.auth import login
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign import demo
from campaign.accounts.models import User
from campaign.models import Campaign
from campaign.services import sweep


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        checks = {"database": True, "sweep": sweep.is_alive()}
    except Error:
        checks = {"database": False, "sweep": False}
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


@require_POST
def demo_sign_in(request: HttpRequest) -> HttpResponse:
    username = request.POST.get("username")
    if not demo.open_to(request) or username not in demo.ROLES:
        raise Http404
    login(request, get_object_or_404(User, username=username))
    return redirect(Campaign.objects.filter(slug=demo.SLUG).first() or "home")
