from dataclasses import replace

import pytest

from rules.field.actions import Deploy, Initiative
from rules.field.forming import form_battle
from rules.field.game import BATTLE
from rules.field.setup import Draft, Formation, Wing
from rules.muster import muster
from rules.reasons import Refusal
from rules.results import Ending, Party
from rules.troops import TroopType
from tests.rules.field.table import Table, general, legate, legion, roster, troops, warband


def army(**units):
    return form_battle(roster(**units), roster(foe=warband())).attacker


@pytest.mark.parametrize(
    ("line", "sizes"),
    [
        (warband(6), [6]),
        (warband(7), [4, 3]),
        (warband(25), [5, 5, 5, 5, 5]),
        (legion(bases=11), [11]),
        (legion(bases=12), [10, 2]),
        (legion(bases=32), [11, 11, 10]),
        (legion(bases=28), [10, 10, 8]),
    ],
)
def test_f1_a_long_line_is_formed_into_units_of_legal_size(line, sizes):
    assert [unit.bases for unit in army(line=line).units] == sizes


def test_f1_a_lone_base_joins_its_own_class_or_else_stands_alone():
    units = army(band=warband(4), odd=warband(1), horse=troops("HC", 1)).units
    assert [[(d.unit, d.bases) for d in unit.drafts] for unit in units] == [
        [("horse", 1)],
        [("band", 4), ("odd", 1)],
    ]


def test_f1_f4_light_troops_are_unformed_and_legions_stand_in_three_lines():
    table = Table({"x": legion(), "slings": troops("LI")}, {"band": warband()})
    assert (table["x"].formation, table["x"].ranks) == (Formation.LEGION, (4, 3, 3))
    assert (table["band"].formation, table["band"].ranks) == (Formation.LINE, (6,))
    assert not table["slings"].formed


def test_f1_engines_and_baggage_stay_behind_and_horse_take_the_wings():
    train = [muster("bolts", 2, TroopType.ARTILLERY), muster("carts", 4, TroopType.BAGGAGE)]
    setup = form_battle([*train, *roster(foot=warband(), horse=troops("MC", 8))], [])
    assert [(unit.name, unit.wing) for unit in setup.attacker.units] == [
        ("horse 1", Wing.RIGHT),
        ("foot", Wing.CENTRE),
        ("horse 2", Wing.LEFT),
    ]


def test_f6_generals_become_leaders_and_an_army_without_one_gets_a_stand_in():
    led = army(labienus=legate(), caesar=general(), foot=warband())
    assert [(each.unit, each.general) for each in led.leaders] == [
        ("caesar", True),
        ("labienus", False),
    ]
    assert [(each.unit, each.general) for each in army(foot=warband()).leaders] == [(None, False)]


def test_f27_an_army_with_no_fighting_troops_is_beaten_before_it_starts():
    result = BATTLE.result(BATTLE.start(form_battle(roster(g=general()), roster(foot=warband()))))
    assert (result.winner, result.ending, result.fates) == (Party.DEFENDER, Ending.BEATEN, ())
    assert BATTLE.result(BATTLE.start(form_battle([], []))).ending is Ending.DRAWN


def test_rosters_that_share_a_key_are_refused():
    with pytest.raises(Refusal, match="same key"):
        BATTLE.start(form_battle(roster(foot=warband()), roster(foot=warband())))


@pytest.fixture
def table():
    ours = {"g": general(), "band": warband(), "spears": troops("HI"), "slings": troops("LI")}
    return Table(ours, {"foe": warband()}, first=None)


def redeploy(table, key=None, **changes):
    army = table.battle.setup.attacker
    units = [replace(unit, **changes) if unit.key == key else unit for unit in army.units]
    return Deploy(party=Party.ATTACKER, units=tuple(reversed(units)), leaders=army.leaders)


def test_f4_an_army_is_re_formed_and_re_ordered_before_the_first_turn(table):
    table.do(redeploy(table, "band", formation=Formation.WEDGE))
    assert [unit.key for unit in table.battle.army(Party.ATTACKER)] == ["slings", "spears", "band"]
    assert table["band"].ranks == (1, 2, 3)
    table.do(Initiative(first=Party.ATTACKER)).refuses(redeploy(table), "F5")


@pytest.mark.parametrize(
    ("key", "formation"),
    [("spears", Formation.WEDGE), ("spears", Formation.LEGION), ("slings", Formation.LINE)],
)
def test_f4_each_formation_is_only_for_some_troops(table, key, formation):
    assert table.refuses(redeploy(table, key, formation=formation), "F4").overridable


def test_f1_deploying_neither_creates_nor_mixes_bases(table):
    extra = table.refuses(redeploy(table, "spears", drafts=(Draft(unit="spears", bases=5),)), "")
    assert extra.reason == "The roster gives spears 4 bases, but 5 are deployed."
    mixed = (Draft(unit="spears", bases=4), Draft(unit="band", bases=1))
    table.refuses(redeploy(table, "spears", drafts=mixed), "F1")
    table.refuses(redeploy(table, "band", drafts=(Draft(unit="band", bases=7),)), "F1")


def test_f6_deploying_cannot_promote_a_leader(table):
    action = redeploy(table)
    promoted = (replace(action.leaders[0], exceptional=True),)
    table.refuses(replace(action, leaders=promoted), "F6")


def test_more_light_horse_leaves_the_heavier_horse_on_the_same_wings():
    def heavy_wings(light_bases):
        formed = army(foot=troops("HI"), light=troops("LC", light_bases), heavy=troops("HC", 15))
        return {unit.name: unit.wing for unit in formed.units if unit.name.startswith("heavy")}

    assert heavy_wings(6) == heavy_wings(12)


def test_a_name_that_both_armies_use_says_whose_it_is():
    ours = roster(aedui=troops("MC"), foot=legion())
    theirs = [replace(ours[0], key="theirs")]
    setup = form_battle(ours, theirs, attacker_name="Rome", defender_name="Gaul")
    assert [unit.name for unit in setup.attacker.units] == ["aedui (Rome)", "foot"]
    assert [unit.name for unit in setup.defender.units] == ["aedui (Gaul)"]
