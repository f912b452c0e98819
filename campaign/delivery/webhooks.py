"""Posting a public notice to Discord or Slack, at an address that the operator allows."""

import re
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from html import escape
from importlib.metadata import version
from typing import Any
from urllib.parse import parse_qsl, urlencode

import urllib3
from django.conf import settings
from django.utils.encoding import iri_to_uri

from campaign.delivery.failures import Busy, Down, Gone, Rejected
from campaign.delivery.lines import one_line
from campaign.models import Notice
from games.links import link
from rules.reasons import Refusal

TIMEOUT_SECONDS = 10
# Slack takes a message a second, and Discord thirty a minute.
PACE = timedelta(seconds=2)
USUAL_WAIT = timedelta(minutes=1)
LONGEST_WAIT = timedelta(days=1)
# Even if every character needs escaping, this stays within Discord's 2,000.
_LONGEST_TEXT = 700
_NO_PREVIEWS = 1 << 2  # Discord's SUPPRESS_EMBEDS flag
# With no version Discord uses its sixth, in which Retry-After is in milliseconds.
_DISCORD_API = "/api/v10"
_NEEDS_A_THREAD = re.compile(rb'"code":\s*220001\b')


class Service(StrEnum):
    DISCORD = "Discord"
    SLACK = "Slack"


_ADDRESS = re.compile(r"(https?://[a-z0-9.:-]+)(/\S*?)/?", re.ASCII | re.IGNORECASE)
# Discord's test builds give out their own host names for the same webhooks.
_TEST_BUILD = re.compile(r"(?<=^https://)(ptb|canary)\.(?=discord(app)?\.com$)")
_PATHS = {
    Service.DISCORD: re.compile(
        r"/api(/v\d+)?/webhooks/\d+/[\w-]+(\?((thread_id=\d+|wait=\w+)(&|$))+)?", re.ASCII
    ),
    Service.SLACK: re.compile(r"/(services|hooks)(/[\w-]+)+", re.ASCII),
}


def allowed_origins() -> list[str]:
    hosts = (each.strip().lower().rstrip("/") for each in settings.CHANNEL_HOSTS)
    return [host if "://" in host else f"https://{host}" for host in hosts if host]


@dataclass(frozen=True)
class Webhook:
    service: Service
    url: str

    @classmethod
    def at(cls, address: str) -> "Webhook":
        """Only plain addresses pass, so no other parser can find a different host in one."""
        parts = _ADDRESS.fullmatch(address.strip())
        if parts is None:
            raise Refusal("Paste the whole webhook address, from https:// on.", field="url")
        origin, path = parts[1].lower(), parts[2]
        if origin not in allowed_origins():
            origin = _TEST_BUILD.sub("", origin)
        if origin not in allowed_origins():
            raise Refusal(f"Whoever runs this site has not allowed posts to {origin}.", field="url")
        for service, shape in _PATHS.items():
            if shape.fullmatch(path):
                return cls(service, origin + path)
        raise Refusal(
            "That is not a webhook’s address. Discord’s has /api/webhooks/ in it and ends with "
            "a long key. Slack’s has /services/.",
            field="url",
        )

    @property
    def endpoint(self) -> str:
        if self.service is not Service.DISCORD:
            return self.url
        address, _, query = self.url.partition("?")
        address = re.sub(r"/api(/v\d+)?(?=/webhooks/)", _DISCORD_API, address, count=1)
        # Unless it is asked to wait, Discord reports success for a post that it does not keep.
        return f"{address}?{urlencode(dict(parse_qsl(query), wait='true'))}"

    @property
    def user_agent(self) -> str:
        """Discord may block any other form."""
        name = "DiscordBot" if self.service is Service.DISCORD else "Praetorium"
        return f"{name} ({iri_to_uri(link(''))}, {version('praetorium')})"


def post(url: str, notice: Notice) -> timedelta:
    """Returns how long to leave the channel alone afterwards. Raises `Undelivered`."""
    if not notice.public:
        raise Rejected("A notice that is not public was kept from the channel.")
    try:
        webhook = Webhook.at(url)  # again, for the operator's list may have changed
    except Refusal as refusal:
        raise Gone(str(refusal)) from refusal
    try:
        with urllib3.PoolManager(retries=False, timeout=TIMEOUT_SECONDS) as pool:
            reply = pool.request(
                "POST",
                webhook.endpoint,
                json=_message(webhook.service, notice),
                headers={"User-Agent": webhook.user_agent},
                redirect=False,
                preload_content=False,
            )
            reason = reply.read(1000) if reply.status == 400 else b""
            reply.close()
    except urllib3.exceptions.HTTPError as error:
        raise Down(f"{webhook.service} cannot be reached, or does not answer.") from error
    if _NEEDS_A_THREAD.search(reason):
        raise Gone(
            "That is a forum channel, where Discord posts only in a thread. Start one there, and "
            "give the address again with ?thread_id= and the number that ends the thread’s link."
        )
    return _judge(webhook.service, reply)


def _message(service: Service, notice: Notice) -> dict[str, Any]:
    # A zero-width space after the sign disarms a mention even where the flags are ignored.
    title, text = (
        each.replace("@", "@\u200b")
        for each in (one_line(notice.campaign), one_line(notice, _LONGEST_TEXT))
    )
    if service is Service.SLACK:
        return {
            "text": escape(f"{title}: {text}\n{link(notice.path)}", quote=False),
            "mrkdwn": False,
            "link_names": False,
            "unfurl_links": False,
            "unfurl_media": False,
        }
    title, text = (re.sub(r"[\\*_~`|<>\[\]]", r"\\\g<0>", each) for each in (title, text))
    return {
        "content": f"**{title}**: {text}\n{link(notice.path)}",
        "allowed_mentions": {"parse": []},
        "flags": _NO_PREVIEWS,
    }


def _judge(service: Service, reply: urllib3.BaseHTTPResponse) -> timedelta:
    status, headers = reply.status, reply.headers
    answered = f"{service} answered {status}"
    if 200 <= status < 300:
        spent = headers.get("X-RateLimit-Remaining") == "0"
        return wait_asked(headers.get("X-RateLimit-Reset-After")) if spent else PACE
    if status == 429 or (status == 503 and "Retry-After" in headers):
        raise Busy(
            f"{answered}, and asks this site to wait.", wait_asked(headers.get("Retry-After"))
        )
    if 300 <= status < 400:
        raise Gone(f"{answered}, a redirect, which is never followed. Check the address.")
    if status in (401, 403, 404, 405, 410):
        raise Gone(f"{answered}: the webhook or its channel is gone, or the address is wrong.")
    if status == 408 or status >= 500:
        raise Down(f"{answered}, a fault at its end.")
    raise Rejected(f"{answered}, and that post was dropped.")


def wait_asked(header: str | None) -> timedelta:
    """The header holds seconds, which Discord gives with a fraction, or else a date."""
    if header is None:
        return USUAL_WAIT
    try:
        in_seconds = re.fullmatch(r"[0-9]+(\.[0-9]+)?", header)
        seconds = float(header) if in_seconds else urllib3.Retry().parse_retry_after(header)
    except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        return USUAL_WAIT
    return max(PACE, timedelta(seconds=min(seconds, LONGEST_WAIT.total_seconds())))
