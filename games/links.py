"""Every whole address that the site gives out, on a page or in an email, is made here."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.module_loading import import_string

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in _LOOPBACK


def link(path: str, request: HttpRequest | None = None) -> str:
    """At the address chosen for the site. With none chosen, at one that another phone can reach.

    Pass `request` only for a link that goes back to whoever asked, never for one that is sent.
    """
    if chosen := import_string(settings.CHOSEN_ADDRESS)():
        return f"{chosen}{path}"
    served = f"{settings.SITE_URL}{path}"
    here = request.build_absolute_uri(path) if request else served
    return served if is_local(here) and not is_local(served) else here
