"""The settings that whoever runs the site changes on its Site page."""

from typing import Any

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.configuration.models import Deed, Site
from campaign.delivery import mail
from campaign.delivery.failures import Undelivered
from campaign.models import Delivery, Postroom
from campaign.services.deeds import as_operator, disclose
from rules.reasons import Refusal

_SALT = "site.address"


def describe(by: User, *, name: str, time_zone: str, open_signup: bool) -> None:
    as_operator(by)
    Site.change(name=name, time_zone=time_zone, open_signup=open_signup)


@transaction.atomic
def propose_address(by: User, address: str, *, reached_by: str = "") -> None:
    """It waits until the site is reached by it. A blank goes back to the address that is served."""
    as_operator(by)
    if settings.PUBLIC_URL:
        raise Refusal("The address is set by PRAETORIUM_URL, in the site’s environment.")
    if address in ("", reached_by, Site.stored().address):
        _adopt(by, address)
    else:
        Site.change(proposed_address=address)


def proof_of_address(by: User, address: str) -> str:
    """The link stands in for signing in, since a browser keeps no cookie for a new address."""
    return address + reverse("site:reached", args=[signing.dumps([by.pk, address], salt=_SALT)])


@transaction.atomic
def confirm_address(token: str, host: str) -> bool:
    """False for a link that was never made, or whose address is no longer wanted."""
    try:
        operator, address = signing.loads(token, salt=_SALT)
    except signing.BadSignature:
        return False
    site = Site.stored()
    by = User.objects.filter(pk=operator, is_superuser=True, is_active=True).first()
    if by is None or address not in (site.proposed_address, site.address):
        return False
    if address.partition("://")[2] != host.lower():
        raise Refusal(
            f"This arrived addressed to {host}, so the site’s address has not changed. If a proxy "
            "stands in front of the site, have it pass on the Host header."
        )
    if address != site.address:
        _adopt(by, address)
    return True


def _adopt(by: User, address: str) -> None:
    site = Site.stored()
    former = sorted({*site.former_addresses, site.address} - {"", address})
    Site.change(address=address, proposed_address="", former_addresses=former)
    if address != site.address:
        disclose(Deed.Kind.ADDRESS, by, detail=address or settings.SITE_URL)


def set_up_mail(by: User, test_to: str, **changes: Any) -> None:
    """Nothing changes unless the server takes a test message, so a slip stops nobody's email."""
    as_operator(by)
    was, tried = Site.stored(), Site.stored()
    vars(tried).update(changes)
    try:
        mail.send_test(tried, test_to)
    except Undelivered as failure:
        raise Refusal(f"The test was not sent, and nothing was changed. {failure}") from failure
    with transaction.atomic():
        Site.change(**changes)
        # What was held up by the old settings need wait no longer.
        now = timezone.now()
        Postroom.objects.update(waits_until=now, failures=0, error="")
        Delivery.objects.filter(channel=None, device=None, due_at__gt=now).update(due_at=now)
        if _way_out(tried) != _way_out(was):
            disclose(Deed.Kind.MAIL, by, detail=_way_out(tried))


def _way_out(site: Site) -> str:
    """The sender is part of it, since an email that bounces goes back there whole."""
    host = settings.EMAIL_HOST if settings.SENDS_EMAIL else f"{site.mail_host}:{site.mail_port}"
    return f"{host}, as {site.sender_address}"


@transaction.atomic
def stop_mail(by: User) -> None:
    as_operator(by)
    if Site.stored().mail_host:
        Site.change(mail_host="", mail_login="", mail_password="", mail_sender="")
        disclose(Deed.Kind.NO_MAIL, by)
