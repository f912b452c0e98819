from itertools import product

import pytest

from rules.game import enforce
from rules.reasons import Modifier, Refusal
from rules.siege import factors
from rules.siege.combat import Contest, Outcome, compare, graded
from rules.siege.factors import Approach, Conditions, Fighter, Position
from rules.siege.settings import Factors, SiegeSettings
from rules.troops import Grade, TroopType

BLADES, WARBAND = Fighter(type=TroopType.BLADES), Fighter(type=TroopType.WARBAND)
BOWS = Fighter(type=TroopType.BOWS)
TOWER = Fighter(type=TroopType.WAR_WAGONS, grade=Grade.SUPERIOR)
ONAGER = Fighter(type=TroopType.ARTILLERY, grade=Grade.SUPERIOR)
SETTINGS = SiegeSettings()


def assault(attacker=BLADES, defender=WARBAND, position="wall", approach="ladder", **conditions):
    where = Position(position), Approach(approach)
    return factors.assault(attacker, defender, *where, Conditions(**conditions), SETTINGS)


def shooting(shooter, victim, position=None, **conditions):
    return factors.shooting(shooter, victim, (None, position), Conditions(**conditions), SETTINGS)


def test_s15_four_against_two_gives_the_published_chances():
    contest = Contest(striker=(Modifier(4, "", ""),), target=(Modifier(2, "", ""),))
    assert list(contest.chances.values()) == [9, 17, 4, 6, 0]


@pytest.mark.parametrize(
    ("position", "approach", "expected", "chances"),
    [
        ("wall", "ladder", (4, 5), [0, 10, 5, 19, 2]),
        ("wall", "ramp", (7, 5), [2, 24, 4, 6, 0]),
        ("keep", "ladder", (4, 8), [0, 1, 2, 24, 9]),
    ],
)
def test_s14_blades_against_warband_give_the_tabled_chances(position, approach, expected, chances):
    contest = assault(position=position, approach=approach)
    assert (contest.factors, list(contest.chances.values())) == (expected, chances)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"position": "gatehouse"}, (4, 7)),
        ({"position": "breach", "approach": "breach"}, (5, 3)),
        ({"position": "temporary-wall", "approach": "ladder"}, (4, 3)),
        ({"stoned": True}, (4, 3)),
        ({"stoned": True, "position": "keep"}, (4, 6)),
        ({"approach": "war-wagon"}, (5, 3)),
        ({"approach": "war-wagon", "position": "gatehouse"}, (5, 5)),
        ({"approach": "war-wagon", "attacker": TOWER}, (3, 3)),
        ({"approach": "war-wagon", "attacker": Fighter(type=TroopType.WAR_WAGONS)}, (3, 5)),
        ({"approach": "war-wagon", "attacker": Fighter(**vars(TOWER) | {"ram": True})}, (4, 3)),
        ({"target_near_tower": True}, (4, 6)),
        ({"striker_near_tower": True}, (5, 5)),
        ({"striker_testudo": True}, (5, 5)),
        ({"upslope": True}, (4, 6)),
        ({"overlaps": 2}, (2, 5)),
        ({"defender": Fighter(type=TroopType.WARBAND, general=True)}, (4, 6)),
    ],
)
def test_s14_each_modifier(changes, expected):
    assert assault(**changes).factors == expected


def test_s13_mounted_cross_a_breach_at_minus_two_and_are_fought_as_mounted():
    knights = Fighter(type=TroopType.KNIGHTS)
    assert assault(knights, BOWS, "breach", "breach").factors == (1, 4)


@pytest.mark.parametrize(
    ("troops", "approach"),
    [*product(["Pk", "Cv", "El"], ["ladder", "ramp", "war-wagon"]), ("Wb", "war-wagon")],
)
def test_s13_who_may_not_cross_a_wall(troops, approach):
    with pytest.raises(Refusal, match="S13"):
        factors.check_approach(TroopType(troops), Position.WALL, Approach(approach), enforce)


def test_s14_a_shooter_that_is_not_shot_back_at_suffers_nothing():
    chances = shooting(BOWS, BLADES).chances
    assert chances[Outcome.STRIKER_RECOILS] == chances[Outcome.STRIKER_DESTROYED] == 0
    assert shooting(BOWS, BOWS, shot_back=True).chances[Outcome.STRIKER_RECOILS] > 0


def test_s14_a_pavise_helps_against_shooting_only():
    shielded = Fighter(type=TroopType.BOWS, pavise=True)
    assert shooting(BOWS, shielded).factors == (2, 3)
    assert assault(defender=shielded).factors == (4, 4)


def test_s14_only_stone_throwers_shoot_through_a_wall():
    assert shooting(ONAGER, WARBAND, Position.WALL).factors == (4, 3)
    assert shooting(Fighter(type=TroopType.ARTILLERY), WARBAND, Position.WALL).factors == (4, 5)


@pytest.mark.parametrize(
    ("totals", "outcome"),
    [
        ((8, 4), Outcome.TARGET_DESTROYED),
        ((9, 5), Outcome.TARGET_RECOILS),
        ((6, 6), Outcome.TIE),
        ((4, 7), Outcome.STRIKER_RECOILS),
        ((4, 8), Outcome.STRIKER_DESTROYED),
    ],
)
def test_s15_half_or_less_is_destroyed_and_more_than_half_recoils(totals, outcome):
    assert compare(*totals) is outcome


def test_grades_are_applied_once_on_the_first_comparison():
    assert [graded(score, 5, Grade.SUPERIOR) for score in (4, 5, 6)] == [5, 5, 6]
    assert [graded(score, 5, Grade.INFERIOR) for score in (4, 5, 6)] == [3, 4, 6]
    four = (Modifier(4, "", ""),)
    contest = Contest(striker=four, target=four, grades=(Grade.SUPERIOR, Grade.INFERIOR))
    assert contest.settle((1, 2)) == ((6, 6), Outcome.TIE)


def test_a_club_may_switch_grading_off_and_change_a_factor():
    table = {**SETTINGS.factors, TroopType.WAR_WAGONS: Factors(foot=5, mounted=5)}
    contest = factors.melee(
        TOWER, BLADES, Conditions(), SiegeSettings(grading=False, factors=table)
    )
    assert contest.settle((1, 2)) == ((6, 7), Outcome.STRIKER_RECOILS)


def test_s14_other_dbm_factors_are_added_as_told_within_reason():
    told = Conditions(striker_other=1, target_other=-2)
    assert factors.melee(BLADES, BLADES, told, SiegeSettings()).factors == (6, 3)
    with pytest.raises(Refusal, match="at most"):
        factors.melee(BLADES, BLADES, Conditions(striker_other=5), SiegeSettings())
