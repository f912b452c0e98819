"""What every page may need to know about the site."""

from functools import cache
from typing import Any

from django.http import HttpRequest
from django.templatetags.static import static

from campaign import demo
from campaign.configuration.models import Site
from campaign.pages.accounts.adapter import sign_in_url
from campaign.services.inbox import unread_count
from games.links import link


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "club_name": lambda: Site.current().name,
        "preview_picture": lambda: link(static("site/icon-512.png")),
        "sends_email": lambda: Site.current().sends_email,
        "unread_notices": cache(lambda: unread_count(request.user)),  # counted only if shown
        "sign_in_url": lambda: sign_in_url(request),
        "demo_roles": demo.ROLES if demo.open_to(request) else {},
    }
