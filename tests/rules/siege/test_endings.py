import pytest

from rules.dice import DiceWanted, TypedDice
from rules.reasons import Refusal
from rules.results import Ending, Fate, Party
from rules.siege import flight, honours
from rules.siege.abandonment import Tally
from rules.siege.actions import (
    Assault,
    Bombard,
    EndGo,
    Fight,
    Flee,
    MarchOut,
    Move,
    Shoot,
    Surrender,
    ThrowPips,
)
from rules.siege.factors import Approach, Conditions
from rules.siege.fortress import KEEP
from rules.siege.game import SIEGE
from rules.siege.setup import Purpose, SiegeResult
from rules.siege.state import Step, Zone
from rules.siege.works import Frontage, Works
from tests.rules.siege.armies import CINC, SUB, Table, ring, small_siege, unit

GARRISON = (
    unit("chief", 1, "Wb", role=CINC),
    unit("gauls", 9, "Wb"),
    unit("horse", 2, "Cv"),
    unit("noble", 1, "Wb", role=SUB, command=2),
    unit("bolts", 2, "Art", command=2),
)


def lines(*gaps):
    return {site: Frontage(line=True) for site in range(1, 9) if site not in gaps}


def storm(attacker, site):
    return Assault(attacker=attacker, site=site, approach=Approach.LADDER, conditions=Conditions())


def fallen(*gaps, **changes):
    """The keep is brought down on the chief."""
    works = Works(frontages=lines(*gaps) | {KEEP: Frontage(damage=6)})
    table = Table(defenders=GARRISON, works=works, **{"flight_through_gaps": True} | changes)
    table.do(Move(elements=("chief#1",), zone=Zone.WALL, site=KEEP))
    table.throw().do(Bombard(engine="onagers#1", site=KEEP), 6, 1)
    return table


def column(fates, name):
    return {fate.unit: getattr(fate, name) for fate in fates if getattr(fate, name)}


def report(ending, *fates, dice=(), gaps=None, **changes):
    typed = SiegeResult(winner=None, ending=Ending(ending), fates=fates, gaps=gaps)
    return SIEGE.report(small_siege(**{"defenders": GARRISON} | changes), typed, TypedDice(dice))


def test_s17_the_siege_is_undecided_after_the_agreed_bounds():
    table = Table(bound_limit=2).throw().next_bound().next_go()
    table.do(EndGo())
    assert (table.state.result.ending, table.state.result.winner) == (Ending.UNDECIDED, None)
    with pytest.raises(Refusal, match="over"):
        table.do(ThrowPips())


def test_s18_pips_do_not_pass_between_commands_and_generals_go_first():
    fates = honours.surrender(GARRISON, TypedDice([4, 6]))
    assert column(fates, "marched_out") == {
        "chief": 1,
        "horse": 2,
        "gauls": 1,
        "noble": 1,
        "bolts": 2,
    }
    assert column(fates, "captured") == {"gauls": 8}


def test_s18_the_defender_picks_exactly_what_the_dice_allow():
    table = Table(defenders=GARRISON)
    table.do(Surrender(), 2, 1)
    with pytest.raises(Refusal, match="Pick 2 for Chief, not 3"):
        table.do(MarchOut(picks={"gauls": 3}))
    table.do(MarchOut(picks={"gauls": 2, "bolts": 1}))
    result = table.state.result
    assert (result.ending, result.winner) == (Ending.SURRENDERED, Party.ATTACKER)
    assert sum(column(result.fates, "captured").values()) == 12


def test_s19_a_garrison_that_never_had_a_general_is_one_command():
    garrison = unit("gauls", 5, "Wb"), unit("levy", 5, "Hd", command=2)
    assert column(honours.surrender(garrison, TypedDice([3])), "marched_out") == {"gauls": 3}


def test_s19_the_city_falls_when_the_keep_collapses():
    assert "keep is in ruins" in fallen().log[-2]


@pytest.mark.parametrize(("dice", "falls"), [((6, 1), True), ((5, 1), False)])
def test_s19_the_city_falls_when_the_keeps_holder_recoils(dice, falls):
    table = Table(defenders=(unit("gauls", 12, "Wb"),)).throw()
    table.do(storm("blades#1", 3), 6, 1)
    table.do(storm("blades#2", KEEP), *dice)
    assert (table.state.result is not None) == falls


def test_s19_the_city_falls_when_the_keep_is_entered_empty():
    table = Table()
    table.do(Move(elements=("chief#1",), zone=Zone.INSIDE))
    table.throw().do(storm("blades#1", 3), 6, 1)
    table.do(storm("blades#2", KEEP))
    assert table.state.result.ending is Ending.STORMED


def test_s19_the_city_falls_with_its_last_general():
    table = Table(fortress=ring("gwww", keep=False)).throw()
    table.do(storm("blades#1", 3), 6, 1)
    table.do(Fight(striker="blades#2", target="chief#1"), 6, 1, override=True)
    assert "last defending general" in table.log[-2]


def test_s19_a_place_with_no_keep_falls_when_nobody_is_left_inside():
    table = Table(fortress=ring("gwww", keep=False), defenders=(unit("gauls", 1, "Wb"),)).throw()
    table.do(storm("blades#1", 1), 6, 1)
    assert table.state.result is None
    table.next_bound().do(Fight(striker="blades#1", target="gauls#1"), 6, 1)
    assert table.state.result.ending is Ending.STORMED


def test_s19_the_death_of_every_attacking_general_abandons_the_siege():
    table = Table(attackers=(unit("consul", 1, "Ps", role=CINC), unit("blades", 9, "Bd"))).throw()
    table.do(storm("consul#1", 3), 1, 6)
    assert table.state.result.ending is Ending.ABANDONED


def test_s20_ten_of_thirty_goes_on_and_eleven_ends_it():
    army = unit("blades", 30, "Bd"), unit("bolts", 6, "Art"), unit("carts", 3, "WWg")
    tally = Tally().reinforced(army)
    assert not tally.after(army, {"blades": 10, "bolts": 6, "carts": 3}).must_abandon
    assert tally.after(army, {"blades": 11}).must_abandon
    assert tally.after(army, {"blades": 4}).can_bear == 6


def test_s20_the_tally_runs_over_the_whole_siege():
    table = Table(tally=Tally(strength=30, lost=9)).throw()
    table.do(storm("blades#1", 1), 1, 6)
    assert table.state.result is None
    table.next_bound().do(storm("blades#2", 1), 1, 6)
    assert (table.state.result.ending, table.state.result.tally.lost) == (Ending.ABANDONED, 11)


def test_c10_troops_left_off_count_for_s20_and_share_the_outcome():
    table = Table(left_off={"blades": 9, "gauls": 10})
    assert (table.state.tally.strength, len(table.state.living(Party.DEFENDER))) == (12, 3)
    table.do(Surrender(), 1)
    table.do(MarchOut())
    assert column(table.state.result.fates, "captured") == {"gauls": 12}


def test_s21_with_no_gap_or_without_the_optional_rule_all_are_lost():
    for table in fallen(), fallen(1, flight_through_gaps=False):
        assert column(table.state.result.fates, "fled") == {}
        assert sum(column(table.state.result.fates, "captured").values()) == 14


def test_s21_an_attacking_element_closes_a_gap():
    assert fallen(Table().state.weak_point).state.step is Step.OVER


def test_s21_at_the_table_all_get_away_but_engines_and_those_cut_off():
    table = fallen(1)
    table.do(Flee(cut_off={"gauls": 2}))
    assert column(table.state.result.fates, "fled") == {"gauls": 7, "horse": 2, "noble": 1}
    assert column(table.state.result.fates, "captured") == {"gauls": 2, "bolts": 2}


def test_s21_each_gap_lets_out_a_die_of_generals_and_then_the_fastest():
    fates = flight.flee_by_dice(GARRISON, 2, TypedDice([1, 4]))
    assert column(fates, "fled") == {"chief": 1, "noble": 1, "horse": 2, "gauls": 1}


def test_s21_the_field_army_always_gets_away():
    assert column(fallen(field_army=("horse",)).state.result.fates, "fled") == {"horse": 2}


def test_s18_a_reported_surrender_throws_a_die_a_command_and_heeds_the_defenders_wishes():
    with pytest.raises(DiceWanted, match="Honours for Chief"):
        report("surrendered")
    result = report("surrendered", Fate(unit="gauls", destroyed=4, marched_out=5), dice=[2, 1])
    assert column(result.fates, "marched_out") == {"gauls": 2, "noble": 1}
    assert Fate(unit="gauls", destroyed=4, marched_out=2, captured=3) in result.fates


def test_s20_reported_losses_over_a_third_abandon_the_siege():
    assert report("undecided", Fate(unit="blades", destroyed=4)).ending is Ending.UNDECIDED
    assert report("undecided", Fate(unit="blades", destroyed=5)).winner is Party.DEFENDER
    with pytest.raises(Refusal, match="not over a third"):
        report("abandoned", Fate(unit="blades", destroyed=4), purpose=Purpose.ASSAULT)


def test_s19_wins_over_s20_when_a_report_meets_both():
    generals = Fate(unit="chief", destroyed=1), Fate(unit="noble", destroyed=1)
    assert report("abandoned", Fate(unit="blades", destroyed=9), *generals).ending is Ending.STORMED


def test_s21_a_reported_storm_uses_the_marks_or_else_the_dice():
    marked = report("stormed", Fate(unit="gauls", captured=8), flight_through_gaps=True)
    assert column(marked.fates, "fled") == {"chief": 1, "gauls": 1, "horse": 2, "noble": 1}
    diced = report("stormed", gaps=1, dice=[2], flight_through_gaps=True)
    assert column(diced.fates, "fled") == {"chief": 1, "noble": 1}
    with pytest.raises(Refusal, match="unless the lines have a gap"):
        report("stormed", Fate(unit="gauls", fled=1), gaps=0, flight_through_gaps=True)


@pytest.mark.parametrize(
    "fate",
    [
        Fate(unit="nobody", destroyed=1),
        Fate(unit="gauls", destroyed=10),
        Fate(unit="gauls", destroyed=-1),
        Fate(unit="gauls", routed=1),
        Fate(unit="gauls", captured=1),
        Fate(unit="blades", fled=1),
    ],
)
def test_a_report_of_what_cannot_have_happened_is_refused(fate):
    with pytest.raises(Refusal):
        report("undecided", fate)


def shoot_at_the_keep(table, *dice):
    """Stone throwers at +4 against warband at 3, with +3 for the keep."""
    holder = table.state.holder(KEEP).key
    conditions = Conditions(striker_other=4)
    table.throw().do(Shoot(shooter="onagers#1", target=holder, conditions=conditions), *dice)
    return holder


def test_s19_a_holder_that_recoils_from_a_shot_stays_in_the_keep():
    table = Table()
    holder = shoot_at_the_keep(table, 3, 1)
    assert (table.state.holder(KEEP).key, table.state.result) == (holder, None)
    assert table.log[-1].endswith("Chief recoiled, but stayed in the keep.")


def test_s19_a_holder_that_loses_its_own_exchange_of_shots_stays_too():
    table = Table(defenders=(unit("archers", 3, "Bw"),)).throw()
    holder = table.state.holder(KEEP).key
    shot = Shoot(shooter=holder, target="onagers#1", conditions=Conditions(shot_back=True))
    assert table.do(shot, 1, 5).outcome == "striker-recoils"
    assert (table.state.holder(KEEP).key, table.state.result) == (holder, None)


def test_s19_a_holder_shot_dead_is_replaced_by_foot_from_inside():
    table = Table(defenders=(unit("horse", 2, "Cv"), unit("gauls", 10, "Wb")))
    holder = shoot_at_the_keep(table, 6, 1)
    assert (table.place(holder)[0], table.state.result) == (Zone.DEAD, None)
    assert table.state.holder(KEEP).key == "gauls#10"
    assert table.log[-1].endswith("Gauls destroyed, and Gauls took over the keep.")


def test_s19_a_keep_emptied_by_shooting_has_still_to_be_entered():
    table = Table(defenders=(unit("gauls", 3, "Wb"),))
    shoot_at_the_keep(table, 6, 1)
    assert (table.state.holder(KEEP), table.state.result) == (None, None)
