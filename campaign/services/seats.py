"""Who holds which side and which office. Every change is announced, since roles open secrets."""

from django.core.exceptions import PermissionDenied
from django.db.models import F

from campaign.accounts.models import User
from campaign.models import Campaign, Member, Side
from campaign.roles import as_member, as_organiser, as_player
from campaign.services import deputies
from campaign.services.attendance import note_deed, settle_readiness, staff_of
from campaign.services.attention import call_for_attention
from campaign.services.commands import cast, open_parts
from campaign.services.engagements import reseat
from campaign.services.locking import changing, check_under_way, check_unfinished
from campaign.services.notices import Kind, announce, tell
from games.errors import Stale
from rules.campaign.levels import Level
from rules.reasons import Refusal
from rules.words import mid_sentence


def set_roles(
    campaign: Campaign,
    by: User,
    member: Member,
    *,
    side: Side | None,
    umpire: bool,
    organiser: bool,
    until: int | None = None,
    army: str = "",
) -> None:
    """With no `until`, a stand-in who is given the same side keeps it for good."""
    with changing(campaign):
        as_organiser(campaign, by)
        member = current(campaign, member)
        if umpire and side:
            raise Refusal("An umpire sees every secret, so cannot hold a side.", field="side")
        if side and side.campaign_id != campaign.pk:
            raise Refusal("That side is not in this campaign.", field="side")
        _set_organiser(member, organiser)
        if side and army and army not in free_commands(side, member):
            raise Stale("Somebody else has taken that command.")
        seat(member, side, umpire=umpire, until=until)
        if side and army:
            cast(member, army)


def free_commands(side: Side, member: Member) -> dict[str, str]:
    """The named generals whom nobody else plays, by the key of their army."""
    parts = open_parts(side.campaign, side, list(side.holders.exclude(pk=member.pk)))
    return {part.key: part.general or "" for part in parts}


def take_side(campaign: Campaign, by: User, side: Side, army: str = "") -> None:
    """A member with no part takes a side that nobody holds, and that they cannot have spied on.

    Before the start, while nothing has happened to keep secret, they may take any free command.
    """
    with changing(campaign):
        member = as_member(campaign, by)
        check_unfinished(campaign)
        if member.side == side:
            return
        is_free = side in free_sides(member)
        if army:
            is_free = (is_free or may_join_any(member)) and army in free_commands(side, member)
        if not is_free:
            raise PermissionDenied("That seat is not free. Ask the organiser to seat you.")
        seat(member, side)
        if army:
            cast(member, army)


def may_join_any(member: Member) -> bool:
    return not (member.campaign.started or member.side or member.umpire)


def set_level(campaign: Campaign, by: User, side: Side, level: Level) -> None:
    """How well the computer plays a side while nobody holds it."""
    with changing(campaign):
        as_organiser(campaign, by)
        changed = campaign.sides.filter(pk=side.pk).exclude(level=level).update(level=level)
        if changed and campaign.started:
            announce(
                campaign,
                Kind.SEATS,
                f"The computer’s play for {mid_sentence(side)} is now {level}.",
            )


def free_sides(member: Member) -> list[Side]:
    campaign = member.campaign
    has_played = campaign.started and campaign.tenures.filter(user=member.user_id).exists()
    if member.side or member.umpire or has_played:
        return []
    return list(campaign.sides.filter(holders=None))


def hand_over(campaign: Campaign, by: User, successor: Member) -> None:
    """A player gives up their seat for good, to their stand-in or a member who has none."""
    with changing(campaign):
        side = as_player(campaign, by)
        check_unfinished(campaign)
        player = as_member(campaign, by)
        if player.stands_in_until:
            raise PermissionDenied("A stand-in cannot give the seat away.")
        successor = current(campaign, successor)
        if not (successor.side == side and successor.stands_in_until):
            _spare(campaign, successor)
        command = _command_of(player)
        seat(player, None)
        seat(successor, side)
        _inherit(successor, command)


def _command_of(member: Member) -> dict[str, object]:
    return {"general": member.general, "army": member.army, "leads": member.leads}


def _inherit(member: Member, command: dict[str, object]) -> None:
    if command["army"] or command["general"]:
        member.campaign.members.filter(pk=member.pk).update(**command)
        reseat(member.campaign)


def go_on_holiday(campaign: Campaign, by: User, until: int, stand_in: Member | None = None) -> None:
    """A member, or else the computer, looks after the side to the end of turn `until`."""
    with changing(campaign):
        side = as_player(campaign, by)
        check_under_way(campaign)
        if until < campaign.turn:
            raise Refusal(f"It is turn {campaign.turn} already.", field="until")
        player, staff = as_member(campaign, by), staff_of(campaign, side)
        if stand_in:
            seat(_spare(campaign, stand_in), side, until=until)
            _inherit(stand_in, _command_of(player))
        elif staff.has_commands and any(each != player for each in staff.present):
            side.holders.filter(user=by).update(missed_turns=staff.absences_allowed)
            text = "is away. The leader, or else the computer, orders their army."
            tell(campaign, staff.members, Kind.SEATS, text, person=by)
            settle_readiness(campaign, side)
            call_for_attention(campaign)
        elif side.away_until != until:
            campaign.sides.filter(pk=side.pk).update(away_until=until)
            text = f"The computer stands in for {mid_sentence(side)} to the end of turn {until}."
            announce(campaign, Kind.SEATS, text)
            call_for_attention(campaign)


def is_looked_after(campaign: Campaign, side: Side, member: Member | None = None) -> bool:
    if member and staff_of(campaign, side).is_away(member):
        return True
    return side.away_until >= campaign.turn or side.holders.exclude(stands_in_until=None).exists()


def come_back(campaign: Campaign, by: User) -> None:
    with changing(campaign):
        side = as_player(campaign, by)
        note_deed(campaign, by)
        for stand_in in campaign.members.filter(side=side).exclude(stands_in_until=None):
            seat(stand_in, None)


def dismiss_stand_ins(campaign: Campaign) -> None:
    for stand_in in campaign.members.filter(stands_in_until__lt=campaign.turn):
        seat(stand_in, None)


def current(campaign: Campaign, member: Member) -> Member:
    """The member as they are under the campaign's lock."""
    found = campaign.members.select_related("user", "side").filter(pk=member.pk).first()
    if found is None:
        raise Stale(f"{member} is no longer in this campaign.")
    return found


def _spare(campaign: Campaign, member: Member) -> Member:
    member = current(campaign, member)
    if member.side or member.umpire:
        raise Refusal(f"{member} already has a part in this campaign.", field="member")
    return member


def _set_organiser(member: Member, organiser: bool) -> None:
    if member.organiser == organiser:
        return
    campaign = member.campaign
    if not organiser and campaign.members.filter(organiser=True).count() == 1:
        raise Refusal("Make somebody else an organiser first.", field="organiser")
    member.organiser = organiser
    member.save()
    text = "is now an organiser." if organiser else "is no longer an organiser."
    announce(campaign, Kind.SEATS, text, person=member.user)


def seat(
    member: Member, side: Side | None, *, umpire: bool = False, until: int | None = None
) -> None:
    """Gives a member of a locked campaign a side, the umpire's chair, or neither."""
    campaign = member.campaign
    if (member.side, member.umpire) == (side, umpire):
        if member.stands_in_until != until:
            member.stands_in_until = until
            member.save()
            text = _change_of_seat(member, side, umpire, until)
            announce(campaign, Kind.SEATS, text, person=member.user)
        return
    tenures = campaign.tenures.filter(user=member.user)
    text = _change_of_seat(member, side, umpire, until)
    if side and campaign.started:
        text += _what_they_have_seen([each.side for each in tenures if each.side != side])
    # Nothing is secret before the start, so a seat that was changed by then leaves no record.
    if campaign.started:
        tenures.filter(last_turn=None).update(last_turn=campaign.turn)
    else:
        tenures.delete()
    if side or umpire:
        campaign.tenures.create(user=member.user, side=side, first_turn=campaign.turn)
    if side:
        _welcome_newcomer(campaign, side)
    deputies.release(member)
    left = member.side
    member.side, member.umpire, member.stands_in_until = side, umpire, until
    member.general, member.army, member.leads = "", "", True
    member.ready = bool(side and campaign.sides.get(pk=side.pk).ready)
    member.ordered_on = member.missed_turns = 0
    member.save()
    if left:
        settle_readiness(campaign, left)
    announce(campaign, Kind.SEATS, text, person=member.user)
    reseat(campaign)
    call_for_attention(campaign)


def _welcome_newcomer(campaign: Campaign, side: Side) -> None:
    """They inherit the pending orders, but no absences, nor the Ready of a player who has gone."""
    campaign.sides.filter(pk=side.pk).update(
        missed_turns=0,
        away_until=0,
        excused_on=campaign.turn if campaign.started else 0,
        ready=F("ready") if side.holders.exists() else False,
    )


def _change_of_seat(member: Member, side: Side | None, umpire: bool, until: int | None) -> str:
    if side:
        return (
            f"stands in for {mid_sentence(side)} to the end of turn {until}."
            if until
            else f"now plays {mid_sentence(side)}."
        )
    if umpire:
        return "is now an umpire, and can see every side’s secrets."
    return (
        "is no longer an umpire."
        if member.umpire
        else f"no longer plays {mid_sentence(member.side)}."
    )


def _what_they_have_seen(former: list[Side | None]) -> str:
    if None in former:
        return " As a former umpire, they have seen every side’s secrets."
    names = " and ".join(dict.fromkeys(map(str, former)))
    return f" They used to play {names}." if former else ""
