from dataclasses import replace

import pytest

from rules.field import combat
from rules.field.actions import Aspect, Catch, Charge, Evade, Fight, Measure, NextPhase
from rules.field.computer import supporting
from rules.field.settings import Outcome
from rules.field.state import Status
from rules.results import Party
from tests.rules.field.table import Table, general, legion, troops, warband


def pools(table):
    """Dice and the score to hit, for each unit in contact."""
    return {
        unit.key: (pool.dice, pool.hits_on)
        for melee in combat.melees(table.battle)
        for side, enemies in (melee, reversed(melee))
        for unit, pool in zip(side, combat.side_pools(table.battle, side, enemies), strict=True)
    }


def duel(ours, theirs, **options):
    return Table({"ours": ours, "spare": legion()}, {"theirs": theirs, "rest": legion()}, **options)


def test_f16_bowmen_and_the_shaken_never_charge_nor_light_horse_formed_foot():
    charge = Charge(unit="ours", targets=("theirs",))
    duel(troops("Bowmen"), troops("LI")).refuses(charge, "F16")
    duel(warband(), warband()).shake("ours").refuses(charge, "F16")
    duel(troops("LC"), warband()).refuses(charge, "F16")
    assert duel(troops("LC"), warband()).unform("theirs").do(charge)["ours"].contact
    assert duel(troops("LC"), troops("HC")).do(charge)["ours"].contact


def test_f16_in_a_mutual_charge_both_count_as_charging():
    met = duel(troops("HI"), troops("HC")).charge("ours", "theirs", met=True)
    answered = duel(troops("HI"), troops("HC")).charge("ours", "theirs").charge("theirs", "ours")
    assert pools(met) == pools(answered) == {"ours": (6, 5), "theirs": (6, 5)}
    assert met["ours"].advance == met["theirs"].advance == 2


@pytest.mark.parametrize("kind", ["LI", "LC", "MC"])
def test_f17_unformed_troops_and_medium_cavalry_evade(kind):
    table = duel(warband(), troops(kind)).charge("ours", "theirs").do(Evade(unit="theirs"))
    assert (table["ours"].contact, table["theirs"].contact) == (None, None)
    assert not table["theirs"].formed


def test_f17_other_formed_troops_stand():
    duel(warband(), troops("HC")).charge("ours", "theirs").refuses(Evade(unit="theirs"), "F17")


def test_f17_caught_evaders_rout_and_lose_a_base_for_each_hit():
    table = duel(troops("MC", 3), troops("LI", 6))
    catch = Catch(unit="ours", target="theirs")
    table.refuses(catch, "F17")
    table.charge("ours", "theirs").do(Evade(unit="theirs")).refuses(catch, "", 4)
    table.do(catch, 2)
    assert (table["theirs"].status, table["theirs"].bases) == (Status.ROUTING, 4)


def test_f19_one_overlap_a_flank_is_engaged_unless_the_table_counts_otherwise():
    table = duel(troops("MI", 6), troops("MI", 2)).charge("ours", "theirs")
    assert pools(table) == {"ours": (4, 5), "theirs": (2, 5)}
    assert pools(table.do(Measure(unit="ours", engaged=3)))["ours"] == (3, 5)


def test_f19_the_first_charge_is_remembered_and_so_is_its_cost():
    table = duel(warband(), troops("MI", 6)).charge("ours", "theirs")
    assert pools(table)["ours"] == (6 + 2, 5)
    table.fight("ours", 1, 1).next_turn()
    assert pools(table) == {"ours": (6 - 1 - 1, 5), "theirs": (6 - 1, 5)}
    table.put("ours", contact=None).put("theirs", contact=None).charge("ours", "theirs")
    assert pools(table)["ours"] == (6 - 1, 5)


def test_f19_f21_a_support_adds_a_die_and_shares_the_result():
    ours = {"front": troops("MI"), "rear": troops("HI", 2), "horse": troops("MC")}
    table = Table({**ours, "few": troops("HI", 1, "A")}, {"band": warband()}).charge(
        "front", "band"
    )
    table.refuses(Measure(unit="front", support="horse"), "F19")
    table.refuses(Measure(unit="front", support="few"), "F19")
    assert pools(table.do(Measure(unit="front", support="rear")))["front"] == (5, 5)
    table.fight("front", 0, 4)
    assert [(table[key].dps, table[key].bases) for key in ("front", "rear")] == [(2, 3), (2, 2)]
    assert table.due("rear") == table.due("front")


@pytest.mark.parametrize(
    ("target", "aspect", "hits_on"),
    [
        (warband(), "flank", 6),
        (warband(), "rear", 6),
        (legion(), "flank", 5),
        (legion(), "rear", 6),
    ],
)
def test_f4_f20_a_charge_in_flank_or_rear_tells_for_one_round(target, aspect, hits_on):
    table = duel(troops("MI"), target).charge("ours", "theirs", aspect=Aspect(aspect))
    assert pools(table)["theirs"][1] == hits_on
    assert pools(table.fight("ours", 0, 0).next_turn())["theirs"][1] == 5


def test_f20_the_advantage_of_ground_is_assumed_until_the_table_says_otherwise():
    table = duel(troops("MI"), troops("MI"), ground=Party.DEFENDER).charge("ours", "theirs")
    assert pools(table) == {"ours": (4, 6), "theirs": (4, 5)}
    assert pools(table.do(Measure(unit="ours")))["ours"] == (4, 5)


@pytest.mark.parametrize(
    ("hits", "ours", "theirs"),
    [((4, 0), (0, 6), (2, 5)), ((3, 0), (1, 6), (2, 6)), ((2, 2), (1, 6), (1, 6)),
     ((1, 2), (2, 6), (1, 6)), ((0, 4), (2, 5), (0, 6))],
)  # fmt: skip
def test_f21_each_result_costs_its_dps_and_a_defeat_a_base(hits, ours, theirs):
    table = duel(warband(), warband()).charge("ours", "theirs").fight("ours", *hits)
    assert [(table[key].dps, table[key].bases) for key in ("ours", "theirs")] == [ours, theirs]
    table.refuses(Fight(unit="theirs"), "F21")


def test_f6_f21_an_attached_leader_adds_a_hit():
    table = Table({"g": general(), "ours": warband()}, {"theirs": warband()})
    table.put("g", attached="ours").charge("ours", "theirs").fight("ours", 2, 2, 6)
    assert table.battle.did("ours").outcome is Outcome.SUCCESS


def test_f21_units_locked_together_total_their_hits_and_share_the_result():
    table = Table({"a": warband(), "b": warband()}, {"c": warband(), "d": warband()})
    table.charge("a", "c").charge("b", "d").do(Charge(unit="c", targets=("b",)))
    table.fight("d", 3, 2, 1, 0)
    outcomes = [table.battle.did(key).outcome for key in "abcd"]
    assert outcomes == [Outcome.VICTORY] * 2 + [Outcome.DEFEAT] * 2


def test_f5_f16_only_charging_back_is_left_to_the_combat_phase():
    table = duel(troops("HI"), warband()).charge("ours", "theirs").do(NextPhase())
    table.refuses(Charge(unit="spare", targets=("rest",)), "F5")
    table.charge("theirs", "ours")
    assert pools(table)["theirs"] == (6 + 2, 5)


def test_the_computer_does_not_bring_up_and_send_back_a_support_for_ever():
    """With one die at the least, a support can add nothing, and so must not be counted as one."""
    table = Table({"front": troops("HI", 2, "B"), "behind": troops("HI")}, {"celts": warband(4)})
    table.charge("front", "celts").put("front", dps=4).put("celts", dps=4)
    for key in "front", "celts":
        table.put(key, contact=replace(table[key].contact, continuing=True))
    melee = table["front"].contact.melee
    changes = 0
    while idea := next(supporting.ideas(table.battle, Party.ATTACKER, melee), None):
        table.put("front", contact=replace(table["front"].contact, support=idea.support))
        changes += 1
        assert changes == 1
