"""What every page may need to know about the site."""

from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from campaign import demo
from campaign.pages.accounts.adapter import sign_in_url
from campaign.services.inbox import unread_count


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "sends_email": settings.SENDS_EMAIL,
        "unread_notices": cache(lambda: unread_count(request.user)),  # counted only if shown
        "sign_in_url": lambda: sign_in_url(request),
        "demo_roles": demo.ROLES if demo.open_to(request) else {},
    }
