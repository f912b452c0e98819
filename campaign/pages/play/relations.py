"""C2 and C15: how one side stands with each of the others, and what it can do about it."""

from collections.abc import Iterator

from campaign.pages.play.order_sheet import Choice, Given, OrderSheet
from rules.campaign.orders import DeclareWar, Propose, Relation
from rules.campaign.state import Banner, Offer

_OFFERS = {Relation.PEACE: "peace", Relation.ALLIANCE: "an alliance"}


class Neighbour:
    def __init__(self, order_sheet: OrderSheet, banner: Banner) -> None:
        self.order_sheet, self.view, self.banner = order_sheet, order_sheet.view, banner
        own = order_sheet.roles.side_key
        self.relation = self.view.politics.relation(own, banner.key)
        self.treaty = self.view.politics.treaty(own, banner.key)
        self.overlord = self.view.sides.get(banner.overlord or "")
        self.offered = self._offer(banner.key, own)
        self.asked = self._offer(own, banner.key)

    def _offer(self, by: str | None, to: str | None) -> Offer | None:
        return next((each for each in self.view.offers if (each.by, each.to) == (by, to)), None)

    @property
    def given(self) -> list[Given]:
        return self.order_sheet.given_with("side", self.banner.key)

    @property
    def choices(self) -> list[Choice]:
        return self.order_sheet.choices(self._choices())

    def _choices(self) -> Iterator[Choice]:
        key = self.banner.key
        for relation, words in _OFFERS.items():
            verb = "Accept" if self.offered and self.offered.relation is relation else "Offer"
            yield Choice(Propose(side=key, relation=relation), f"{verb} {words}")
        question = f"Declare war on {self.banner.name}? It begins next turn."
        yield Choice(DeclareWar(side=key), "Declare war", confirm=question)
