"""Web Push (RFC 8030, 8291 and 8292). A lock screen is no place for secrets, so none is sent."""

import json
import re
from fnmatch import fnmatchcase
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from campaign.configuration.models import Site
from campaign.delivery.failures import Busy, Down, Gone, Rejected
from campaign.delivery.lines import one_line
from campaign.delivery.webhooks import TIMEOUT_SECONDS, wait_asked
from campaign.models import Device, Notice
from games.links import link
from rules.reasons import Refusal

KEPT_SECONDS = 24 * 3600  # by the push service, for a phone that is off

# Only plain addresses pass, so no other parser can find a different host in one.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+(?::[0-9]{1,5})?)/[!-~]{1,900}")
_IN_BRIEF = {
    Notice.Kind.TURN: "There is news of the turn.",
    Notice.Kind.REMINDER: "A deadline is near, and it is waiting for you.",
    Notice.Kind.GAME: "You have a game to fight or arrange.",
    Notice.Kind.RESULT: "There is news of a result.",
    Notice.Kind.LETTER: "A letter has come.",
}


def _key() -> ec.EllipticCurvePrivateKey:
    """It follows from the secret key, so a restored site can push to the same phones."""
    digest = salted_hmac("web push", "", algorithm="sha256").digest()
    return ec.derive_private_key(int.from_bytes(digest[:31]) + 1, ec.SECP256R1())


def public_key() -> str:
    point = _key().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def check_device(device: Device) -> None:
    parts = _ENDPOINT.fullmatch(device.endpoint)
    hosts = (each.strip().lower().rstrip("/") for each in settings.PUSH_HOSTS)
    origins = (host if "://" in host else f"https://{host}" for host in hosts if host)
    if not (parts and any(fnmatchcase(parts[1], origin) for origin in origins)):
        raise Refusal("This browser’s push service is not one that the site may send to.")
    try:
        point, secret = map(urlsafe_base64_decode, (device.p256dh, device.auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
        if (len(point), len(secret)) != (65, 16) or len(device.p256dh + device.auth) > 112:
            raise ValueError
    except ValueError:
        raise Refusal("This browser’s keys for push notices cannot be read.") from None


def send(device: Device, notice: Notice) -> None:
    """Raises `Undelivered`."""
    # These take a fifth of a second to load, and many sites never push.
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    try:
        check_device(device)  # again, for the operator's list may have changed
    except Refusal as refusal:
        raise Gone(str(refusal)) from refusal
    keys = {"p256dh": device.p256dh, "auth": device.auth}
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": device.endpoint, "keys": keys},
                _message(device, notice),
                vapid_private_key=Vapid(_key()),
                vapid_claims={"sub": _contact()},
                timeout=TIMEOUT_SECONDS,
                ttl=KEPT_SECONDS,
                requests_session=session,
            )
        except requests.TooManyRedirects as error:
            raise Gone("The push service sent a redirect, which is never followed.") from error
        except requests.RequestException as error:
            raise Down("The push service cannot be reached.") from error
        except WebPushException as error:
            reply = error.response
            if reply is None:
                raise Rejected("The notice could not be encrypted.") from error
            _judge(reply.status_code, reply.headers.get("Retry-After"))


def _message(device: Device, notice: Notice) -> str:
    brief = _IN_BRIEF.get(Notice.Kind(notice.kind), "You have a new notice.")
    body = one_line(notice.worded_for(device.user), 300) if notice.public else brief
    message = {"title": one_line(notice.campaign, 100), "body": body, "path": notice.path}
    return json.dumps(message, ensure_ascii=False)


def _contact() -> str:
    """Apple refuses one that nobody could reach, such as an address at localhost."""
    here = urlsplit(link(""))
    if here.scheme == "https" and "." in (here.hostname or ""):
        return f"https://{here.hostname}"
    return f"mailto:{Site.current().sender_address}"


def _judge(status: int, retry_after: str | None) -> None:
    answered = f"The push service answered {status}."
    if status in (404, 410):
        raise Gone(answered)
    if status == 429:
        raise Busy(answered, wait_asked(retry_after))
    if status >= 500:
        raise Down(answered)
    if status >= 300:
        raise Rejected(answered)
