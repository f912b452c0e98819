from decimal import Decimal

import pytest

from rules.reasons import Refusal
from rules.results import Party
from rules.siege.fortress import (
    KEEP,
    PRESETS,
    Ditch,
    Fortress,
    Improvement,
    Section,
    SectionKind,
    improve,
)
from rules.siege.game import SIEGE
from rules.siege.roster import ENGINES, engines, survivors
from rules.siege.setup import leave_off
from rules.siege.works import Frontage, Works, repair
from rules.troops import army_points
from tests.rules.siege.armies import CINC, ring, small_siege, unit


@pytest.mark.parametrize(
    ("kind", "ditch", "cost"),
    [
        ("wall", None, 4),
        ("gateway", None, 6),
        ("tower", None, 10),
        ("gatehouse", None, 25),
        ("wall", Ditch.MOAT, 9),
        ("wall", Ditch.PALISADE, 6),
    ],
)
def test_s1_each_section_costs_what_is_published(kind, ditch, cost):
    assert Section(kind=SectionKind(kind), ditch=ditch).cost == cost


def test_s1_a_keep_costs_thirty():
    assert ring("www", keep=True).cost - ring("www", keep=False).cost == 30


def test_s1_engines_cost_what_is_published():
    assert [engines(kind, 1, kind).price for kind in ENGINES] == [10, 9, 4, 20, 14]


def test_s1_unspent_points_are_the_reserve():
    setup = small_siege()
    assert setup.reserve(Party.ATTACKER) == 500 - (28 + 66 + 20 + 20 + 14)
    assert setup.reserve(Party.DEFENDER) == 500 - (13 + 36) - (25 + 10 + 6 + 5 * 4 + 30)


def test_s1_the_fortress_counts_against_the_defenders_budget_unless_it_already_stands():
    defenders = (unit("gauls", 150, "Wb"),)
    with pytest.raises(Refusal, match="541 AP, over the 500"):
        SIEGE.start(small_siege(defenders=defenders))
    assert SIEGE.start(small_siege(defenders=defenders, fortress_is_free=True))


def test_s1_temporary_walls_in_a_list_are_points_kept_back():
    setup = small_siege(attackers=(unit("blades", 10, "Bd"), unit("stakes", 5, "TF")))
    assert setup.reserve(Party.ATTACKER) == 440


def test_s2_somebody_must_stay_inside():
    with pytest.raises(Refusal, match="inside the walls"):
        SIEGE.start(small_siege(field_army=("chief", "gauls")))


def test_s4_the_ring_closes_on_itself():
    assert ring("wwwww").neighbours(1) == (5, 2)
    assert ring("wwwww").neighbours(5) == (4, 1)
    with pytest.raises(Refusal, match="3 to 60"):
        SIEGE.start(small_siege(fortress=Fortress(sections=(Section(),))))


@pytest.mark.parametrize("preset", PRESETS.values())
def test_s4_every_preset_has_a_gate_and_leaves_points_for_a_garrison(preset):
    assert preset.gates
    assert preset.cost <= 200


def test_s4_a_fortress_is_improved_at_the_price_of_what_is_added():
    fortress = ring("Twwgww", keep=False)
    towered, price = improve(fortress, Improvement.TOWER)
    assert (price, [each.kind for each in towered.sections].count("tower")) == (10, 2)
    assert improve(fortress, Improvement.GATEHOUSE)[0].section(4).kind == "gatehouse"
    moated, price = improve(fortress, Improvement.MOAT)
    assert price == 30
    with pytest.raises(Refusal, match="No section"):
        improve(moated, Improvement.DITCH)
    with pytest.raises(Refusal, match="one keep"):
        improve(improve(fortress, Improvement.KEEP)[0], Improvement.KEEP)


def test_ruins_are_repaired_first_as_far_as_the_money_goes():
    works = Works(frontages={1: Frontage(damage=2), 2: Frontage(collapsed=True)})
    mended, spent = repair(ring("www"), works, Decimal(5))
    assert (spent, mended.breaches, mended.at(1).damage) == (4, (), 2)


def test_c12_a_lifted_siege_leaves_only_the_harm_to_the_walls():
    works = Works(frontages={1: Frontage(line=True, ramp=2), KEEP: Frontage(damage=1, ramp=1)})
    assert works.lifted() == Works(frontages={KEEP: Frontage(damage=1)})


def test_c10_a_large_army_puts_its_generals_and_best_foot_on_the_table():
    army = (unit("horse", 20, "Cv"), unit("blades", 90, "Bd"), unit("consul", 1, "Cv", role=CINC))
    off = leave_off(army, 500)
    assert off == {"blades": 12, "horse": 20}
    assert army_points(survivors(army, off)) == 496
