"""Settling a game that nobody plays. It knows nothing of the game's own tactics.

Each loss falls on one army or the other, in proportion to its enemy's strength. An element is as
strong as the root of what its class costs in our price list, and the weak fall first.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import sqrt

from rules.dice import Dice
from rules.prices import PUBLISHED_PRICES
from rules.reasons import Refusal
from rules.results import Party
from rules.score.sheet import Action, Clash, Finish, Marked, Sheet
from rules.score.tally import Line, Sort
from rules.troops import Unit

_UNLISTED_PRICE = 5
_GENERALS_RISK = 1 / 3
_SHAKEN_RISK = 3  # those already in trouble are the likeliest to go


def choose(sheet: Sheet) -> Action:
    return Finish() if sheet.broken else Clash()


def clash(sheet: Sheet, dice: Dice) -> Marked:
    if sheet.broken:
        raise Refusal("An army is broken, so there is nothing left to dice for.")
    armies = [_standing(sheet, party) for party in Party]
    strengths = [sum(strength for *_, strength in army) for army in armies]
    purpose = f"clash {sheet.clashes}"
    losers = armies[_weighted(strengths[::-1], dice, f"{purpose}/army", "Which army suffers")]
    risks = [
        (_GENERALS_RISK if line.sort is Sort.GENERAL else _SHAKEN_RISK if state else 1) / strength
        for line, _, state, strength in losers
    ]
    line, element, state, _ = losers[_weighted(risks, dice, f"{purpose}/unit", "Which unit")]
    return Marked(unit=line.key, element=element, was=state, now=state + 1, diced=True)


def _standing(sheet: Sheet, party: Party) -> list[tuple[Line, int, int, float]]:
    """Each element that can still fight, with its line, its place there, its state and strength."""
    strengths = {unit.key: _strength(unit) for unit in sheet.setup.army(party).roster}
    broken = {each.number for each in sheet.tally(party).commands if each.broken}
    lines = [line for line in sheet.setup.lines(party) if line.sort is not Sort.CAMP]
    left = [
        (line, element, state, strengths[line.key])
        for line in lines
        for element, state in enumerate(line.marked(sheet.marks))
        if state < line.lost
    ]
    return [each for each in left if each[0].command not in broken] or left


def _strength(unit: Unit) -> float:
    return sqrt(PUBLISHED_PRICES.troops.get(unit.dbm_class, _UNLISTED_PRICE))


def _weighted(weights: Sequence[float], dice: Dice, purpose: str, label: str) -> int:
    """Four dice are read as the digits of a number, which picks one of the weights."""
    thrown = sum(
        (die - 1) * 6**place for place, die in enumerate(dice.roll(purpose, 4, label=label))
    )
    point = (thrown + 0.5) / 6**4 * sum(weights)
    return next(at for at, reach in enumerate(accumulate(weights)) if point < reach)
