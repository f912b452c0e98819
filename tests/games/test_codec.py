from typing import Annotated, Literal
from uuid import UUID

import pytest
from pydantic import Field, ValidationError

from games import codec
from rules.reasons import Refusal
from rules.siege.actions import Action, MarchOut, Move
from rules.siege.state import Zone


def test_an_action_is_read_back_by_its_tag():
    move = Move(elements=("blades#1",), zone=Zone.LINES, site=2)
    assert codec.load(Action, codec.dump(Action, move)) == move


def test_stored_text_keeps_the_order_of_a_mapping():
    text = codec.to_json(Action, MarchOut(picks={"warband": 1, "a": 2}))
    assert list(codec.from_json(Action, text).picks) == ["warband", "a"]


@pytest.mark.parametrize(
    ("sent", "field"),
    [
        ({"kind": "build-ramp"}, "action.site"),
        ({"kind": "build-ramp", "site": True}, "action.site"),
        ({"kind": "build-ramp", "site": 1, "comand": 2}, "action.comand"),
        ({"kind": "build-lines", "sites": [1, "two"]}, "action.sites.1"),
        ({"kind": "fly"}, "action"),
        ({"site": 1}, "action"),
        ([], "action"),
    ],
)
def test_what_is_wrong_is_refused_by_name(sent, field):
    with pytest.raises(Refusal) as refusal:
        codec.parse(Action, sent, "action")
    assert refusal.value.field == field


def test_a_form_may_send_its_numbers_as_text():
    assert codec.parse(Action, {"kind": "build-ramp", "site": "3"}, strict=False).site == 3


@pytest.mark.parametrize(
    ("shape", "sent", "reason"),
    [
        (
            Action,
            {"kind": "march-out", "picks": {"gauls": ""}},
            "Picks, gauls: it must be a whole number.",
        ),
        (list[bool], [True, "x"], "Number 2: it must be true or false."),
        (dict[str, int | bool], {"a_die": "x"}, "A die: it must be a whole number."),
        (Literal["a", "b"], "c", "It must be a or b."),
        (Annotated[float, Field(le=6)], 7, "It must be 6 or less."),
        (Annotated[list[int], Field(min_length=1)], [], "It needs at least 1 entry."),
        (UUID, "x", "It is not something that can go here."),
    ],
)
def test_a_fault_is_told_in_everyday_words(shape, sent, reason):
    with pytest.raises(Refusal) as refusal:
        codec.parse(shape, sent, strict=False)
    assert refusal.value.reason == reason


def test_a_long_list_of_nonsense_is_given_up_at_its_first_row():
    with pytest.raises(ValidationError) as error:
        codec.load(Action, {"kind": "build-lines", "sites": ["x"] * 100})
    assert error.value.error_count() == 1
