"""What must be true of any rule set's offers, in any position."""

import pytest

from rules.dice import D6, SeededDice
from rules.game import enforce
from rules.offers import Throw


class WatchedDice(SeededDice):
    """Seeded dice that note what a table would have been asked for."""

    def __init__(self, seed):
        super().__init__(seed)
        self.asked = []

    def roll(self, purpose, count=1, faces=D6, label=""):
        self.asked.append(Throw(label, count, faces))
        return super().roll(purpose, count, faces, label)

    def hits(self, purpose, count, on, label=""):
        hits = super().hits(purpose, count, on, label)
        self.asked[-1] = Throw(label, count, D6, on)
        return hits


def check_offers(rules, state, seed="offers"):
    """Each offer is accepted and asks first for its own dice. Returns the offers."""
    offers = rules.offers(state)
    assert bool(offers) == (rules.result(state) is None)
    assert len({repr(offer.action) for offer in offers}) == len(offers)
    for offer in offers:
        dice = WatchedDice(seed)
        rules.decide(state, offer.action, dice, enforce)
        assert tuple(dice.asked[: len(offer.dice)]) == offer.dice, offer.action
        assert bool(dice.asked) == bool(offer.dice), offer.action
        assert not offer.odds or sum(offer.odds.values()) == pytest.approx(1), offer.action
    return offers
