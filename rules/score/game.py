"""The score sheet as a rule set."""

from collections.abc import Iterator
from decimal import Decimal

from rules.dice import Dice
from rules.game import RuleSet, Waiver
from rules.offers import Offer
from rules.reasons import Refusal
from rules.results import Ending, Party
from rules.score import computer, ending, narration
from rules.score.marking import mark
from rules.score.profile import Breaks
from rules.score.sheet import (
    Action,
    Agree,
    Agreed,
    Clash,
    Concede,
    Draw,
    Ended,
    Event,
    Finish,
    Mark,
    ScoreResult,
    ScoreSetup,
    Sheet,
    apply,
    camp_key,
)
from rules.score.soundness import check_figure, check_profile
from rules.words import figure, mid_sentence

_LEAST_BREAKING_POINT = Decimal("0.5")


def start(setup: ScoreSetup) -> Sheet:
    check_profile(setup.settings)
    units = [unit for party in Party for unit in setup.army(party).roster]
    if len({*(unit.key for unit in units), *map(camp_key, Party)}) < len(units) + len(Party):
        raise Refusal("Each unit needs a key of its own.", field="setup")
    for unit in units:
        if unit.count < 1:
            raise Refusal(f"{unit.name} needs a count of 1 or more.", field="setup")
        check_figure(unit.worth or 0, "worth")
    for party in Party:
        army = setup.army(party)
        if not setup.present(party):
            raise Refusal(f"There are no troops to fight for {army.name}.", field=party)
        if army.breaks_at is not None:
            _check_agreed(setup, party, army.breaks_at)
    return Sheet(setup=setup)


def _check_agreed(setup: ScoreSetup, party: Party, breaks_at: Decimal) -> None:
    check_figure(breaks_at, "breaks_at", _LEAST_BREAKING_POINT)
    if breaks_at > (most := sum([line.worth for line in setup.lines(party)], Decimal(0))):
        army = mid_sentence(setup.army(party).name)
        raise Refusal(f"The most that {army} can lose is {figure(most)}.", field="breaks_at")


def decide(sheet: Sheet, action: Action, dice: Dice, waiver: Waiver) -> list[Event]:
    if sheet.result:
        raise Refusal("The game is over.")
    match action:
        case Mark():
            return [mark(sheet, action)]
        case Clash():
            return [computer.clash(sheet, dice)]
        case Agree(party, breaks_at):
            _check_agreed(sheet.setup, party, breaks_at)
            if sheet.setup.settings.breaks is not Breaks.AGREED:
                waiver(f"{sheet.setup.settings.name} sets the number at which an army breaks.", "")
            return [Agreed(party, breaks_at)]
        case Finish():
            return [Ended(ending.verdict(sheet))]
        case Concede(party):
            return [Ended(ending.result(sheet, party.enemy, Ending.CONCEDED))]
        case Draw():
            return [Ended(ending.result(sheet))]


def offers(sheet: Sheet) -> list[Offer[Action]]:
    if sheet.result:
        return []
    endings: list[Action] = [computer.choose(sheet), *map(Concede, Party), Draw()]
    return [Offer(action) for action in (*_marks(sheet), *endings)]


def _marks(sheet: Sheet) -> Iterator[Action]:
    """From each state to each other, for one element: the rest are like it."""
    for party in Party:
        for line in sheet.setup.lines(party):
            states = line.marked(sheet.marks)
            for was in sorted(set(states)):
                for state in range(line.lost + 1):
                    if state != was:
                        yield Mark(unit=line.key, element=states.index(was), state=state)


SCORE: RuleSet[ScoreSetup, Sheet, Action, Event, ScoreResult] = RuleSet(
    start=start,
    decide=decide,
    apply=apply,
    offers=offers,
    choose=computer.choose,
    result=lambda sheet: sheet.result,
    describe=narration.describe,
    roster=lambda setup, party: setup.army(party).roster,
    at_risk=ScoreSetup.present,
    so_far=ending.result,
    report=ending.report,
)
