"""C6: hostile armies at one place fight, unless one avoids battle."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations

from rules.campaign.draft import Draft, strength
from rules.campaign.effects import PutArmy, PutEngagement
from rules.campaign.events import Happening
from rules.campaign.orders import Stance
from rules.campaign.position import engaged_places, lines_are_closed, speed
from rules.campaign.retreat import approaches, can_shelter, line_of_retreat, sheltered, withdrawal
from rules.campaign.rosters import chosen, joined
from rules.campaign.state import Army, Engagement, EngagementKind, Force
from rules.dice import Dice
from rules.troops import Unit, army_points, elements


def places_in_contact(draft: Draft) -> list[str]:
    held_over = engaged_places(draft)
    return [place for place in draft.shared() if place not in held_over and _facing(draft, place)]


def _facing(draft: Draft, place: str) -> list[Army]:
    """The armies in the open that have an enemy there."""
    armies, hostile = draft.in_the_open(place), draft.politics.hostile
    if len(armies) == 2:  # by far the commonest case
        return armies if hostile(armies[0].side, armies[1].side) else []
    pairs = combinations({army.side for army in armies}, 2)
    at_war = {side for pair in pairs if hostile(*pair) for side in pair}
    return [army for army in armies if army.side in at_war]


def _avoids(army: Army) -> bool:
    return army.stance is Stance.AVOID_BATTLE and not army.garrison


def avoid_battles(draft: Draft, places: Sequence[str], dice: Dice) -> list[str]:
    """Those who can, get away, all at once. Returns the places where somebody offers battle."""
    shy = {place for place in places if any(map(_avoids, draft.armies_at(place)))}
    for place in sorted(shy):
        for army in _facing(draft, place):
            if _avoids(army) and can_shelter(draft, army):
                inside = replace(sheltered(army), avoided_on=draft.turn)
                draft.tell_of(army, Happening.SHELTERED, PutArmy(army=inside))
    escapes = [each for place in sorted(shy) for each in _escapes(draft, place, dice)]
    for army, way, enemies in escapes:
        avoided = PutArmy(army=replace(army, avoided_on=draft.turn))
        draft.tell_of(army, Happening.AVOIDED, avoided, withdrawal(draft, army, way), to=way)
        draft.tell(enemies, Happening.SLIPPED_AWAY, other=army.side, place=army.place)
    return [p for p in places if p not in shy or not all(map(_avoids, _facing(draft, p)))]


def _escapes(draft: Draft, place: str, dice: Dice) -> list[tuple[Army, str, list[str | None]]]:
    facing, escapes = _facing(draft, place), []
    for army in filter(_avoids, facing):
        enemies = [each for each in facing if draft.politics.hostile(army.side, each.side)]
        pursuers = [each for each in enemies if not _avoids(each)]
        if pursuers:
            slower = speed(draft, army) < max(speed(draft, each) for each in pursuers)
            goes = not slower and army.avoided_on != draft.turn - 1
        else:
            goes = not draft.politics.friendly(army.side, draft.lots.first_there(facing).side)
        cut = approaches(enemies, draft.turn)
        if goes and (way := line_of_retreat(draft, army, draft.turn, cut, dice)):
            escapes.append((army, way, [each.side for each in enemies]))
        elif pursuers:
            draft.tell_of(army, Happening.CORNERED)
    return escapes


def join_battle(draft: Draft, place: str, coming_out: Collection[str]) -> None:
    """The party there first fights the strongest of its enemies, and any others wait."""
    politics, facing = draft.politics, _facing(draft, place)

    def party(leader: str | None, foe: str | None, among: list[Army]) -> list[Army]:
        return [
            army
            for army in among
            if politics.friendly(leader, army.side) and politics.hostile(foe, army.side)
        ]

    first = draft.lots.first_there(facing).side
    rivals = [army for army in facing if politics.hostile(first, army.side)]
    second = rivals[0].side
    if any(army.side != second for army in rivals):
        might = {army.key: strength(party(army.side, first, facing)) for army in rivals}
        party_leaders = [army for army in rivals if might[army.key] == max(might.values())]
        second = draft.lots.first_there(party_leaders).side
    sortie = [army for army in draft.inside(place) if army.key in coming_out] if coming_out else []
    engagement = Engagement(
        key=f"{draft.turn}-{place}",
        kind=EngagementKind.BATTLE,
        place=place,
        turn=draft.turn,
        attacker=force_of(draft, party(second, first, facing), party(second, first, sortie)),
        defender=force_of(draft, party(first, second, facing), party(first, second, sortie)),
    )
    begin_engagement(draft, engagement)


_BEGUN = {
    EngagementKind.BATTLE: Happening.BATTLE_JOINED,
    EngagementKind.ASSAULT: Happening.ASSAULT_BEGUN,
    EngagementKind.SALLY: Happening.SALLY_BEGUN,
}


def begin_engagement(draft: Draft, engagement: Engagement) -> None:
    draft.announce(
        _BEGUN[engagement.kind],
        PutEngagement(engagement=engagement),
        side=engagement.attacker.side,
        other=engagement.defender.side,
        place=engagement.place,
    )


def force_of(draft: Draft, armies: Sequence[Army], sortie: Sequence[Army] = ()) -> Force:
    """Allies fight together, and the largest contingent commands.

    The `sortie` is those who come out of a besieged fortress to join a battle (C10).
    """
    rosters = [(army, army.units) for army in armies]
    for army in sortie:
        shut_in = lines_are_closed(draft, army.place)
        rosters.append((army, _half(army.units) if shut_in else army.units))
    if len(rosters) > 1:
        rosters = _by_seniority(draft, rosters)
    return Force(
        side=rosters[0][0].side,
        sides=tuple(sorted({army.side for army, _ in rosters if army.side})),
        armies=tuple([army.key for army, _ in rosters]),
        units=joined(*[units for _, units in rosters]),
    )


def _by_seniority(
    draft: Draft, rosters: list[tuple[Army, tuple[Unit, ...]]]
) -> list[tuple[Army, tuple[Unit, ...]]]:
    sizes = {army.key: army_points(units) for army, units in rosters}
    contingents: dict[str | None, Decimal] = {}
    for army, _ in rosters:
        contingents[army.side] = contingents.get(army.side, Decimal(0)) + sizes[army.key]
    brought = {army.key: units for army, units in rosters}
    ranked = draft.lots.ranked(
        [army for army, _ in rosters],
        lambda army: (-contingents[army.side], -sizes[army.key], army.arrived),
    )
    return [(army, brought[army.key]) for army in ranked]


def _half(units: Sequence[Unit]) -> tuple[Unit, ...]:
    """C10: half the elements, rounded down, drawn evenly from the units."""
    counts = {unit.key: unit.count // 2 for unit in units}
    odd = sorted((unit for unit in units if unit.count % 2), key=lambda u: (-u.price, u.key))
    for unit in odd[: elements(units) // 2 - sum(counts.values())]:
        counts[unit.key] += 1
    return chosen(units, counts)
