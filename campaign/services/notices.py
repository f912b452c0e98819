"""Telling members what has happened, in the same transaction as the thing itself."""

from collections.abc import Iterable

from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Campaign, Member, Notice, Recipient

Kind = Notice.Kind


def announce(
    campaign: Campaign, kind: Kind, text: str, *, person: User | None = None, path: str = ""
) -> None:
    """A public fact, for every member. With a `person`, the text follows their name."""
    _post(campaign, campaign.members.all(), path, kind=kind, text=text, person=person, public=True)


def tell(
    campaign: Campaign, members: Iterable[Member], kind: Kind, text: str, *, path: str = ""
) -> None:
    """Something for these members alone."""
    if members := list(members):
        _post(campaign, members, path, kind=kind, text=text)


def _post(campaign: Campaign, members: Iterable[Member], path: str, **fields: object) -> None:
    notice = campaign.notices.create(
        turn=campaign.turn, path=path or campaign.get_absolute_url(), at=timezone.now(), **fields
    )
    users = {member.user_id for member in members}
    Recipient.objects.bulk_create(Recipient(notice=notice, user_id=user) for user in sorted(users))
