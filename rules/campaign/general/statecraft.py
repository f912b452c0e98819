"""The computer general's politics: it sides with the weak against whoever is winning."""

from collections.abc import Iterator

from rules.campaign.general.intelligence import Intelligence, might
from rules.campaign.orders import DeclareWar, Diplomacy, Propose, Rebel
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
    for offer in view.offers:
        # It never gives up the war against its most successful enemy.
        if offer.to == side.key and enemies and offer.by != enemies[0]:
            yield Propose(side=offer.by, relation=offer.relation)
