import pytest

from rules.reasons import Refusal
from rules.siege.actions import Assault, BuildLines, Fight, Move, Sally, Shoot, ThrowDown, Work
from rules.siege.factors import Approach, Conditions
from rules.siege.fortress import KEEP
from rules.siege.setup import Purpose
from rules.siege.state import Zone
from rules.siege.works import Frontage, Works
from rules.troops import Trait
from tests.rules.siege.armies import CINC, Table, unit

RAMPED = Works(frontages={3: Frontage(ramp=3)})
PLAIN = Conditions()


def storm(attacker="blades#1", site=3, approach="ladder", conditions=PLAIN, **more):
    return Assault(
        attacker=attacker, site=site, approach=Approach(approach), conditions=conditions, **more
    )


def test_s2_deploying_is_free_and_defenders_may_start_outside():
    table = Table()
    table.do(Move(elements=("gauls#11", "gauls#12"), zone=Zone.APPROACH, site=2))
    assert table.throw(3).state.pips == {1: 3}
    assert table.place("gauls#12") == (Zone.APPROACH, 2)


def test_s2_after_two_bounds_the_defenders_go_in_and_the_field_army_draws_off():
    table = Table(
        defenders=(unit("gauls", 12, "Wb"), unit("horse", 2, "Cv")), field_army=("horse",)
    )
    table.do(Move(elements=("gauls#12", "horse#1"), zone=Zone.APPROACH, site=2))
    table.throw().next_bound()
    assert table.place("gauls#12") == (Zone.APPROACH, 2)
    table.next_bound()
    assert [table.place(key)[0] for key in ("gauls#12", "horse#1")] == [Zone.INSIDE, Zone.FIELD]


def test_s12_nobody_gets_inside_without_a_way_in():
    table = Table().throw()
    with pytest.raises(Refusal, match="S12"):
        table.do(Move(elements=("blades#2",), zone=Zone.INSIDE))
    with pytest.raises(Refusal, match="S12"):
        table.do(storm(site=KEEP))
    with pytest.raises(Refusal, match="no breach"):
        table.do(storm(approach="breach"))
    table.do(storm(), 6, 1)
    table.do(Move(elements=("blades#2",), zone=Zone.INSIDE))
    assert table.place("blades#2") == (Zone.INSIDE, KEEP)


def test_s12_troops_cross_by_a_war_wagon_only_once_it_has_won():
    table = Table().throw()
    with pytest.raises(Refusal, match="No war wagon"):
        table.do(storm(approach="war-wagon"))
    table.do(storm("tower#1", approach="war-wagon"), 4, 2)
    assert (table.place("tower#1"), table.state.holder(3)) == ((Zone.FOOT, 3), None)
    crossing = table.do(storm(approach="war-wagon", defender="gauls#12"), 3, 3)
    assert crossing.throw.factors == (5, 3)
    assert table.place("blades#1") == (Zone.WALL, 3)


def test_s13_mounted_keep_off_the_walls_and_go_in_only_by_a_breach():
    table = Table(defenders=(unit("gauls", 9, "Wb"), unit("horse", 1, "Cv"))).throw()
    table.do(storm(), 6, 1)
    with pytest.raises(Refusal, match="S13"):
        table.do(Move(elements=("consul#1",), zone=Zone.INSIDE))
    with pytest.raises(Refusal, match="S13"):
        table.next_go().do(Move(elements=("horse#1",), zone=Zone.WALL, site=2))


def test_c9_a_garrisons_mounted_serve_on_the_walls_as_inferior_auxilia():
    table = Table(defenders=(unit("horse", 9, "LH"),), purpose=Purpose.ASSAULT).throw()
    throw = table.do(storm(), 3, 2).throw
    assert (throw.factors, throw.totals) == ((4, 5), (7, 6))


def test_s14_overlaps_and_towers_are_read_off_the_plan():
    table = Table().throw()
    assert table.do(storm(site=4, conditions=None), 6, 1).throw.factors == (2, 6)
    table.do(Move(elements=("blades#3",), zone=Zone.FOOT, site=1))
    assert table.do(storm("blades#2", 2, conditions=None), 6, 1).throw.factors == (3, 5)


def test_s14_a_tower_helps_whichever_side_holds_it():
    table = Table().throw()
    table.do(storm(site=5), 6, 1)
    assert table.do(storm("blades#2", 4, conditions=None), 6, 1).throw.factors == (4, 5)


def test_s14_testudo_is_only_for_troops_allowed_it():
    with pytest.raises(Refusal, match="testudo"):
        Table().throw().do(storm(conditions=Conditions(striker_testudo=True)))
    table = Table(attackers=(unit("blades", 9, "Bd", traits=[Trait.TESTUDO]),)).throw()
    assert table.do(storm(conditions=None), 6, 1).throw.factors == (3, 5)


def test_s14_a_stone_throwers_shot_cancels_the_wall_for_that_bound():
    table = Table().throw()
    table.do(Shoot(shooter="onagers#1", target=table.state.holder(3).key), 1, 6)
    assert table.do(storm(conditions=None), 2, 2).throw.factors[1] == 3
    assert table.next_bound().do(storm("blades#2", conditions=None), 6, 1).throw.factors[1] == 5


def test_s14_only_missile_troops_shoot():
    with pytest.raises(Refusal, match="Only bows"):
        Table().throw().do(Shoot(shooter="blades#1", target="gauls#1"))


def test_s15_an_attacker_flees_on_its_first_recoil_from_a_ladder():
    table = Table().throw()
    table.do(storm(), 2, 2)
    assert table.place("blades#1") == (Zone.LINES, 3)
    assert "fled to the lines" in table.log[-1]
    assert table.state.tally.lost == 0


def test_s15_an_attacker_flees_on_its_second_recoil_and_the_count_restarts():
    table = Table(works=RAMPED).throw()
    for zone in Zone.FOOT, Zone.LINES, Zone.FOOT:
        table.do(storm(approach="ramp"), 1, 4)
        assert table.place("blades#1") == (zone, 3)
        table.next_bound()


def test_s15_a_tie_continues_and_an_element_fights_once_in_a_go():
    table = Table().throw()
    table.do(storm(), 2, 1)
    assert table.place("blades#1") == (Zone.FOOT, 3)
    with pytest.raises(Refusal, match="has fought"):
        table.do(storm())
    table.next_go().do(storm(), 2, 1)


def test_s15_the_winner_gains_the_section_and_can_be_thrown_off_it():
    table = Table().throw()
    holder = table.state.holder(3).key
    table.do(storm(), 6, 1)
    assert (table.place("blades#1"), table.place(holder)) == ((Zone.WALL, 3), (Zone.INSIDE, None))
    table.next_go().do(Fight(striker=holder, target="blades#1"), 6, 1)
    assert (table.place("blades#1"), table.place(holder)) == ((Zone.FOOT, 3), (Zone.WALL, 3))


def test_s16_defenders_come_out_at_any_time_but_only_by_a_gate():
    table = Table().throw()
    with pytest.raises(Refusal, match="S16"):
        table.do(Sally(elements=("gauls#12",), gate=2))
    with pytest.raises(Refusal, match="S16"):
        table.do(Fight(striker="gauls#12", target="onagers#1"))
    table.do(Sally(elements=("gauls#12",), gate=7))
    assert table.place("gauls#12") == (Zone.FOOT, 7)


def test_s16_a_beaten_engine_is_burnt():
    table = Table().throw().next_go()
    table.do(Sally(elements=("gauls#12",), gate=1))
    table.do(Fight(striker="gauls#12", target="onagers#1"), 4, 3)
    assert table.state.losses == {"onagers": 1}
    assert "burnt" in table.log[-1]


def test_s16_only_an_unguarded_work_is_thrown_down_for_a_pip():
    table = Table(
        attackers=(unit("blades", 9, "Bd"),), works=Works(frontages={8: Frontage(ramp=2)})
    )
    table.do(Move(elements=("blades#1",), zone=Zone.LINES, site=1))
    table.throw().do(BuildLines(sites=(1, 8)))
    with pytest.raises(Refusal, match="must sally"):
        table.next_go().do(ThrowDown(site=8, work=Work.LINE))
    table.do(Sally(elements=("gauls#12",), gate=1))
    with pytest.raises(Refusal, match="guarded"):
        table.do(ThrowDown(site=1, work=Work.LINE))
    table.do(ThrowDown(site=8, work=Work.LINE))
    table.do(ThrowDown(site=8, work=Work.RAMP))
    assert (table.state.works.at(8), table.state.pips) == (Frontage(ramp=1), {1: 4})


def test_an_empty_section_is_taken_without_dice():
    table = Table(defenders=(unit("chief", 1, "Wb", role=CINC),)).throw()
    table.do(storm())
    assert table.log[-1] == "Blades took wall 3 unopposed."
