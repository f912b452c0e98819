from dataclasses import replace
from decimal import Decimal

import pytest

from rules.dice import SeededDice
from rules.game import enforce
from rules.reasons import Refusal
from rules.results import Ending, Fate, Party
from rules.score.explaining import worked_example
from rules.score.game import SCORE
from rules.score.profile import Breaks, Share
from rules.score.sheet import Finish, Mark
from rules.score.shipped import ADLG, DBA, PROFILES
from rules.score.soundness import check_profile
from tests.rules.score.lists import setup_for

RED, BLUE = Party


def after(sheet, *actions):
    for action in actions:
        sheet = SCORE.fold(sheet, SCORE.decide(sheet, action, SeededDice("s"), enforce))
    return sheet


def losing(unit, count, state=1):
    return [Mark(unit=unit, element=element, state=state) for element in range(count)]


def test_dba_three_elements_and_the_general_are_five_and_lose_the_game():
    sheet = after(SCORE.start(setup_for("dba")), *losing("blue1", 3), *losing("blue0", 1))
    assert sheet.tally(BLUE).lost == 5
    result = after(sheet, Finish()).result
    assert (result.winner, result.ending) == (RED, Ending.BEATEN)
    assert set(result.fates) == {Fate(unit="blue0", destroyed=1), Fate(unit="blue1", destroyed=3)}


def test_dba_four_all_is_not_over():
    sheet = after(SCORE.start(setup_for("dba")), *losing("blue1", 4), *losing("red1", 4))
    with pytest.raises(Refusal, match="neither has lost more"):
        after(sheet, Finish())


def test_dbm_a_broken_command_counts_whole_and_its_survivors_are_routed():
    sheet = after(SCORE.start(setup_for("dbm")), *losing("blue4", 2))
    assert (sheet.tally(BLUE).lost, sheet.tally(BLUE).breaks_at) == (6, Decimal("8.5"))
    assert Fate(unit="blue4", destroyed=2, routed=3) in SCORE.so_far(sheet).fates


def test_the_same_loss_from_two_phones_counts_once_whichever_tile_each_tapped():
    fresh = (0,) * 6
    one, other = (Mark(unit="blue1", element=it, state=1, seen=fresh) for it in (0, 5))
    assert after(SCORE.start(setup_for("dba")), one, other).tally(BLUE).lost == 1


def test_a_second_loss_that_only_one_phone_saw_still_counts():
    first = Mark(unit="blue1", element=0, state=1, seen=(0,) * 6)
    second = Mark(unit="blue1", element=1, state=1, seen=(1, 0, 0, 0, 0, 0))
    assert after(SCORE.start(setup_for("dba")), first, first, second).tally(BLUE).lost == 2


@pytest.mark.parametrize("key", PROFILES)
def test_the_computer_finishes_and_either_of_two_like_armies_can_win(key):
    opening = SCORE.start(setup_for(key))
    winners = {SCORE.play_out(opening, SeededDice(str(seed))).winner for seed in range(12)}
    assert winners >= set(Party)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"worth": Decimal(0)}, "No game could end"),
        ({"breaks_at": Decimal(40)}, "has only 14 to lose"),
        ({"breaks_at": Decimal(0)}, "end at once"),
        ({"breaks": Breaks.WORTH, "army_share": Share(3, 2)}, "No game could end"),
        ({"command_share": Share(0, 3)}, "broken at once"),
    ],
)
def test_a_profile_that_makes_no_game_is_refused_with_the_reason(changes, reason):
    with pytest.raises(Refusal, match=reason):
        check_profile(replace(DBA, **changes))


def test_the_worked_example_follows_the_profile_to_the_break():
    stages = [(it.blow, it.lost, it.broken) for it in worked_example(ADLG)]
    assert stages == [
        ("One unit is disordered", 1, False),
        ("One unit is lost", 3, False),
        ("The general falls", 5, False),
        ("The camp is taken", 9, False),
        ("It loses 6 units more", 21, True),
    ]
