import threading
from contextlib import suppress

import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import services
from games.access import Person
from games.errors import Stale
from games.history.positions import position_at
from games.models import Entry, Game
from rules.dice import DiceWanted, SeededDice
from rules.reasons import Refusal
from rules.siege.actions import BuildRamp, EndGo, GiveUp, ThrowPips
from tests.games.club import SEED, new_game, play, tap, undo


def test_c17_the_servers_dice_can_be_checked_against_the_seed(friendly, rome):
    [throw] = tap(friendly, rome, ThrowPips()).throws
    assert tuple(throw["values"]) == SeededDice(SEED).roll(throw["purpose"])
    assert friendly.state.pips == {1: throw["values"][0]}


def test_c17_undoing_a_roll_and_repeating_it_gives_the_same_dice(friendly, rome):
    throws = [tap(friendly, rome, ThrowPips()).throws]
    for _ in range(5):
        undo(friendly, rome)
        throws.append(tap(friendly, rome, ThrowPips()).throws)
    assert throws == [throws[0]] * 6


def test_typed_dice_are_used_and_marked(friendly, rome):
    entry = tap(friendly, rome, ThrowPips(), dice=[5])
    assert (friendly.state.pips, entry.typed_dice) == ({1: 5}, True)


@pytest.mark.parametrize(("dice", "error"), [([], DiceWanted), ([7], Refusal), ([3, 3], Refusal)])
def test_the_wrong_dice_change_nothing(friendly, rome, dice, error):
    with pytest.raises(error):
        tap(friendly, rome, ThrowPips(), dice=dice)
    assert Game.objects.get().sequence == Entry.objects.count() == 0


def test_a_repeated_tap_acts_once(friendly, rome):
    first = tap(friendly, rome, ThrowPips(), key="tap", sequence=0)
    assert tap(friendly, rome, ThrowPips(), key="tap", sequence=0) == first
    assert friendly.sequence == 1


def test_a_key_cannot_be_used_for_another_action(friendly, rome):
    tap(friendly, rome, ThrowPips(), key="tap")
    with pytest.raises(Stale):
        tap(friendly, rome, EndGo(), key="tap")


def test_a_tap_made_from_an_old_position_is_refused(contested, rome, gaul):
    tap(contested, rome, ThrowPips())
    with pytest.raises(Stale):
        tap(contested, gaul, EndGo(), sequence=0)


@pytest.mark.django_db(transaction=True)
def test_of_several_phones_tapping_at_once_one_is_entered(friendly, rome):
    tap(friendly, rome, ThrowPips())
    together = threading.Barrier(6)

    def phone():
        game = Game.objects.get()
        together.wait()
        with suppress(Stale):
            tap(game, rome, EndGo())
        connection.close()

    phones = [threading.Thread(target=phone) for _ in range(6)]
    for each in phones:
        each.start()
    for each in phones:
        each.join()
    assert Game.objects.get().sequence == Entry.objects.count() == 2


def test_a_refusal_is_overridden_with_a_reason_that_goes_in_the_log(friendly, rome):
    tap(friendly, rome, ThrowPips(), dice=[1])
    tap(friendly, rome, BuildRamp(site=2))
    with pytest.raises(Refusal) as refusal:
        tap(friendly, rome, BuildRamp(site=3), override="  ")
    entry = tap(friendly, rome, BuildRamp(site=3), override="We forgot a PIP")
    assert refusal.value.overridable
    assert (entry.override, entry.waived) == ("We forgot a PIP", [str(refusal.value)])


def test_a_reason_that_was_not_needed_is_not_logged_as_an_override(friendly, rome):
    assert tap(friendly, rome, ThrowPips(), override="Just in case").override == ""


@pytest.mark.parametrize("kind", ["siege", "field"])
def test_undo_appends_and_goes_back_through_every_position(rome, kind, monkeypatch):
    for module in ("games.history.positions", "games.services.playing"):
        monkeypatch.setattr(f"{module}.STEPS_BETWEEN_SNAPSHOTS", 3)
    game, positions = new_game(kind, creator=rome), []
    for _ in range(7):
        positions.append(game.state)
        play(game, rome, 1)
    assert [position_at(game, step) for step in range(7)] == positions
    while positions:
        undo(game, rome)
        assert game.state == positions.pop()
        assert services.verify(game)
    assert (game.entries.count(), game.status) == (14, "unplayed")
    with pytest.raises(Refusal, match="nothing to undo"):
        undo(game, rome)


def test_a_tap_takes_no_more_queries_in_a_long_log(friendly, rome):
    with CaptureQueriesContext(connection) as early:
        play(friendly, rome, 1)
    play(friendly, rome, 25)
    with CaptureQueriesContext(connection) as late:
        play(friendly, rome, 1)
    assert len(late) == len(early)


def test_a_friendly_game_ends_with_its_log_and_the_ending_can_be_undone(friendly, rome):
    tap(friendly, rome, GiveUp())
    assert (friendly.result.source, friendly.result.ending) == ("logged", "abandoned")
    undo(friendly, rome)
    assert (friendly.is_open, services.result_of(friendly)) == (True, None)


def test_only_players_write_the_log(contested, umpire, person):
    for outsider in (umpire, person("stranger"), None):
        with pytest.raises(PermissionDenied):
            tap(contested, outsider, ThrowPips())


def test_a_sealed_game_takes_nothing_until_it_is_unsealed(contested, rome):
    tap(contested, rome, ThrowPips())
    services.seal(contested)
    with pytest.raises(Stale):
        tap(contested, rome, EndGo())
    with pytest.raises(Stale):
        undo(contested, rome)
    services.unseal(contested)
    assert tap(contested, rome, EndGo()).number == 2


@pytest.mark.parametrize("kind", ["siege", "field"])
def test_c7_the_computer_finishes_from_the_log_and_leaves_an_ordinary_one(rome, kind):
    game = new_game(kind, creator=rome)
    play(game, rome, 3)
    expected = game.game_kind.rules.play_out(game.state, SeededDice(SEED))
    assert services.play_out(game) == expected
    assert list(game.entries.values_list("kind", flat=True)[2:4]) == ["played", "computed"]
    assert services.verify(game)


def test_undo_takes_back_all_of_the_computers_play_in_a_friendly_game(friendly, rome):
    play(friendly, rome, 2)
    before = friendly.state
    services.ask_for_computer(friendly, Person(rome))
    undo(friendly, rome)
    assert (friendly.state, friendly.status) == (before, "in_play")


def test_c7_the_computer_plays_when_both_agree_and_its_result_is_final(contested, rome, gaul):
    services.ask_for_computer(contested, Person(rome))
    services.ask_for_computer(contested, Person(rome))
    assert contested.status == "unplayed"
    services.ask_for_computer(contested, Person(gaul))
    assert contested.result.source == "computed"
    with pytest.raises(Stale):
        undo(contested, rome)


def test_agreeing_to_the_computer_lapses_when_play_goes_on(contested, rome, gaul):
    services.ask_for_computer(contested, Person(rome))
    tap(contested, gaul, ThrowPips())
    services.ask_for_computer(contested, Person(gaul))
    assert contested.status == "in_play"


def test_verify_notices_a_position_that_the_log_does_not_lead_to(friendly, rome):
    opening = friendly.state_json
    play(friendly, rome, 2)
    friendly.state_json = opening
    assert not services.verify(friendly)
