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
from rules.campaign.state import State
from rules.words import mid_sentence


@dataclass(frozen=True)
class Attendance:
    """How a side stands this turn. It tells of secrets: rivals may know only who is ready."""

    side: Side
    holders: list[Member]
    submission: Submission | None
    has_something_to_order: bool
    stood_in: bool
    """Nobody holds it, or its players are away: the computer plays unless orders come."""

    @property
    def awaited(self) -> bool:
        return self.has_something_to_order and not self.stood_in

    @property
    def missing(self) -> bool:
        return self.awaited and self.submission is None


def _is_away(side: Side, state: State) -> bool:
    return side.missed_turns >= state.settings.missed_turns or side.away_until >= state.turn


def roll_call(campaign: Campaign, state: State) -> dict[str, Attendance]:
    holders = defaultdict(list)
    for member in campaign.members.select_related("user"):
        holders[member.side_id].append(member)
    sides = list(campaign.sides.defer("sightings"))
    given = Submission.objects.filter(side__in=sides, turn=state.turn, superseded=False)
    latest = {each.side_id: each for each in given.exclude(source=Submission.Source.COMPUTER)}
    active = {army.side for army in state.armies.values()}
    active |= {holding.owner for holding in state.holdings.values()}
    return {
        side.key: Attendance(
            side=side,
            holders=holders[side.pk],
            submission=latest.get(side.pk),
            has_something_to_order=side.key in active,
            stood_in=side.pk not in latest and (not holders[side.pk] or _is_away(side, state)),
        )
        for side in sides
    }


def all_ready(roll: dict[str, Attendance]) -> bool:
    """An early end needs somebody ready, or a turn with nobody to wait for would resolve empty."""
    everybody = all(each.side.ready for each in roll.values() if each.awaited)
    return everybody and any(each.side.ready for each in roll.values())


def is_last_to_be_ready(campaign: Campaign, roll: dict[str, Attendance], side: Side) -> bool:
    """Whether its Ready would close the orders at once."""
    if not (campaign.running and campaign.may_end_early):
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


def note_deed(campaign: Campaign, by: User) -> None:
    """Whatever a player does in a locked campaign shows that they are back, from holiday too."""
    side = _kept_away(by).filter(campaign=campaign).first()
    if side is None or campaign.finished:
        return
    if _is_away(side, store.load(campaign)):
        side.excused_on = campaign.turn
        text = f"is back, and the computer no longer stands in for {mid_sentence(side)}."
        announce(campaign, Kind.SEATS, text, person=by)
    side.missed_turns = side.away_until = 0
    side.save(update_fields=["missed_turns", "away_until", "excused_on"])


def note_deed_at_table(game_id: UUID, by: User) -> None:
    """Nearly every tap is by somebody who was never away, and takes no lock here."""
    for side in _kept_away(by).filter(campaign__engagements__game=game_id):
        with changing(side.campaign):
            note_deed(side.campaign, by)


def _kept_away(player: User) -> QuerySet[Side]:
    absent = Q(missed_turns__gt=0) | Q(away_until__gte=F("campaign__turn"))
    return Side.objects.filter(absent, holders__user=player)
