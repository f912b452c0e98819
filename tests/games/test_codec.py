import pytest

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
