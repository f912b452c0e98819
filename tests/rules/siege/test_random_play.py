"""Any legal action, and some overridden ones, then the computer from wherever that leaves it."""

import random
from collections import Counter
from itertools import islice

import pytest
from pydantic import TypeAdapter

from rules.dice import RecordingDice
from rules.game import enforce, waive
from rules.reasons import Refusal
from rules.results import Party
from rules.siege import actions
from rules.siege.events import Event
from rules.siege.factors import Approach, Conditions
from rules.siege.game import SIEGE
from rules.siege.state import AT_A_FRONTAGE, Siege, Zone
from tests.rules.siege.armies import any_siege

STORED = TypeAdapter(tuple[Siege, list[Event]])
WORKS = ["damage", "ramp", "collapsed", "temporary_wall", "filled", "line", "line_damage"]


def any_action(chance, state):
    def someone():
        return chance.choice(list(state.elements))

    site = chance.randint(0, len(state.fortress.sections))
    conditions = chance.choice([None, None, Conditions(overlaps=1, shot_back=True)])
    command = chance.choice([None, None, 1, 2, 9])
    group = tuple(someone() for _ in range(chance.choice([1, 1, 2])))
    defender = chance.choice([None, None, someone()])
    approach = chance.choice(list(Approach))
    return chance.choice(
        [
            actions.ThrowPips(),
            actions.Move(elements=group, zone=chance.choice(list(Zone)), site=site),
            actions.Move(elements=group, zone=chance.choice(list(Zone)), site=site, pips=0),
            actions.BuildLines(sites=(site,), command=command),
            actions.BuildRamp(site=site, command=command),
            actions.FillDitch(site=site),
            actions.BuildTemporaryWall(site=site, command=command, holder=defender),
            actions.LeaveBreach(),
            actions.Bombard(engine=someone(), site=site),
            actions.Bombard(engine=someone(), site=state.weak_point),
            actions.Shoot(shooter=someone(), target=someone(), conditions=conditions),
            actions.Assault(attacker=someone(), site=site, approach=approach, defender=defender),
            actions.Fight(striker=someone(), target=someone(), conditions=conditions),
            actions.Sally(elements=group, gate=site),
            actions.ThrowDown(site=site, work=actions.Work.LINE),
            actions.ThrowDown(site=site, work=actions.Work.RAMP),
            actions.Correct(elements=group, zone=chance.choice(list(Zone)), site=site),
            actions.Correct(site=site, **{chance.choice(WORKS): chance.choice([False, True])}),
            actions.Correct(command=command, pips=chance.randint(0, 7)),
            chance.choice([actions.EndGo(), actions.Flee(cut_off={}), actions.MarchOut()]),
        ]
    )


def check_books(state, opening):
    assert state.elements.keys() == opening.elements.keys()
    everyone = state.elements.values()
    assert Counter(each.unit for each in everyone if each.zone is Zone.DEAD) == state.losses
    indexed = sorted((key, site) for site, keys in state.present.items() for key in keys)
    assert indexed == sorted((each.key, each.site) for each in everyone if each.site is not None)
    assert all(each.site is not None for each in everyone if each.zone in AT_A_FRONTAGE)
    assert set(Counter(e.site for e in everyone if e.zone is Zone.WALL).values()) <= {1}
    assert all(pips >= 0 for pips in state.pips.values())
    assert all(0 <= state.reserves[party] <= opening.reserves[party] for party in Party)
    assert all(0 <= each.ramp <= 3 for each in state.works.frontages.values())


def check_result(state):
    result, counts = state.result, {key: unit.count for key, unit in state.units.items()}
    accounted = {f.unit: f.destroyed + f.captured + f.marched_out + f.fled for f in result.fates}
    assert {f.unit: f.destroyed for f in result.fates if f.destroyed} == state.losses
    assert all(count <= counts[key] for key, count in accounted.items())
    if result.winner is Party.ATTACKER:
        assert all(accounted[unit.key] == unit.count for unit in state.setup.defenders)


@pytest.mark.parametrize("seed", range(60))
def test_random_play_never_jams_overspends_or_mislays_an_element(seed):
    chance, dice = random.Random(seed), RecordingDice(str(seed))
    opening = state = SIEGE.start(any_siege(chance))
    log = []

    def record(events):
        nonlocal state
        for event in events:
            assert SIEGE.describe(state, event) or event.kind == "go-ended"
            state = SIEGE.apply(state, event)
        log.extend(events)
        check_books(state, opening)

    for _ in range(chance.choice([50, 600])):
        waiver = waive if seed % 3 == 0 and chance.random() < 0.3 else enforce
        try:
            events = SIEGE.decide(state, any_action(chance, state), dice, waiver)
        except Refusal:
            continue
        record(events)
    for _, events, _ in islice(SIEGE.steps(state, dice), 5000):
        record(events)

    check_result(state)
    purposes = [roll.purpose for roll in dice.rolls]
    assert len(set(purposes)) == len(purposes)
    start, events = STORED.validate_json(STORED.dump_json((opening, log)))
    assert SIEGE.fold(start, events) == state
