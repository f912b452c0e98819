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


def _still_to_fight(campaign: Campaign, key: str) -> Engagement:
    engagement = campaign.engagements.open().filter(key=key).first()
    if engagement is None or not engagement.table.is_open:
        raise Stale("That game has been fought already.")
    return engagement


def _own_party(engagement: Engagement, member: Member) -> Party:
    party = engagement.party_of(member.side.key if member.side else None)
    if party is None:
        raise PermissionDenied("Only a side that is fighting this game can do that.")
    return party


def ask_to_hold_over(campaign: Campaign, by: User, key: str) -> None:
    """The game waits a turn once both parties have asked. The computer always agrees."""
    with changing(campaign):
        member = as_member(campaign, by)
        engagement = _still_to_fight(campaign, key)
        party = _own_party(engagement, member)
        state = store.load(campaign)
        if not may_hold_over(state, state.engagements[key]):
            raise Refusal("A game can be held over only once, and not past the last turn.", "C7")
        if engagement.held_over or engagement.hold_asked_by == party:
            return
        opponents = players(engagement, party.enemy, members_of(campaign))
        engagement.held_over = bool(engagement.hold_asked_by) or not opponents
        engagement.hold_asked_by, engagement.computer_at = party, None
        engagement.save()
        verb = "agrees" if engagement.held_over else "asks"
        text = f"{engagement.table.names[party]} {verb} to hold the {engagement} over a turn."
        tell(campaign, opponents, Kind.GAME, text, path=engagement.get_absolute_url())
        call_for_attention(campaign)


def object_to_computer(campaign: Campaign, by: User, key: str) -> None:
    """A one-sided game is left for the table, until the deadline."""
    with changing(campaign):
        member = as_member(campaign, by)
        engagement = _still_to_fight(campaign, key)
        _own_party(engagement, member)
        engagement.computer_at = None
        engagement.save()


def appoint_deputy(campaign: Campaign, by: User, key: str, deputy: Member) -> None:
    with changing(campaign):
        member = as_member(campaign, by)
        engagement = _still_to_fight(campaign, key)
        party = _own_party(engagement, member)
        if _deputise(engagement, deputy, party):
            text = f"You are asked to fight the {engagement} for {engagement.table.names[party]}."
            tell(campaign, [deputy], Kind.GAME, text, path=engagement.get_absolute_url())


def open_command(engagement: Engagement, member: Member, members: list[Member]) -> Party | None:
    """C2: the party that this member could volunteer for, because nobody plays it.

    A side that the computer holds still has secrets, so its rivals may not command it.
    """
    if member not in uninvolved(engagement, members):
        return None
    unheld = (party for party in Party if not players(engagement, party, members))
    return next((each for each in unheld if not (member.side and engagement.sides_of(each))), None)


def volunteer(campaign: Campaign, by: User, key: str) -> None:
    with changing(campaign):
        member = as_member(campaign, by)
        engagement = _still_to_fight(campaign, key)
        party = open_command(engagement, member, members_of(campaign))
        if party is None:
            raise PermissionDenied("There is no command here for you to take.")
        _deputise(engagement, member, party)
        text = f"commands {engagement.table.names[party]} in the {engagement}."
        announce(campaign, Kind.SEATS, text, person=by)


def dismiss_deputy(campaign: Campaign, by: User, key: str, deputy: Member) -> None:
    with changing(campaign):
        member = as_member(campaign, by)
        engagement = _still_to_fight(campaign, key)
        posts = engagement.deputies.filter(member=deputy)
        (posts if member == deputy else posts.filter(party=_own_party(engagement, member))).delete()
        seat_players(engagement, members_of(campaign))


def _deputise(engagement: Engagement, deputy: Member, party: Party) -> bool:
    members = members_of(engagement.campaign)
    if deputy in players(engagement, party, members):
        return False
    if deputy not in uninvolved(engagement, members):
        raise Refusal("A deputy must be a member who is not in this game.", "C7", field="member")
    engagement.deputies.create(member=deputy, party=party)
    seat_players(engagement, members)
    return True
