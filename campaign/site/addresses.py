"""The addresses that an operator types: the site's own, and those of the servers that it uses.

A refusal never quotes one, since it may hold a password.
"""

import re
import socket
from email.utils import parseaddr
from typing import Any
from urllib.parse import quote, urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from rules.reasons import Refusal

# The password runs to the last @ before any options, or before a second address.
_LOGIN = re.compile(r"^([\w+]+://)([^:/]*:(?:(?!\?\w+=|://).)*)@")
# What mDNS and home routers put after a machine's name. None can be had on the internet.
_LAN_ENDINGS = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain")
_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}
_STARTTLS_PORTS = (25, 587, 2525)


def with_login_escaped(url: str) -> str:
    """So that a password can be typed as it is, with its # or / or @. Escapes in it still work."""
    return _LOGIN.sub(lambda parts: f"{parts[1]}{quote(parts[2], safe='%:')}@", url.strip())


def public_url(typed: str) -> str:
    url = typed.strip().rstrip("/")
    if url and not re.fullmatch(r"https?://[^/\s]\S*", url):
        raise Refusal("PRAETORIUM_URL must be a whole address, such as http://club.local:8000.")
    return url


def machine_names() -> list[str]:
    """What other machines on the same network may call this one."""
    name = socket.gethostname().lower()
    return [name, *(name.partition(".")[0] + ending for ending in _LAN_ENDINGS)]


def sender(typed: str) -> str:
    if typed and "@" not in parseaddr(typed)[1]:
        raise Refusal("EMAIL_FROM must hold an address, such as Our Club <club@mail.example>.")
    return typed


def mail_settings(typed: str) -> dict[str, Any]:
    """Django's settings for the mail server at an address, which is empty if there is none."""
    url = with_login_escaped(typed) or "dummymail://"
    unreadable = Refusal(
        "EMAIL_URL cannot be read. Write it as smtp+tls://user:password@mail.example:587."
    )
    try:
        server: dict[str, Any] = environ.Env.email_url_config(url)
    except (ValueError, ImproperlyConfigured):
        raise unreadable from None
    scheme = urlsplit(url).scheme
    if scheme not in _MAIL_PORTS:
        return server
    if not server["EMAIL_HOST"]:
        raise unreadable
    port = server["EMAIL_PORT"] = server["EMAIL_PORT"] or _MAIL_PORTS[scheme]
    # RFC 8314: on 465, TLS starts with the first byte. Providers say "SMTPS" of both ways.
    if port == 465 or (scheme == "smtps" and port not in _STARTTLS_PORTS):
        server |= {"EMAIL_USE_SSL": True, "EMAIL_USE_TLS": False}
    return server
