"""The demo: a campaign under way, and an account for each role that signs in with one click."""

from ipaddress import ip_address

from django.conf import settings
from django.core.management import CommandError
from django.db import connection, transaction
from django.http import HttpRequest
from django.http.request import split_domain_port

from campaign.accounts.models import User
from campaign.models import Campaign
from campaign.scenarios.files import shipped
from campaign.services import campaigns, inbox, invitations, seats

SLUG = "gaul-52"
ROLES = {
    "caesar": "Caesar",
    "vercingetorix": "Vercingetorix",
    "organiser": "The organiser",
    "umpire": "The umpire",
}
_SIDES = {"caesar": "rome", "vercingetorix": "gauls"}


def claim_folder() -> None:
    """Refuses a real site, whose secrets the one-click accounts would sit beside."""
    marker = settings.HOME / "demo"
    if User._meta.db_table in connection.introspection.table_names():
        people = User.objects.filter(is_superuser=True) if marker.exists() else User.objects.all()
        if people.exists():
            raise CommandError(
                f"{settings.HOME} holds a real site. Run the demo with another PRAETORIUM_HOME."
            )
    marker.touch()


@transaction.atomic
def set_up() -> None:
    if Campaign.objects.filter(slug=SLUG).exists():
        return
    people = {
        username: User.objects.filter(username=username).first()
        or User.objects.create_user(username, name=name)
        for username, name in ROLES.items()
    }
    organiser = people.pop("organiser")
    campaign = campaigns.create_campaign(organiser, shipped(SLUG), slug=SLUG)
    for username, user in people.items():
        side = campaign.sides.filter(key=_SIDES.get(username, "")).first()
        member = invitations.add_member(campaign, organiser, user)
        seats.set_roles(campaign, organiser, member, side=side, umpire=not side, organiser=False)
    inbox.mark_read(organiser)
    campaigns.start(campaign, organiser)


def open_to(request: HttpRequest) -> bool:
    """The host is checked too, since a proxy on this machine makes everybody look local."""
    if not settings.DEMO:
        return False
    host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
    return all(map(_is_loopback, (request.META.get("REMOTE_ADDR", ""), host.strip("[]"))))


def _is_loopback(name: str) -> bool:
    try:
        return name == "localhost" or ip_address(name).is_loopback
    except ValueError:
        return False
