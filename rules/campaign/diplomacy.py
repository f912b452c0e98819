"""C2 and C15: offers, treaties, declarations of war, tributaries and rebellion."""

from collections.abc import Sequence

from rules.campaign.draft import Draft
from rules.campaign.effects import PutOffer, PutTreaty, RemoveOffer, SetOverlord
from rules.campaign.events import Happening
from rules.campaign.orders import DeclareWar, Diplomacy, Propose, Rebel, Relation
from rules.campaign.politics import pair
from rules.campaign.state import Offer, Treaty


def _treaty(one: str, other: str, relation: Relation, war_on: int | None = None) -> PutTreaty:
    return PutTreaty(treaty=Treaty(sides=pair(one, other), relation=relation, war_on=war_on))


def negotiate(draft: Draft, orders: Sequence[tuple[str, Diplomacy]]) -> None:
    """Treaties take effect before anybody marches. A declaration outweighs an offer."""
    for side, order in orders:
        if isinstance(order, Propose):
            offer = Offer(by=side, to=order.side, relation=order.relation, turn=draft.turn)
            told = PutOffer(offer=offer)
            draft.tell(
                (side, offer.to),
                Happening.OFFERED,
                told,
                side=side,
                other=offer.to,
                detail=offer.relation,
            )
    _sign_treaties(draft)
    for side, order in orders:
        if isinstance(order, DeclareWar):
            _declare_war(draft, side, order.side, Happening.WAR_DECLARED)
        elif isinstance(order, Rebel) and (overlord := draft.sides[side].overlord):
            draft.note(SetOverlord(side=side, overlord=None, since=None))
            _declare_war(draft, side, overlord, Happening.REBELLED)


def _sign_treaties(draft: Draft) -> None:
    for (by, to), offer in sorted(draft.offers.items()):
        answer = draft.offers.get((to, by))
        if by < to and answer and answer.relation is offer.relation:
            allied = offer.relation is Relation.ALLIANCE
            draft.announce(
                Happening.ALLIANCE_MADE if allied else Happening.PEACE_MADE,
                _treaty(by, to, offer.relation),
                RemoveOffer(by=by, to=to),
                RemoveOffer(by=to, to=by),
                side=by,
                other=to,
            )


def _declare_war(draft: Draft, side: str, other: str, how: Happening) -> None:
    declared = _treaty(side, other, draft.politics.relation(side, other), draft.turn + 1)
    draft.announce(how, declared, side=side, other=other)


def begin_wars(draft: Draft) -> None:
    """As the turn closes: wars declared on it begin, and last turn's offers lapse."""
    for treaty in draft.politics.treaties:
        if treaty.war_on is not None:
            one, other = treaty.sides
            war = _treaty(one, other, Relation.WAR)
            draft.announce(Happening.WAR_BEGAN, war, side=one, other=other)
    for (by, to), offer in sorted(draft.offers.items()):
        if offer.turn < draft.turn:
            draft.note(RemoveOffer(by=by, to=to))


def subdue(draft: Draft) -> None:
    """C15: a side that lost its capital this turn becomes its conqueror's tributary and ally."""
    conquerors = {}
    for key, side in sorted(draft.sides.items()):
        capital = draft.holdings[side.capital]
        if capital.taken_on == draft.turn and capital.taken_from == key and capital.owner:
            conquerors[key] = capital.owner
    lords = {key: side.overlord for key, side in draft.sides.items()} | conquerors
    for key, conqueror in conquerors.items():
        if not _is_own_lord(key, lords):
            _submit(draft, key, conqueror)


def _is_own_lord(side: str, lords: dict[str, str | None]) -> bool:
    """Sides that take each other's capitals on one turn both stay free."""
    lord = lords[side]
    for _ in lords:
        if lord is None or lord == side:
            break
        lord = lords[lord]
    return lord == side


def _submit(draft: Draft, side: str, overlord: str) -> None:
    """It takes on its overlord's friends and enemies, though not against its own tributaries."""
    own = {key for key, each in draft.sides.items() if each.overlord == side}
    draft.announce(
        Happening.SUBDUED,
        SetOverlord(side=side, overlord=overlord, since=draft.turn),
        *(
            _treaty(side, other, draft.politics.relation(overlord, other))
            for other in sorted(draft.sides.keys() - own - {side})
        ),
        side=side,
        other=overlord,
    )
