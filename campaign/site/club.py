"""Gives each request the club's own settings: its addresses and its time zone."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.utils.deprecation import MiddlewareMixin

from campaign.accounts.time_zones import show_times_in
from campaign.configuration.models import Site


def _site() -> Site:
    """With the database away, /healthz and the error pages must still be reached."""
    with suppress(Error):
        return Site.current()
    return Site()


class AddressMiddleware(MiddlewareMixin):
    """Answers to the addresses on the Site page, as the settings do to PRAETORIUM_URL."""

    def process_request(self, request: HttpRequest) -> None:
        host = request.headers.get("Host", "").lower()
        for address in _site().known_addresses:
            if urlsplit(address).netloc != host:
                continue
            if (name := split_domain_port(host)[0]) not in settings.ALLOWED_HOSTS:
                settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, name]
            # Behind a proxy that is not trusted to say so, the browser says that it used HTTPS.
            if request.headers.get("Origin") == address == f"https://{host}":
                request.META["wsgi.url_scheme"] = "https"

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        show_times_in(request, otherwise=_site().time_zone)
