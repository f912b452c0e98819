"""C21: giving armies to the members of a side, and seeing that none is left with nothing to do."""

from collections.abc import Iterable, Mapping

from django.core.exceptions import PermissionDenied

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Member, Side
from campaign.roles import as_member, as_player
from campaign.scenarios.format import ArmyEntry
from campaign.services.attendance import settle_readiness, staff_of
from campaign.services.attention import call_for_attention
from campaign.services.engagements import reseat
from campaign.services.locking import changing, check_unfinished
from campaign.services.notices import Kind, tell
from campaign.services.origins import scenario_of
from rules.campaign.state import Army
from rules.reasons import Refusal

LONGEST_PLAN = 2000


def parts_of(campaign: Campaign, side: Side) -> list[ArmyEntry]:
    """The side's named generals, its leader first. Of each, only `key` and `general` are public."""
    if not store.load(campaign).settings.commanders:
        return []
    return [it for it in scenario_of(campaign).armies if it.side == side.key and it.general]


def open_parts(campaign: Campaign, side: Side, holders: list[Member]) -> list[ArmyEntry]:
    """Somebody who holds the whole side counts as its first general."""
    parts = parts_of(campaign, side)
    taken = {each.general or first.general for each in holders for first in parts[:1]}
    return [part for part in parts if part.general not in taken]


def cast(member: Member, army: str) -> None:
    """Makes a seated member of a locked campaign the general of one of the scenario's armies."""
    assert member.side
    campaign = member.campaign
    parts = parts_of(campaign, member.side)
    part = next((each for each in parts if each.key == army), None)
    if part is None:
        raise Refusal("That side has no such command.", "C21", field="army")
    member.general, member.army, member.leads = part.general or "", army, part == parts[0]
    member.save()
    find_commands(campaign)
    _follow_change(campaign, member.side)


def field_armies(armies: Iterable[Army], side: Side) -> list[Army]:
    own = (each for each in armies if each.side == side.key and not each.garrison)
    return sorted(own, key=lambda army: (-army.ap, army.key))


def direct(campaign: Campaign, by: User, armies: Mapping[int, str], plan: str | None) -> None:
    """A leader gives armies to members, by their ids, and leaves the side a plan."""
    with changing(campaign):
        side, leader, state = as_player(campaign, by), as_member(campaign, by), store.load(campaign)
        check_unfinished(campaign)
        staff = staff_of(campaign, side)
        if not state.settings.commanders or leader not in staff.leaders:
            raise PermissionDenied("Only a side’s leader can do that.")
        names = {army.key: army.name for army in field_armies(state.armies.values(), side)}
        for member in staff.members:
            if (army := armies.get(member.pk, member.army)) == member.army:
                continue
            if army and army not in names:
                raise Refusal("That army is no longer in the field.", "C21")
            member.leads = not army or (member == leader and member.leads)
            _appoint(member, army, names.get(army, "the whole side, beside its leader"))
        _follow_change(campaign, side)
        if plan is not None and plan != side.plan:
            campaign.sides.filter(pk=side.pk).update(plan=plan[:LONGEST_PLAN])
            others = [each for each in staff.members if each != leader]
            tell(campaign, others, Kind.LETTER, "has changed the plan for your side.", person=by)


def find_commands(campaign: Campaign) -> None:
    """Whoever has lost their army, or shares one, takes the strongest that has no commander.

    With none free, they serve with the strongest, and order it jointly with its commander.
    """
    commanders = list(campaign.members.exclude(army="").select_related("side"))
    for side in {each.side for each in commanders if each.side}:
        armies = field_armies(store.load(campaign).armies.values(), side)
        staff = sorted((it for it in commanders if it.side == side), key=lambda it: not it.leads)
        own_armies = {(part.general, part.key) for part in parts_of(campaign, side)}
        posted: dict[str, Member] = {}
        # Of two who share an army, its own general keeps it.
        for member in sorted(staff, key=lambda it: (it.general, it.army) not in own_armies):
            if any(army.key == member.army for army in armies):
                posted.setdefault(member.army, member)
        free = [army for army in armies if army.key not in posted]
        for member in (each for each in staff if each not in posted.values()):
            if free or (armies and member.army not in posted):
                army = free.pop(0) if free else armies[0]
                _appoint(member, army.key, army.name)
                if army.key in posted:
                    text = f"has no army left, and shares the command of {army.name} with you."
                    tell(campaign, [posted[army.key]], Kind.SEATS, text, person=member.user)


def _appoint(member: Member, army: str, name: str) -> None:
    member.army, member.ready = army, False
    member.ordered_on = min(member.ordered_on, member.campaign.turn - 1)
    member.save()
    tell(member.campaign, [member], Kind.SEATS, f"You now command {name}.")


def _follow_change(campaign: Campaign, side: Side) -> None:
    settle_readiness(campaign, side)
    reseat(campaign)
    call_for_attention(campaign)
