"""C23: a side lends a few elements to another's battle, and bears their losses."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import takewhile

from rules.campaign.draft import Draft
from rules.campaign.effects import PutEngagement
from rules.campaign.events import Happening
from rules.campaign.map import spread
from rules.campaign.orders import Lend
from rules.campaign.position import Position, engaged_armies, is_besieged, speed
from rules.campaign.rosters import chosen, joined
from rules.campaign.state import Army, Engagement, EngagementKind
from rules.reasons import Refusal
from rules.results import Party
from rules.troops import LONGEST_NAME, elements
from rules.words import mid_sentence


def check_loan(position: Position, army: Army, order: Lend) -> None:
    most = position.settings.contingent
    if not most or army.garrison:
        raise Refusal("Only a field army lends troops, in a campaign with contingents.", "C23")
    if order.side == army.side or order.side not in position.sides:
        raise Refusal("Name another side.", "C23", field="side")
    units = chosen(army.units, order.units)
    if elements(units) > most or any(unit.role or not unit.type.fights for unit in units):
        lent = position.settings.terms.so_many(most)
        raise Refusal(f"A contingent is {lent} at most, with no general.", "C23", field="units")


def send_contingents(draft: Draft, orders: Iterable[Lend]) -> None:
    """Once every march is over, and every engagement is known."""
    for order in orders:
        if (army := draft.armies.get(order.army)) is None:
            continue
        if army.key in engaged_armies(draft) or is_besieged(draft, army):
            draft.tell_of(army, Happening.NOT_LENT, detail="it had its own fighting to do")
        elif battle := next(_battles_in_reach(draft, army, order.side), None):
            _join(draft, army, order, *battle)
        else:
            borrower = mid_sentence(draft.sides[order.side].name)
            why = f"{borrower} fought no battle that it could join"
            draft.tell_of(army, Happening.NOT_LENT, detail=why)


def _battles_in_reach(draft: Draft, army: Army, side: str) -> Iterator[tuple[Engagement, Party]]:
    """The nearest first. Nobody lends troops against their own side."""
    new = (it for it in draft.engagements.values() if it.turn == draft.turn)
    battles = {it.place: it for it in new if it.kind is EngagementKind.BATTLE}
    ways = spread(draft.map.land, [army.place])
    for _, place, _ in takewhile(lambda way: way[0] <= speed(draft, army), ways):
        for party in Party if place in battles else ():
            own, enemy = battles[place].force(party), battles[place].force(party.enemy)
            if side in own.sides and army.side not in enemy.sides:
                yield battles[place], party


def _join(draft: Draft, army: Army, order: Lend, battle: Engagement, party: Party) -> None:
    whose = f", lent by {mid_sentence(draft.sides[army.side or ''].name)}"
    lent = [
        replace(unit, name=(unit.name + whose)[:LONGEST_NAME], command_name="")
        for unit in chosen(army.units, order.units)
    ]
    force = battle.force(party)
    force = replace(force, units=joined(force.units, lent), lenders=(*force.lenders, army.key))
    forces = {each: force if each is party else battle.force(each) for each in Party}
    attacker, defender = forces.values()
    draft.tell(
        (army.side, *attacker.sides, *defender.sides),
        Happening.LENT,
        PutEngagement(engagement=replace(battle, attacker=attacker, defender=defender)),
        side=army.side,
        other=order.side,
        place=battle.place,
        count=elements(lent),
    )
