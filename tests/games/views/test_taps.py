"""A tap is judged on the position that it finds, which its phone may not have seen."""

import uuid

import pytest

from games import codec
from rules.siege.actions import BuildRamp, EndGo, Move, ThrowPips
from rules.siege.state import Zone
from tests.games.club import tap

RAMP = {"kind": "build-ramp", "site": 3}


@pytest.fixture
def phone(friendly, rome, client_for):
    """Sends taps from a page that was drawn just after six PIPs were thrown."""
    tap(friendly, rome, ThrowPips(), dice=[6])
    client = client_for(rome)
    seen = {"sequence": 1, "moment": friendly.game_kind.moment_of(friendly.state)}

    def send(action, **more):
        sent = {"action": action, "key": f"phone.{uuid.uuid4()}", **seen, **more}
        reply = client.post(f"{friendly.get_absolute_url()}tap/", sent, "application/json")
        friendly.refresh_from_db()
        return reply

    return send


def test_a_phone_need_not_see_its_own_entries_before_it_taps_again(phone, friendly):
    replies = [
        phone(RAMP),
        phone(RAMP | {"site": 2}),
        phone({"kind": "undo"}),
        phone({"kind": "end-go"}),
    ]

    assert [each.status_code for each in replies] == [200] * 4
    assert friendly.step == 3


def test_a_tap_that_means_the_same_after_anothers_entry_is_entered_once(phone, friendly, rome):
    tap(friendly, rome, BuildRamp(site=2))

    assert [phone(RAMP, key="phone.1").status_code for _ in range(2)] == [200, 200]
    assert friendly.step == 3


def test_what_both_phones_tap_is_entered_once_unless_the_second_insists(phone, friendly, rome):
    march = Move(elements=("blades#1",), zone=Zone.LINES, site=3, pips=1)
    tap(friendly, rome, march)

    reply = phone(codec.dump(Move, march))

    assert (reply.status_code, friendly.step) == (409, 2)
    assert "already been entered" in reply.text
    assert f"<b>{rome}</b> entered" in reply.text
    assert phone(codec.dump(Move, march), sequence=2).status_code == 200


def test_a_tap_is_not_carried_into_a_bound_that_another_phone_began(phone, friendly, rome):
    for action in (EndGo(), ThrowPips(), EndGo(), ThrowPips()):
        tap(friendly, rome, action)

    assert "Play has moved on" in phone(RAMP).text
    assert friendly.step == 5


def test_undo_never_takes_back_an_entry_that_the_phone_has_not_seen(phone, friendly, rome):
    tap(friendly, rome, BuildRamp(site=2))

    assert phone({"kind": "undo"}).status_code == 409
    assert friendly.step == 2


def test_a_tap_that_anothers_entry_has_made_illegal_says_what_they_did(phone, friendly, rome):
    for site in (1, 2, 4, 5, 6, 7):
        tap(friendly, rome, BuildRamp(site=site))

    reply = phone(RAMP)

    assert reply.status_code == 409
    assert all(words in reply.text for words in ("S3", f"<b>{rome}</b> entered", "Do it anyway"))


def test_dice_that_were_thrown_for_another_roll_are_not_entered(phone, friendly):
    phone({"kind": "end-go"})

    reply = phone({"kind": "throw-pips"}, dice=[2], thrown=[{"label": "", "hits_on": 5}])

    assert (reply.status_code, friendly.step) == (400, 2)
    assert "Throw again" in reply.text
