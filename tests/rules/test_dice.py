import hashlib
import hmac
from collections import Counter

import pytest

from rules.dice import (
    AVERAGE_DIE,
    DiceWanted,
    RecordingDice,
    Roll,
    SeededDice,
    TypedDice,
    derive_seed,
)
from rules.reasons import Refusal


def test_c17_a_die_is_an_hmac_of_the_seed_and_its_purpose():
    digest = hmac.new(b"secret", b"dice/0/turn 1/tie", hashlib.sha256).hexdigest()
    number = int(digest, 16)

    assert SeededDice("secret").roll("turn 1/tie", 2) == (number % 6 + 1, number // 6 % 6 + 1)


def test_c17_repeating_a_roll_gives_the_same_dice_whatever_came_between():
    dice = SeededDice("secret")
    first = dice.roll("assault", 30)
    dice.roll("something else", 5)

    assert dice.roll("assault", 30) == first


def test_c17_each_game_has_dice_of_its_own():
    one, other = (SeededDice(derive_seed("secret", game)) for game in ("alesia", "gergovia"))

    assert one.roll("pips", 20) != other.roll("pips", 20)


def test_f3_the_average_die_shows_three_and_four_twice_as_often():
    shown = Counter(SeededDice("secret").roll("moves", 6000, AVERAGE_DIE))

    assert shown == pytest.approx({2: 1000, 3: 2000, 4: 2000, 5: 1000}, rel=0.1)


def test_recording_dice_keep_each_throw():
    dice = RecordingDice("secret")
    dice.hits("combat", 4, on=5)

    assert dice.rolls == [Roll("combat", SeededDice("secret").roll("combat", 4))]


def test_typed_dice_are_used_in_order_and_a_pool_is_just_its_hits():
    dice = TypedDice([4, 7])

    assert (dice.d6("pips"), dice.hits("combat", 12, on=5)) == (4, 7)


def test_typed_dice_say_what_is_still_wanted():
    with pytest.raises(DiceWanted) as wanted:
        TypedDice([3]).roll("move", 3, label="The Tenth's move")

    assert (wanted.value.label, wanted.value.count) == ("The Tenth's move", 2)


def test_a_typed_die_must_be_a_face_of_that_die():
    with pytest.raises(Refusal, match="2 to 5, not 6"):
        TypedDice([6]).roll("control", faces=AVERAGE_DIE)


def test_typed_hits_cannot_exceed_the_dice():
    with pytest.raises(Refusal, match="0 to 4 hits"):
        TypedDice([5]).hits("combat", 4, on=5)
