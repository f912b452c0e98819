"""C7: what players may arrange about a game before it is fought."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Engagement, Member
from campaign.roles import as_member
from campaign.services import deputies
from campaign.services.attendance import note_deed
from campaign.services.attention import call_for_attention
from campaign.services.engagements import members_of, party_played_by, players
from campaign.services.locking import changing
from campaign.services.notices import Kind, tell
from games import services as games
from games.errors import Stale
from rules.campaign.tables import may_hold_over
from rules.reasons import Refusal
from rules.results import Party

_NOT_YOURS = "Only a side that is fighting this game can do that."


@contextmanager
def arranging(campaign: Campaign, by: User, key: str) -> Iterator[tuple[Engagement, Party]]:
    """Locks the campaign for somebody who will fight this game, and then saves the engagement."""
    with changing(campaign):
        member, engagement = as_member(campaign, by), _waiting(campaign, key)
        party = party_played_by(engagement, member)
        if party is None:
            raise PermissionDenied(_NOT_YOURS)
        note_deed(campaign, by)
        yield engagement, party
        engagement.save()


def arrange(
    campaign: Campaign,
    by: User,
    key: str,
    kind: str,
    deputy: Member | None = None,
    *,
    command: int = deputies.WHOLE_ARMY,
    party: Party | None = None,
) -> None:
    """`party` is for a volunteer, who may have a choice of two."""
    with changing(campaign):
        member, engagement = as_member(campaign, by), _waiting(campaign, key)
        note_deed(campaign, by)
        if kind == "volunteer":
            deputies.volunteer(engagement, member, party)
        elif kind == "dismiss" and deputy == member:
            deputies.dismiss(engagement, party_played_by(engagement, member), member)
        elif own := engagement.party_of(member.side_key):
            _for_party(engagement, own, kind, deputy, command)
        else:
            raise PermissionDenied(_NOT_YOURS)


def leave_to_computer(campaign: Campaign, by: User, key: str, *, epoch: int) -> None:
    """It is played at once if the opponent has asked too, or if nobody holds that side."""
    with changing(campaign):
        engagement = next((each for each in campaign.engagements.open() if each.key == key), None)
        if engagement is None or epoch != campaign.epoch:
            raise Stale("That game is no longer waiting to be fought.")
        note_deed(campaign, by)
        games.ask_for_computer(engagement.table, games.Person(by))
        call_for_attention(campaign)


def _waiting(campaign: Campaign, key: str) -> Engagement:
    engagement = campaign.engagements.open().filter(key=key).first()
    if engagement is None or not engagement.table.is_open:
        raise Stale("That game is not waiting to be fought.")
    return engagement


def _for_party(
    engagement: Engagement, party: Party, kind: str, deputy: Member | None, command: int
) -> None:
    match kind, deputy:
        case "hold-over", _:
            _ask_to_hold_over(engagement, party)
        case "object", _:
            _object(engagement, party)
        case "deputy", Member():
            deputies.appoint(engagement, party, deputy, command)
        case "dismiss", Member():
            deputies.dismiss(engagement, party, deputy)
        case "offer-command", _:
            deputies.offer(engagement, party, command)
        case "withdraw-command", _:
            deputies.withdraw_offer(engagement, party, command)
        case _:
            raise Refusal("Say what to arrange, and name a deputy.", field="member")


def _object(engagement: Engagement, party: Party) -> None:
    """The opponent was told that the computer would play it, and may be counting on that."""
    if engagement.computer_at:
        engagement.computer_at = None
        engagement.save()
        campaign = engagement.campaign
        opponents = players(engagement, party.enemy, members_of(campaign))
        text = f"{engagement.table.names[party]} asked to play the {engagement} at the table."
        tell(campaign, opponents, Kind.GAME, text, path=engagement.get_absolute_url())


def _ask_to_hold_over(engagement: Engagement, party: Party) -> None:
    """The game waits a turn once both parties have asked. The computer always agrees."""
    campaign = engagement.campaign
    state = store.load(campaign)
    if not may_hold_over(state, state.engagements[engagement.key]):
        raise Refusal("A game can be held over only once, and not past the last turn.", "C7")
    if engagement.held_over or engagement.hold_asked_by == party:
        return
    opponents = players(engagement, party.enemy, members_of(campaign))
    engagement.held_over = bool(engagement.hold_asked_by) or not opponents
    engagement.hold_asked_by, engagement.computer_at = party, None
    engagement.save()
    verb = "agreed" if engagement.held_over else "asked"
    text = f"{engagement.table.names[party]} {verb} to hold the {engagement} over a turn."
    tell(campaign, opponents, Kind.GAME, text, path=engagement.get_absolute_url())
    call_for_attention(campaign)
