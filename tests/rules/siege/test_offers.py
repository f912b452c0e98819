"""What the rules say can be done, and that they are as good as their word."""

import random
from collections import Counter
from itertools import islice, product

import pytest

from rules.dice import D6, SeededDice, TypedDice
from rules.game import enforce, waive
from rules.offers import Throw
from rules.reasons import Refusal
from rules.siege import actions
from rules.siege.factors import Approach
from rules.siege.fortress import KEEP, Ditch
from rules.siege.game import SIEGE
from rules.siege.offers import by_site, options_at
from rules.siege.state import Zone
from tests.rules.offers import check_offers
from tests.rules.siege.armies import LEGIONARY, Table, any_siege, ring, unit


def offered(state, site, kind):
    return [each for each in by_site(state)[site] if each.action.kind == kind]


def computers_positions(seed):
    opening = SIEGE.start(any_siege(random.Random(seed)))
    steps = islice(SIEGE.steps(opening, SeededDice(str(seed))), 400)
    return [opening, *(state for _, _, state in steps)]


@pytest.mark.parametrize("seed", range(10))
def test_all_that_is_offered_in_a_computers_siege_is_accepted_and_asks_for_its_dice(seed):
    states = computers_positions(seed)
    for state in [states[0], *random.Random(seed).choices(states, k=3), *states[-2:]]:
        check_offers(SIEGE, state)


@pytest.mark.parametrize("seed", range(6))
def test_a_siege_played_from_its_offers_alone_never_runs_out_of_them(seed):
    chance, dice = random.Random(seed), SeededDice(str(seed))
    state = SIEGE.start(any_siege(chance))
    for _ in range(12):
        offers = check_offers(SIEGE, state)
        kinds = {each.action.kind for each in offers} - {"surrender", "give-up", "call-off"}
        if state.result:
            break
        kind = chance.choice(sorted(kinds))
        offer = chance.choice([each for each in offers if each.action.kind == kind])
        state = SIEGE.fold(state, SIEGE.decide(state, offer.action, dice, enforce))


@pytest.mark.parametrize("seed", range(6))
def test_an_option_is_an_offer_or_is_refused_for_its_objection_until_overridden(seed):
    chance, dice = random.Random(seed), SeededDice(str(seed))
    state = chance.choice(computers_positions(seed))
    for site, offers in by_site(state).items():
        options = options_at(state, site)
        assert [each for each in options if not each.objection] == offers
        for barred in (each for each in options if each.objection):
            with pytest.raises(Refusal) as refused:
                SIEGE.decide(state, barred.action, dice, enforce)
            assert str(refused.value) == str(barred.objection)
            assert SIEGE.decide(state, barred.action, dice, waive)


@pytest.mark.parametrize("kind", ["assault", "shoot", "fight", "bombard"])
def test_the_odds_offered_are_those_of_all_the_ways_that_the_dice_can_fall(kind):
    table = Table().throw()
    table.do(actions.Sally(elements=("gauls#12",), gate=1))
    offers = [each for each in SIEGE.offers(table.state) if each.action.kind == kind]
    for offer in random.Random(0).sample(offers, 6):
        events = [
            SIEGE.decide(table.state, offer.action, TypedDice(dice), enforce)[0]
            for dice in product(D6, D6)
        ]
        fell = Counter(
            ("hit" if each.hit else "no-damage") if kind == "bombard" else each.outcome
            for each in events
        )
        assert offer.odds == {outcome: fell[outcome] / 36 for outcome in fell | offer.odds}


def test_s3_a_go_opens_with_a_die_for_each_command():
    (throw,) = offered(Table().state, None, "throw-pips")
    assert throw.dice == (Throw("PIPs for Consul"),)


def test_s5_a_run_of_line_is_offered_with_its_price():
    table = Table(attackers=(unit("legion", 12, "Bd", traits=LEGIONARY),))
    table.do(actions.Move(elements=("legion#1",), zone=Zone.LINES, site=7))
    lines = offered(table.throw(2).state, 7, "build-lines")
    prices = {each.action.sites: (each.cost.pips, each.cost.points) for each in lines}
    assert prices == {(7,): (1, 2), (7, 8): (1, 4), (7, 8, 1, 2): (2, 8)}


def test_s6_a_ramp_over_an_open_ditch_is_no_offer_but_can_be_had_by_overriding():
    state = Table(fortress=ring("Gwww", ditch=Ditch.MOAT)).throw().state
    assert not offered(state, 2, "build-ramp")
    (ramp,) = (each for each in options_at(state, 2) if each.action.kind == "build-ramp")
    assert ramp.objection.clause == "S6"


def test_like_elements_are_offered_once_and_drop_out_as_they_are_used():
    table = Table().throw()
    (onagers, ram) = sorted(offered(table.state, 3, "bombard"), key=lambda each: each.alike)
    assert (onagers.alike, ram.alike) == (("onagers#1", "onagers#2"), ("ram#1",))
    table.do(onagers.action, 1, 6)
    assert {each.alike for each in offered(table.state, 3, "bombard")} == {
        ("onagers#2",),
        ("ram#1",),
    }


def test_s12_the_best_way_in_is_offered_first_and_the_keep_not_from_outside():
    table = Table().throw()
    for _ in range(3):
        table.do(actions.BuildRamp(site=3), override=True)
    assaults = [each.action for each in offered(table.state, 3, "assault")]
    ways = [each.approach for each in assaults if each.attacker == "blades#1"]
    assert ways == [Approach.RAMP, Approach.LADDER]
    assert not offered(table.state, KEEP, "assault")
