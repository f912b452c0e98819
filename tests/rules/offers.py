"""What must be true of any rule set's offers, in any position."""

from dataclasses import replace

import pytest

from rules.dice import D6, SeededDice
from rules.game import enforce
from rules.offers import Throw


class WatchedDice(SeededDice):
    """Seeded dice that note what a table would have been asked for."""

    def __init__(self, seed):
        super().__init__(seed)
        self.asked = []
        self.fell = []

    def roll(self, purpose, count=1, faces=D6, label=""):
        self.asked.append(Throw(label, count, faces))
        self.fell.append(super().roll(purpose, count, faces, label))
        return self.fell[-1]

    def hits(self, purpose, count, on, label=""):
        hits = super().hits(purpose, count, on, label)
        self.asked[-1] = Throw(label, count, D6, on)
        return hits


def as_they_fell(throws, fell):
    """The throws that a dice pad would ask for, given how each of them fell."""
    asked = []
    for throw in throws:
        asked.append(replace(throw, on_one=None))
        if throw.on_one and fell[len(asked) - 1] == (1,):
            asked.append(throw.on_one)
    return asked


def check_offers(rules, state, seed="offers"):
    """Each offer is accepted and asks first for its own dice. Returns the offers."""
    offers = rules.offers(state)
    assert bool(offers) == (rules.result(state) is None)
    assert len({repr(offer.action) for offer in offers}) == len(offers)
    for offer in offers:
        dice = WatchedDice(seed)
        rules.decide(state, offer.action, dice, enforce)
        promised = as_they_fell(offer.dice, dice.fell)
        assert dice.asked[: len(promised)] == promised, offer.action
        assert bool(dice.asked) == bool(offer.dice), offer.action
        assert not offer.odds or sum(offer.odds.values()) == pytest.approx(1), offer.action
    return offers
