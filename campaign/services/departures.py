"""Leaving a campaign, or the club. The history stays."""

from django.db import transaction

from campaign.accounts.models import User
from campaign.models import Campaign, Member
from campaign.roles import as_organiser
from campaign.services import deputies
from campaign.services.engagements import reseat
from campaign.services.inbox import forget
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce
from campaign.services.seats import current, seat
from rules.reasons import Refusal


def remove_member(campaign: Campaign, by: User, member: Member) -> None:
    """Members may leave, and organisers may remove them. The last member needs no heir."""
    with changing(campaign):
        if member.user_id != by.pk:
            as_organiser(campaign, by)
        member = current(campaign, member)
        others = campaign.members.exclude(pk=member.pk)
        if member.organiser and others.exists() and not others.filter(organiser=True).exists():
            raise Refusal("Make somebody else an organiser first: press Change beside their name.")
        _remove(member)


def _remove(member: Member) -> None:
    campaign = member.campaign
    seat(member, None)
    deputies.release(member)
    member.delete()
    announce(campaign, Kind.SEATS, "has left the campaign.", person=member.user)
    reseat(campaign)


@transaction.atomic
def delete_account(user: User) -> None:
    """Erases who the account was. The row stays, so that games and seats keep their history."""
    operators = User.objects.filter(is_superuser=True)
    if user.is_superuser and operators.count() == 1:
        raise Refusal("You run this site. Make somebody else a superuser in the admin site first.")
    # First, so that no notice of their leaving carries the name.
    _anonymise(user)
    for campaign in Campaign.objects.filter(members__user=user).order_by("pk"):
        with changing(campaign):
            _remove(campaign.members.get(user=user))
            _find_an_organiser(campaign)
    forget(user)


def _anonymise(user: User) -> None:
    # A space is not allowed in a chosen username, so this can clash with none.
    user.username, user.name = f"former member {user.pk}", "A former member"
    user.email = user.first_name = user.last_name = user.time_zone = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
    user.emailaddress_set.all().delete()
    user.auth_token_set.all().delete()


def _find_an_organiser(campaign: Campaign) -> None:
    """A campaign must not be left with nobody to run it: the longest-standing member does."""
    heir = campaign.members.order_by("-organiser", "pk").first()
    if heir and not heir.organiser:
        heir.organiser = True
        heir.save()
        announce(campaign, Kind.SEATS, "is now the organiser.", person=heir.user)
