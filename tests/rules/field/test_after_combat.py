from dataclasses import replace

import pytest

from rules.dice import SeededDice
from rules.field.actions import (
    Block,
    Capture,
    Catch,
    Concede,
    ControlTest,
    EndTurn,
    Escape,
    Hold,
    Loot,
    Morale,
    NextPhase,
    Relieve,
    Shoot,
    Steady,
)
from rules.field.game import BATTLE
from rules.field.settings import AfterCombatTable, Response
from rules.field.setup import Formation
from rules.field.state import Status
from rules.reasons import Refusal
from rules.results import Ending, Fate, Party, Result
from tests.rules.field.table import Table, general, legate, legion, troops, warband

HITS = [(4, 0), (1, 0), (0, 0), (0, 1), (0, 4)]


def engaged(ours, theirs, **options):
    reserve = legion(bases=22)
    table = Table({"ours": ours, "a": reserve}, {"theirs": theirs, "b": reserve}, **options)
    return table.charge("ours", "theirs")


def moves(ours, theirs):
    return [engaged(ours, theirs).fight("ours", *hits).due("ours") for hits in HITS]


def test_f22_the_table_of_after_combat_moves():
    horse = troops("HC", 6)
    assert moves(warband(), warband()) == ["pursue", "follow up", "halt", "fall back", "retire"]
    assert moves(horse, warband()) == ["pursue", "retire", "retire", "retire", "retire"]
    assert moves(horse, horse) == ["pursue", "follow up", "halt", "retire", "rout"]
    foot = [engaged(horse, warband()).fight("ours", *hits[::-1]).due("theirs") for hits in HITS]
    assert foot == ["halt", "halt", "halt", "halt", "rout"]


def test_f22_the_unformed_retire_from_a_set_back_and_the_shaken_rout_from_a_defeat():
    assert engaged(warband(), troops("LI")).fight("ours", 1, 0).due("theirs") == "retire"
    shaken = engaged(warband(), warband()).put("theirs", dps=3).fight("ours", 4, 0)
    assert shaken.due("theirs") == "rout"


def test_f22_a_club_can_replace_the_table():
    ruling = AfterCombatTable()
    own = replace(ruling, foot_v_foot=replace(ruling.foot_v_foot, success=Response.HALT))
    table = engaged(warband(), warband(), settings={"after_combat": own}).fight("ours", 1, 0)
    assert table.due("ours") == "halt"
    assert table.next_turn()["ours"].contact is None


def test_f22_a_fall_back_that_is_followed_up_keeps_the_combat_going():
    table = engaged(warband(), warband()).fight("ours", 1, 0).do(EndTurn())
    assert table.told == ["theirs fell back 1″. (F22)", "ours followed up. (F22)"]
    assert table["theirs"].formed
    assert table["ours"].contact.continuing


def test_f22_only_good_romans_may_halt_instead_of_pursuing():
    table = engaged(legion("B"), warband()).fight("ours", 4, 0).do(Hold(unit="ours"))
    assert table.do(EndTurn())["ours"].status is Status.STANDING
    engaged(legion("C"), warband()).fight("ours", 4, 0).refuses(Hold(unit="ours"), "F22")


def test_f22_a_unit_with_no_room_to_give_ground_loses_a_base():
    table = engaged(warband(), warband()).fight("ours", 1, 0)
    table.refuses(Block(unit="ours"), "F22")
    assert table.do(Block(unit="theirs"))["theirs"].bases == 5


def routed():
    return engaged(troops("HC", 6), troops("HC", 6)).fight("ours", 4, 0).do(EndTurn()).calm()


def test_f17_f18_f22_routers_are_pursued_until_caught_or_clear():
    table = routed()
    assert (table["ours"].status, table["ours"].formed) == (Status.PURSUING, False)
    assert table.do(Catch(unit="ours", target="theirs"), 3)["theirs"].bases == 2
    table.refuses(Loot(unit="ours"), "F18")
    assert table.do(Escape(unit="theirs"))["theirs"].status is Status.FLED


def test_f18_pursuers_with_nobody_left_to_chase_loot_the_baggage():
    table = routed().do(Escape(unit="theirs")).next_turn().do(ControlTest(units=("ours",)), 4)
    assert table.next_turn()["ours"].status is Status.LOOTING


def test_f22_a_router_whom_nobody_pursues_is_removed():
    table = routed().next_turn().do(ControlTest(units=("ours",)), 1)
    assert table.do(NextPhase()).do(NextPhase())["theirs"].status is Status.FLED


def test_f23_a_legion_relieves_once_for_each_extra_line_and_then_stays_put():
    table = engaged(legion(), legion())
    for dps in (1, 2):
        table.fight("ours", 0, 1).do(Relieve(unit="ours")).refuses(Relieve(unit="ours"), "F23")
        assert (table["ours"].dps, table.due("ours")) == (dps, "halt")
        table.next_turn()
    table.fight("ours", 0, 0).refuses(Relieve(unit="ours"), "F23")


def shot(target, hits, **position):
    table = Table({"bows": troops("Bowmen", 6)}, {"unit": target}).put("unit", **position)
    return table.do(Shoot(unit="bows", target="unit"), hits)["unit"]


def test_f24_a_unit_is_shaken_at_five_dps_and_further_ones_remove_bases():
    found = [shot(warband(), dps) for dps in (4, 5, 7)]
    assert [(u.dps, u.shaken, u.formed, u.bases) for u in found] == [
        (4, False, True, 6),
        (5, True, False, 6),
        (5, True, False, 4),
    ]


def test_f24_a_legion_bears_one_more_for_each_extra_line_and_loses_from_the_front():
    assert not shot(legion(), 6).shaken
    assert shot(legion(), 1, dps=7, shaken=True).ranks == (3, 3, 3)
    assert shot(warband(), 6, formation=Formation.WEDGE, ranks=(1, 2, 3)).ranks == (1, 2, 2)


def test_f26_a_leaders_steady_rallies_a_shaken_unit():
    table = Table({"g": general(), "x": legion()}, {"band": warband()})
    table.shake("x").put("g", attached="x").do(Steady(leader="g"))
    assert (table["x"].dps, table["x"].shaken) == (4, False)


@pytest.mark.parametrize(
    ("unit", "dps"),
    [(troops("HI"), [2]), (warband(), [1]), (troops("Bowmen"), []), (troops("LI"), [])],
)
def test_f25_retiring_disorders_friends(unit, dps):
    table = engaged(warband(), unit).fight("ours", 4, 0).do(EndTurn())
    assert [each for _, each in table.alarms] == dps


@pytest.mark.parametrize(
    ("unit", "dps"), [(legion(), [3]), (legion(bases=7), [2]), (warband(), [2]), (troops("LI"), [])]
)
def test_f25_a_rout_disorders_friends_by_the_bases_then_left(unit, dps):
    table = engaged(troops("HC", 6), unit).fight("ours", 4, 0).do(EndTurn())
    assert [each for _, each in table.alarms] == dps


def test_f25_a_general_counts_double_and_nothing_goes_on_until_the_table_answers():
    table = Table({"g": general(), "l": legate(), "x": legion()}, {"band": warband()})
    table.do(Capture(leader="l")).refuses(NextPhase(), "F25")
    table.do(Morale(units=("x",))).do(Capture(leader="g")).do(Morale(units=("x",)))
    assert table["x"].dps == 1 + 2


def test_f25_morale_cascades_and_each_cause_counts_once():
    theirs = {"a": troops("MI", 2), "b": troops("MI", 2), "c": warband()}
    table = Table({"horse": troops("HC", 6)}, theirs).shake("b")
    table.charge("horse", "a").fight("horse", 4, 0).do(EndTurn())
    table.refuses(Morale(units=("a",)), "F25")
    assert table.do(Morale(units=("b", "c"))).alarms == [("b perished", 2)]
    assert table.do(Morale(units=("c",)))["c"].dps == 4
    assert table.do(Catch(unit="horse", target="a"), 3).alarms == []


def two_armies(**options):
    ours = {"g": general(), "a": warband(), "b": warband(), "slings": troops("LI", 6)}
    return Table(ours, {"c": troops("LC"), "d": troops("LI")}, **options)


def test_f27_an_army_is_beaten_at_half_its_non_light_bases():
    assert two_armies().shake("slings").put("a", ranks=(1,)).do(EndTurn()).result is None
    result = two_armies().shake("a").do(EndTurn()).result
    assert result == Result(winner=Party.DEFENDER, ending=Ending.BEATEN)


def test_f27_an_all_light_army_counts_every_base():
    assert two_armies().shake("c").do(EndTurn()).result.winner is Party.ATTACKER


def test_f27_both_at_once_or_the_turn_limit_is_a_draw():
    assert two_armies().shake("a").shake("c").do(EndTurn()).result.ending is Ending.DRAWN
    assert two_armies(turn_limit=2).next_turn().do(EndTurn()).result.ending is Ending.DRAWN


def test_f27_a_concession_gives_losses_by_roster_line():
    table = Table({"g": general(), "band": warband(4), "odd": warband(1)}, {"x": legion()})
    table.put("band", ranks=(3,), status=Status.ROUTING).do(Capture(leader="g"))
    assert table.do(Concede(party=Party.ATTACKER)).result.fates == (
        Fate(unit="g", captured=1),
        Fate(unit="band", destroyed=1, routed=3),
        Fate(unit="odd", destroyed=1),
    )
    table.refuses(EndTurn(), "F27")


def report(*fates, winner=Party.ATTACKER, ending=Ending.BEATEN):
    result = Result(winner=winner, ending=ending, fates=fates)
    return BATTLE.report(two_armies().battle.setup, result, SeededDice("unused"))


def test_a_report_keeps_its_losses_and_drops_empty_lines():
    lost = Fate(unit="c", destroyed=1, routed=3)
    assert report(Fate(unit="a"), lost).fates == (lost,)


@pytest.mark.parametrize(
    "wrong",
    [
        lambda: report(Fate(unit="c", destroyed=2, routed=3)),
        lambda: report(Fate(unit="c", destroyed=-1)),
        lambda: report(Fate(unit="c", fled=1)),
        lambda: report(Fate(unit="c", routed=1), Fate(unit="c", routed=1)),
        lambda: report(Fate(unit="nobody", routed=1)),
        lambda: report(winner=None),
        lambda: report(ending=Ending.DRAWN),
        lambda: report(ending=Ending.STORMED),
    ],
)
def test_a_report_that_cannot_be_is_refused(wrong):
    with pytest.raises(Refusal):
        wrong()
