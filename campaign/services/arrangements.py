"""C7: what players may arrange about a game before it is fought."""

from django.core.exceptions import PermissionDenied

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Engagement, Member
from campaign.roles import as_member
from campaign.services.attention import call_for_attention
from campaign.services.engagements import members_of, players, seat_players, uninvolved
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce, tell
from games.errors import Stale
from rules.campaign.tables import may_hold_over
from rules.reasons import Refusal
from rules.results import Party


def arrange(
    campaign: Campaign, by: User, key: str, kind: str, deputy: Member | None = None
) -> None:
    with changing(campaign):
        member = as_member(campaign, by)
        engagement = campaign.engagements.open().filter(key=key).first()
        if engagement is None or not engagement.table.is_open:
            raise Stale("That game is not waiting to be fought.")
        members = members_of(campaign)
        if kind == "volunteer":
            _volunteer(engagement, member, members)
            return
        party = engagement.party_of(member.side.key if member.side else None)
        if party is None:
            raise PermissionDenied("Only a side that is fighting this game can do that.")
        match kind, deputy:
            case "hold-over", _:
                _ask_to_hold_over(engagement, party, members)
            case "object", _:
                engagement.computer_at = None
                engagement.save()
            case "deputy", Member():
                _appoint(engagement, party, deputy, members)
            case "dismiss", Member():
                engagement.deputies.filter(member=deputy, party=party).delete()
                seat_players(engagement, members)
            case _:
                raise Refusal("Say what to arrange, and name a deputy.", field="member")


def _ask_to_hold_over(engagement: Engagement, party: Party, members: list[Member]) -> None:
    """The game waits a turn once both parties have asked. The computer always agrees."""
    campaign = engagement.campaign
    state = store.load(campaign)
    if not may_hold_over(state, state.engagements[engagement.key]):
        raise Refusal("A game can be held over only once, and not past the last turn.", "C7")
    if engagement.held_over or engagement.hold_asked_by == party:
        return
    opponents = players(engagement, party.enemy, members)
    engagement.held_over = bool(engagement.hold_asked_by) or not opponents
    engagement.hold_asked_by, engagement.computer_at = party, None
    engagement.save()
    verb = "agreed" if engagement.held_over else "asked"
    text = f"{engagement.table.names[party]} {verb} to hold the {engagement} over a turn."
    tell(campaign, opponents, Kind.GAME, text, path=engagement.get_absolute_url())
    call_for_attention(campaign)


def _appoint(engagement: Engagement, party: Party, deputy: Member, members: list[Member]) -> None:
    if deputy in players(engagement, party, members):
        return
    if deputy not in uninvolved(engagement, members):
        raise Refusal("A deputy must be a member who is not in this game.", "C7", field="member")
    engagement.deputies.create(member=deputy, party=party)
    seat_players(engagement, members)
    text = f"You are asked to fight the {engagement} for {engagement.table.names[party]}."
    tell(engagement.campaign, [deputy], Kind.GAME, text, path=engagement.get_absolute_url())


def open_command(engagement: Engagement, member: Member, members: list[Member]) -> Party | None:
    """C2: the party that this member could volunteer for, because nobody plays it.

    A side that the computer holds still has secrets, so its rivals may not command it.
    """
    if member not in uninvolved(engagement, members):
        return None
    unheld = (party for party in Party if not players(engagement, party, members))
    return next((each for each in unheld if not (member.side and engagement.sides_of(each))), None)


def _volunteer(engagement: Engagement, member: Member, members: list[Member]) -> None:
    party = open_command(engagement, member, members)
    if party is None:
        raise PermissionDenied("There is no command here for you to take.")
    engagement.deputies.create(member=member, party=party)
    seat_players(engagement, members)
    text = f"commands {engagement.table.names[party]} in the {engagement}."
    announce(engagement.campaign, Kind.SEATS, text, person=member.user)
