"""The computer in command of one side, as the log, the pages and the API have it."""

import uuid

import pytest

from games import codec, services
from games.access import Person
from games.history import narrative
from games.history.opponent import commander_of
from games.history.records import records
from games.models import Entry, Game
from rules.field import actions
from rules.field.state import Phase
from rules.reasons import Refusal
from rules.results import Party
from rules.siege.actions import EndGo, Surrender, ThrowPips
from tests.games.club import campaign_game, new_game, tap, undo

Mark = Entry.Computer


def orders(game):
    return commander_of(game, game.state).intentions().orders


def overrule(game, user, action):
    key, sequence = str(uuid.uuid4()), game.sequence
    return services.overrule(game, Person(user), action, key=key, sequence=sequence)


@pytest.fixture
def battle(rome):
    """The computer has the Gauls, and the initiative."""
    game = new_game("field", creator=rome)
    services.choose_computer(game, Person(rome), Party.DEFENDER)
    tap(game, rome, actions.Initiative(first=Party.DEFENDER))
    return game


@pytest.fixture
def solo(rome):
    """A campaign's siege, whose garrison nobody holds."""
    game = campaign_game(rome, None)
    services.seat_computer(game, Party.DEFENDER)
    return game


def test_an_order_that_is_carried_out_is_logged_as_the_computers(battle, rome):
    assert tap(battle, rome, orders(battle)[0].offer.action).computer == Mark.ORDERED
    assert narrative.departures(battle) == []


def test_an_overruled_order_changes_nothing_and_comes_back_only_with_undo(battle, rome):
    order, before = orders(battle)[0], battle.state

    overrule(battle, rome, order.offer.action)

    assert (battle.state, order in orders(battle)) == (before, False)
    assert [each.sentences for each in narrative.departures(battle)] == [[order.says]]
    assert services.verify(battle)
    undo(battle, rome)
    assert orders(battle)[0] == order


def test_what_the_computer_has_not_ordered_cannot_be_overruled(battle, rome):
    with pytest.raises(Refusal, match="no such order"):
        overrule(battle, rome, actions.Draw())


def test_a_tap_that_would_skip_the_computers_go_needs_a_reason(battle, rome, client_for):
    sent = {"action": {"kind": "next-phase"}, "key": "phone.1", "sequence": battle.sequence}
    address, phone = f"{battle.get_absolute_url()}tap/", client_for(rome)

    refused = phone.post(address, sent, "application/json")
    insisted = phone.post(address, sent | {"override": "No time"}, "application/json")

    assert (refused.status_code, insisted.status_code) == (400, 200)
    assert battle.entries.last().computer == Mark.DISOBEYED


def test_a_script_may_skip_the_computers_go_but_the_log_says_so(battle, rome):
    assert tap(battle, rome, actions.NextPhase(to=Phase.CHARGE)).computer == Mark.DISOBEYED


def test_the_players_own_orders_bear_no_mark(solo, rome):
    assert [tap(solo, rome, each).computer for each in (ThrowPips(), EndGo())] == ["", ""]


def test_a_surrender_made_for_the_computer_stands_but_is_shown_with_the_result(
    solo, rome, client_for
):
    tap(solo, rome, ThrowPips())
    tap(solo, rome, Surrender())
    tap(solo, rome, orders(solo)[0].offer.action)

    page = client_for(rome).get(f"{solo.get_absolute_url()}result/").text
    assert solo.status == Game.Status.SETTLED
    assert "against the computer" in page
    assert page.count("Not as the computer ordered") == 1
    assert [(row["won"], row["against_computer"]) for row in records(Person(rome))] == [(1, 1)]


def test_a_player_whom_the_computer_stands_in_for_is_still_asked_to_confirm(contested, rome):
    services.seat_computer(contested, Party.DEFENDER)
    for action in (ThrowPips(), Surrender()):
        tap(contested, rome, action)
    tap(contested, rome, orders(contested)[0].offer.action)

    assert contested.status == Game.Status.REPORTED


def test_the_computer_does_not_come_into_a_campaigns_game_begun_without_it(contested, rome):
    tap(contested, rome, ThrowPips())
    services.seat_computer(contested, Party.DEFENDER)

    assert contested.computer_party == ""


def test_the_computer_gives_its_side_up_to_a_guest(battle, rome):
    services.invite_guest(battle, Person(rome), Party.DEFENDER, "Commius")

    assert battle.computer_party == ""
    with pytest.raises(Refusal, match="Commius commands"):
        services.choose_computer(battle, Person(rome), Party.DEFENDER)


def test_a_copy_keeps_the_computers_side_and_what_was_overruled(battle, rome):
    overrule(battle, rome, orders(battle)[0].offer.action)

    copy = services.restore_game(services.dump_game(battle))

    assert (copy.computer_party, orders(copy)) == ("defender", orders(battle))


def test_a_script_chooses_the_computer_then_overrules_one_order_and_obeys_the_next(
    friendly, rome, api_for
):
    api, game = api_for(rome), f"/api/v1/games/{friendly.pk}/"

    def send(action):
        sequence = api.get(f"{game}opponent/").json()["sequence"]
        step = {"action": action, "key": f"key {sequence}", "sequence": sequence}
        return api.post(f"{game}actions/", step).json()

    [pips] = api.put(f"{game}opponent/", {"party": "attacker"}).json()["orders"]
    assert pips["action"] == codec.dump(ThrowPips, ThrowPips())
    assert (
        "Nothing on the table" in send({"kind": "overrule", "order": pips["action"]})["action"][0]
    )
    assert send(pips["action"])["entry"]["computer"] == "ordered"
    first = api.get(f"{game}opponent/").json()["orders"][0]
    entry = send({"kind": "overrule", "order": first["action"]})["entry"]
    assert (entry["computer"], entry["sentences"]) == ("overruled", [first["says"]])
