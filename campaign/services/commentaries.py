"""Writing in the chronicle, and who may read what has been written."""

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.db.models.functions import Length
from django.utils import timezone

from campaign.accounts.models import User
from campaign.models import Campaign, Commentary
from campaign.roles import Roles, as_member, roles_in
from campaign.services.attendance import note_deed
from campaign.services.locking import changing
from games.errors import Stale
from games.files.pictures import PHOTOGRAPH_SIDE, clean_picture
from rules.reasons import Refusal

LONGEST_ACCOUNT = 10_000
# Each member's own, for a limit shared by all would let a rival count the sealed ones.
MOST_ACCOUNTS = 200
MOST_PHOTOGRAPHS = 60


def readable(roles: Roles) -> QuerySet[Commentary]:
    """Each has `photograph_size`, and its photograph is not loaded until it is asked for."""
    accounts = roles.campaign.commentaries.select_related("side", "user").defer("photograph")
    accounts = accounts.annotate(photograph_size=Length("photograph"))
    if roles.sees_everything:
        return accounts
    return accounts.filter(Q(sealed=False) | Q(side=roles.side) if roles.side else Q(sealed=False))


def may_seal(roles: Roles) -> bool:
    return bool(roles.side or roles.is_umpire) and not roles.campaign.finished


def write(
    campaign: Campaign,
    by: User,
    turn: int,
    text: str,
    *,
    photograph: bytes | None = None,
    sealed: bool = False,
    revising: int | None = None,
) -> Commentary:
    """`revising` names one of the writer's own. With no photograph, it keeps its old one."""
    as_member(campaign, by)
    # Redrawing a photograph is slow, so it is done before the lock is taken.
    picture = None if photograph is None else clean_picture(photograph, PHOTOGRAPH_SIDE)
    with changing(campaign):
        roles = Roles(campaign, by, as_member(campaign, by))
        account = _begun(roles) if revising is None else own(roles, revising)
        if not 1 <= turn <= campaign.turn:
            raise Refusal("That turn has not begun.", field="turn")
        if sealed and not may_seal(roles):
            raise Refusal("Only a side or an umpire can seal an account, and not after the end.")
        note_deed(campaign, by)
        account.turn, account.text = turn, _tidied(text)
        if may_seal(roles):
            account.sealed = sealed
        if sealed:
            account.side = roles.side
        if picture:
            _check_room_for_photograph(roles, account)
            account.photograph = picture.data
        if not (account.text or account.photograph):
            raise Refusal("Write something, or choose a photograph.", field="text")
        account.save()
        return account


def own(roles: Roles, number: int) -> Commentary:
    account = readable(roles).filter(pk=number).first()
    if account is None:
        raise Stale("That account is no longer in the chronicle.")
    if account.user_id != roles.account.pk:
        raise PermissionDenied("You can change only your own accounts.")
    return account


def remove(campaign: Campaign, by: User, number: int) -> None:
    """Organisers and umpires can remove any that they can read."""
    with changing(campaign):
        roles = roles_in(campaign, by)
        account = readable(roles).filter(pk=number).first()
        if account and not (account.user_id == by.pk or roles.is_organiser or roles.is_umpire):
            raise PermissionDenied("You can remove only your own accounts.")
        if account:
            account.delete()


def _begun(roles: Roles) -> Commentary:
    campaign, user = roles.campaign, roles.account
    if campaign.commentaries.filter(user=user).count() >= MOST_ACCOUNTS:
        raise Refusal(f"A member can write {MOST_ACCOUNTS} accounts in a campaign.")
    return Commentary(campaign=campaign, side=roles.side, user=user, at=timezone.now())


def _tidied(text: str) -> str:
    text = text.replace("\r\n", "\n").strip()
    if len(text) > LONGEST_ACCOUNT:
        raise Refusal(f"An account holds {LONGEST_ACCOUNT:,} characters at most.", field="text")
    return text


def _check_room_for_photograph(roles: Roles, account: Commentary) -> None:
    others = roles.campaign.commentaries.filter(user=roles.account).exclude(pk=account.pk)
    if others.exclude(photograph=b"").count() >= MOST_PHOTOGRAPHS:
        raise Refusal(f"A member can add {MOST_PHOTOGRAPHS} photographs.", field="photograph")
