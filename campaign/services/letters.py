"""Sending letters, and who may read them."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Campaign, Letter, Side
from campaign.models.letters import LONGEST_LETTER
from campaign.roles import Roles, roles_in
from campaign.services.attendance import note_deed
from campaign.services.locking import changing, check_unfinished
from campaign.services.notices import Kind, tell
from rules.reasons import Refusal

MOST_LETTERS_A_DAY = 60


def letters_for(roles: Roles) -> QuerySet[Letter]:
    """Newest first. C16: those between sides open to the members at the end."""
    letters = roles.campaign.letters.select_related("sender", "recipient", "author")
    if roles.is_umpire:
        return letters
    readable = Q(sender=roles.side) | Q(recipient=roles.side) if roles.side else Q(pk=None)
    if roles.sees_everything:
        readable |= Q(sender__isnull=False, recipient__isnull=False)
    return letters.filter(readable)


def addressees(roles: Roles) -> list[Side | None]:
    """The other sides that people hold, and None for the umpire if there is one."""
    campaign = roles.campaign
    if campaign.finished or not (roles.side or roles.is_umpire):
        return []
    held = campaign.sides.filter(holders__isnull=False).distinct()
    others: list[Side | None] = [side for side in held if side != roles.side]
    has_umpire = roles.side and campaign.members.filter(umpire=True).exists()
    return [*others, None] if has_umpire else others


def send_letter(campaign: Campaign, by: User, to: str | None, text: str) -> Letter:
    """`to` is a side's key, or None for the umpire."""
    with changing(campaign):
        roles = roles_in(campaign, by)
        if not (roles.side or roles.is_umpire):
            raise PermissionDenied("Only a side or an umpire can send a letter.")
        check_unfinished(campaign)
        readers = {side.key if side else None: side for side in addressees(roles)}
        if to not in readers:
            raise Refusal("Write to another side that somebody holds, or an umpire.", field="to")
        now = timezone.now()
        recent = campaign.letters.filter(sender=roles.side, at__gt=now - timedelta(days=1))
        if recent.count() >= MOST_LETTERS_A_DAY:
            raise Refusal(f"A side may send {MOST_LETTERS_A_DAY} letters in a day.", field="text")
        letter = campaign.letters.create(
            sender=roles.side,
            recipient=readers[to],
            author=by,
            turn=campaign.turn,
            text=_tidied(text),
            at=now,
        )
        _tell_of(letter)
        note_deed(campaign, by)
        return letter


def _tidied(text: str) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not text:
        raise Refusal("The letter is empty.", field="text")
    if len(text) > LONGEST_LETTER:
        raise Refusal(f"A letter holds {LONGEST_LETTER:,} characters at most.", field="text")
    if "\0" in text:
        raise Refusal("A letter cannot hold a null character.", field="text")
    return text


def _tell_of(letter: Letter) -> None:
    """A notice may go by email or to a lock screen, so it never quotes the letter."""
    campaign = letter.campaign
    readers = Q(side=letter.recipient) if letter.recipient else Q(umpire=True)
    tell(
        campaign,
        campaign.members.filter(readers),
        Kind.LETTER,
        f"A letter has come from {letter.sender or 'the umpire'}.",
        path=reverse("campaign:letters", args=[campaign.slug]),
    )
