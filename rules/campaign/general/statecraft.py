"""The computer general's politics: it sides with the weak against whoever is winning."""

from collections.abc import Iterator

from rules.campaign.general.intelligence import Intelligence, might
from rules.campaign.orders import DeclareWar, Diplomacy, Propose, Rebel, Relation
from rules.campaign.prestige import standings


def treat(known: Intelligence) -> Iterator[Diplomacy]:
    view, side = known.view, known.side
    if side.overlord:
        if might(known.field_armies()) >= view.settings.large_army:
            yield Rebel()
        return
    rivals = [
        row.side
        for row in standings(view)
        if row.side != side.key and not view.sides[row.side].overlord
    ]
    enemies = [rival for rival in rivals if view.politics.hostile(side.key, rival)]
    if rivals and not enemies:
        yield DeclareWar(side=rivals[0])
    # It never gives up the war against its most successful enemy, nor for its objectives.
    coveted = {view.holdings[place].owner for it in side.objectives for place in it.places}
    spared = [enemy for enemy in enemies[1:] if enemy not in coveted]
    for offer in view.offers:
        if offer.to == side.key and offer.by in spared:
            yield Propose(side=offer.by, relation=offer.relation)
    invaders = {foe.side for foe in known.foes.values() if _threatens(known, foe.place)}
    if len(invaders - {None}) > 1 and (weaker := [it for it in spared if it in invaders]):
        yield Propose(side=weaker[-1], relation=Relation.PEACE)


def _threatens(known: Intelligence, place: str) -> bool:
    return any(map(known.is_own, (place, *known.view.map.adjacent[place])))
