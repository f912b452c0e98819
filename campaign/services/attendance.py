"""C18: who is playing each side, who has missed a turn, and when the computer stands in."""

from collections import defaultdict
from dataclasses import dataclass
from uuid import UUID

from django.db.models import F, Q, QuerySet

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Member, Side, Submission
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce, tell
from campaign.staff import Staff
from rules.campaign.state import State
from rules.words import mid_sentence


@dataclass(frozen=True)
class Attendance:
    """How a side stands this turn. It tells of secrets: rivals may know only who is ready."""

    side: Side
    staff: Staff
    submission: Submission | None
    has_something_to_order: bool
    stood_in: bool
    """Nobody holds it, or its players are away: the computer plays unless orders come."""

    @property
    def holders(self) -> list[Member]:
        return list(self.staff.members)

    @property
    def awaited(self) -> bool:
        return self.has_something_to_order and not self.stood_in

    @property
    def missing(self) -> bool:
        return self.awaited and self.submission is None


def _is_away(side: Side, state: State) -> bool:
    return side.missed_turns >= state.settings.missed_turns or side.away_until >= state.turn


def _sides_in_the_war(state: State) -> set[str | None]:
    return {it.side for it in state.armies.values()} | {it.owner for it in state.holdings.values()}


def tell_the_fallen(campaign: Campaign, before: State, after: State) -> None:
    for key in filter(None, _sides_in_the_war(before) - _sides_in_the_war(after)):
        text = "Your side has neither armies nor places left, and is out of the war."
        tell(campaign, campaign.members.filter(side__key=key), Kind.SEATS, text)


def roll_call(campaign: Campaign, state: State, *, named: bool = True) -> dict[str, Attendance]:
    """Unless they are to be `named`, the holders' accounts are left unread."""
    holders, members = defaultdict(list), campaign.members.all()
    for member in members.select_related("user") if named else members:
        holders[member.side_id].append(member)
    sides = list(campaign.sides.defer(*Side.BULKY))
    given = Submission.objects.filter(side__campaign=campaign, turn=state.turn, superseded=False)
    last = dict(given.exclude(source=Submission.Source.COMPUTER).values_list("side", "pk"))
    latest = {each.side_id: each for each in Submission.objects.in_bulk(last.values()).values()}
    active = _sides_in_the_war(state)
    return {
        side.key: Attendance(
            side=side,
            staff=Staff(holders[side.pk], state.turn, state.settings.missed_turns),
            submission=latest.get(side.pk),
            has_something_to_order=side.key in active,
            stood_in=side.pk not in latest and (not holders[side.pk] or _is_away(side, state)),
        )
        for side in sides
    }


def staff_of(campaign: Campaign, side: Side) -> Staff:
    members = list(campaign.members.filter(side=side).select_related("user"))
    return Staff(members, campaign.turn, store.load(campaign).settings.missed_turns)


def set_ready(campaign: Campaign, member: Member, staff: Staff, ready: bool) -> None:
    """C21: a member speaks for their own army, and the side is ready when all its armies are."""
    side = member.side
    assert side
    if member.ordered_on != campaign.turn:
        campaign.members.filter(pk=member.pk).update(ordered_on=campaign.turn)
    if any(each.ready != ready for each in staff.members if each.army == member.army):
        campaign.members.filter(side=side, army=member.army).update(ready=ready)
    if ready or side.ready:
        is_all_ready = ready and staff.is_ready_but_for(member)
        campaign.sides.filter(pk=side.pk).update(ready=is_all_ready)


def settle_readiness(campaign: Campaign, side: Side) -> None:
    """After a change among a side's commanders."""
    staff = staff_of(campaign, side)
    if staff.has_commands:
        is_ready = bool(staff.present) and staff.is_ready_but_for(None)
        campaign.sides.filter(pk=side.pk).update(ready=is_ready)


def clear_readiness(campaign: Campaign) -> None:
    campaign.sides.update(ready=False)
    campaign.members.update(ready=False)


def all_ready(roll: dict[str, Attendance]) -> bool:
    """An early end needs somebody ready, or a turn with nobody to wait for would resolve empty."""
    everybody = all(each.side.ready for each in roll.values() if each.awaited)
    return everybody and any(each.side.ready for each in roll.values())


def is_last_to_be_ready(campaign: Campaign, roll: dict[str, Attendance], member: Member) -> bool:
    """Whether their Ready would close the orders at once."""
    side = member.side
    if not (side and campaign.running and campaign.may_end_early):
        return False
    if not roll[side.key].staff.is_ready_but_for(member):
        return False
    return all(each.side.ready for each in roll.values() if each.awaited and each.side != side)


def nobody_came(roll: dict[str, Attendance]) -> bool:
    """Players who have been wiped out are not absent, and the rest of the war plays itself out."""
    held = [each for each in roll.values() if each.holders]
    if held and not any(each.has_something_to_order for each in held):
        return False
    return not any(each.submission for each in roll.values())


def mark_absentees(campaign: Campaign, state: State, roll: dict[str, Attendance]) -> None:
    if campaign.has_had_grace:
        return
    for each in roll.values():
        if each.staff.has_commands and each.awaited:
            _mark_silent_commanders(campaign, each)
        if not each.missing or each.side.excused_on == state.turn:
            continue
        side = each.side
        side.missed_turns += 1
        side.save(update_fields=["missed_turns"])
        side.tenures.filter(last_turn=None).update(missed_turns=F("missed_turns") + 1)
        text = f"{side} gave no orders for turn {state.turn}, so its armies carried on as before."
        tell(campaign, each.holders, Kind.MISSED, text)
        if side.missed_turns >= state.settings.missed_turns:
            name = mid_sentence(side)
            text = f"The computer stands in for {name} until one of its players comes back."
            announce(campaign, Kind.SEATS, text)


def _mark_silent_commanders(campaign: Campaign, attendance: Attendance) -> None:
    side, staff = attendance.side, attendance.staff
    joined_now = side.tenures.filter(first_turn=staff.turn, first_turn__gt=1)
    excused = set(joined_now.values_list("user", flat=True))
    for member in (each for each in staff.owing if each.user_id not in excused):
        member.missed_turns += 1
        member.save(update_fields=["missed_turns"])
        if not attendance.missing:  # or else the whole side is told, and counted
            tenure = side.tenures.filter(last_turn=None, user=member.user_id)
            tenure.update(missed_turns=F("missed_turns") + 1)
            tell(campaign, [member], Kind.MISSED, f"You gave no orders for turn {staff.turn}.")
        if staff.is_away(member):
            text = "is no longer waited for. The leader, or else the computer, orders their army."
            tell(campaign, staff.members, Kind.SEATS, text, person=member.user)


def note_deed(campaign: Campaign, by: User) -> None:
    """Whatever a player does in a locked campaign shows that they are back, from holiday too."""
    side = _kept_away(by).filter(campaign=campaign).first()
    if side is None or campaign.finished:
        return
    if campaign.members.filter(user=by, missed_turns__gt=0).update(missed_turns=0):
        settle_readiness(campaign, side)
    if _is_away(side, store.load(campaign)):
        side.excused_on = campaign.turn
        text = f"is back, and the computer no longer stands in for {mid_sentence(side)}."
        announce(campaign, Kind.SEATS, text, person=by)
    side.missed_turns = side.away_until = 0
    side.save(update_fields=["missed_turns", "away_until", "excused_on"])


def note_deed_at_table(game_id: UUID, by: User) -> None:
    """Nearly every tap is by somebody who was never away, and takes no lock here."""
    for side in _kept_away(by).filter(campaign__engagements__game=game_id).only("campaign"):
        with changing(side.campaign):
            note_deed(side.campaign, by)


def _kept_away(player: User) -> QuerySet[Side]:
    absent = Q(missed_turns__gt=0) | Q(away_until__gte=F("campaign__turn"))
    return Side.objects.filter(absent | Q(holders__missed_turns__gt=0), holders__user=player)
