"""What every page may need to know about the site."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest

from campaign import demo


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "sends_email": settings.SENDS_EMAIL,
        "demo_roles": demo.ROLES if demo.open_to(request) else {},
    }
