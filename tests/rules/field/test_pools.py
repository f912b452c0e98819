import icepool
import pytest

from rules.field import pools
from rules.field.appraisal import appraise
from rules.field.pools import Fervour, Fighter
from rules.field.settings import Outcome
from rules.field.setup import Formation
from rules.reasons import Refusal
from rules.troops import FieldGrade, FieldType


def unit(kind="MI", grade="C", formation="line", engaged=4, **more):
    return Fighter(FieldType(kind), FieldGrade(grade), Formation(formation), engaged, **more)


@pytest.mark.parametrize(
    ("fighter", "dice"),
    [
        (unit(grade="A"), 6),
        (unit(grade="B"), 5),
        (unit(grade="D"), 3),
        (unit(engaged=11), 10),
        (unit(inspired=3), 6),
        (unit(supported=True), 5),
        (unit(formation="unformed", supported=True), 4),
        (unit(formation="wedge", lines=3), 5),
        (unit(formation="wedge", lines=3, supported=True), 5),
        (unit("HI"), 5),
        (unit("HI", charging=True), 6),
        (unit("HI", formation="unformed", charging=True), 4),
        (unit("HI", "B", "legion", lines=3, dps=1, charging=True), 8),
        (unit("HC", charging=True), 6),
        (unit("HC", pursuing=True), 6),
        (unit("Cataphracts", charging=True), 4),
        (unit(tribal=Fervour.FIRST_CHARGE, charging=True), 6),
        (unit("Chariots", "B", tribal=Fervour.CONTINUING), 4),
        (unit(tribal=Fervour.FIRST_CHARGE), 4),
        (unit(grade="D", tribal=Fervour.FIRST_CHARGE, charging=True), 3),
        (unit("HI", tribal=Fervour.FIRST_CHARGE, charging=True), 6),
        (unit("HI", formation="unformed", engaged=8, lines=3, dps=6), 8 - 4),
        (unit("HI", formation="unformed", engaged=8, lines=3, dps=7), 8 - 5),
        (unit(engaged=8, dps=4), 4),
        (unit(engaged=8, dps=5), 3),
        (unit("HI", formation="legion", lines=3, dps=6), 4 + 2 + 1 - 4),
        (unit("HI", formation="legion", engaged=8, lines=3, dps=7), 8 - 5),
        (unit(engaged=2, dps=4), 1),
    ],
)
def test_f2_f19_combat_dice(fighter, dice):
    pool = appraise(fighter, unit()).a
    assert pool.dice == dice == sum(each.value for each in pool.modifiers)


def test_f19_a_club_may_count_a_legions_front_line():
    legion = unit("HI", formation="legion", lines=3)
    assert appraise(legion, unit(), front_line_supports=True).a.dice == 4 + 3 + 1


@pytest.mark.parametrize(
    ("kind", "enemy", "dice"),
    [
        ("MC", unit("LI"), 6),
        ("Chariots", unit(dps=5), 6),
        ("Cataphracts", unit("LI"), 4),
        ("MC", unit("Bowmen"), 4),
        ("MC", unit("LC"), 4),
    ],
)
def test_f19_cavalry_ride_down_unformed_infantry(kind, enemy, dice):
    assert appraise(unit(kind), enemy).a.dice == dice


@pytest.mark.parametrize(
    ("fighter", "hits_on"),
    [
        (unit(), 5),
        (unit(formation="column"), 6),
        (unit("LI"), 6),
        (unit(dps=5), 6),
        (unit(pursuing=True), 6),
        (unit(against_ground=True), 6),
        (unit(flanked=True), 6),
        (unit("HI", formation="legion", flanked=True), 5),
        (unit("HI", formation="legion", rear=True), 6),
    ],
)
def test_f20_who_hits_only_on_six(fighter, hits_on):
    assert appraise(fighter, unit()).a.hits_on == hits_on


def test_f21_results_by_difference_in_hits():
    labels = [pools.outcome(margin).label for margin in (5, 4, 3, 1, 0, -1, -3, -4)]
    assert labels == [*["Victory"] * 2, *["Success"] * 2, "Level", *["Set-back"] * 2, "Defeat"]


def test_f21_fourteen_dice_against_twelve():
    strong, weaker = unit(grade="A", engaged=10, inspired=2), unit(grade="A", engaged=10)
    odds = [float(each) for each in appraise(strong, weaker).odds.values()]
    assert odds == pytest.approx([0.118623, 0.408291, 0.158972, 0.274055, 0.040059], abs=5e-7)


def test_f6_f21_a_leaders_automatic_hit_is_in_the_odds_as_icepool_has_them():
    five, six = (icepool.d6.map(lambda face, on=on: int(face >= on)) for on in (5, 6))
    margin = 7 @ five + 1 - 4 @ six
    odds = appraise(unit(engaged=7, leader=True), unit("LI")).odds
    assert odds[Outcome.VICTORY] == margin.probability(">=", 4)
    assert odds[Outcome.LEVEL] == margin.probability(0)
    assert sum(odds.values()) == 1


@pytest.mark.parametrize(
    ("fighter", "clause"),
    [
        (unit("Bowmen", charging=True), "F16"),
        (unit(dps=5, charging=True), "F16"),
        (unit("LC", charging=True), "F16"),
        (unit("HI", formation="wedge"), "F4"),
        (unit("HC", formation="legion"), "F4"),
    ],
)
def test_f4_f16_what_the_rules_forbid_is_not_appraised(fighter, clause):
    with pytest.raises(Refusal, match=clause):
        appraise(fighter, unit())
