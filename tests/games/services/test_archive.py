import json
from dataclasses import replace

import pytest

from games import services
from games.access import Person
from games.models import Game
from rules.reasons import Refusal
from rules.results import Party
from tests.games.club import new_game, play, snapshot, undecided, undo


@pytest.fixture
def dumped(contested, rome, gaul):
    play(contested, rome, 23)
    undo(contested, gaul)
    services.invite_guest(contested, Person(rome), Party.ATTACKER, "Labienus")
    services.add_note(contested, Person(gaul), "The ramp", snapshot())
    services.report(contested, Person(rome), undecided(1))
    services.confirm(contested, Person(gaul))
    return services.dump_game(contested)


def test_a_restored_game_is_the_same_game(dumped, contested):
    copy = services.restore_game(json.loads(json.dumps(dumped)))
    assert copy.pk != contested.pk
    assert services.dump_game(Game.objects.get(pk=copy.pk)) == dumped
    assert services.result_of(copy) == services.result_of(contested)


def test_a_dump_holds_no_guests_link(dumped, contested):
    assert contested.seats.get(guest="Labienus").key not in json.dumps(dumped)


def test_c17_a_copy_can_be_given_a_new_seed(dumped, contested):
    assert services.restore_game(dumped, seed="another").seed_hash != contested.seed_hash


@pytest.mark.parametrize("kind", ["siege", "field"])
def test_a_game_that_has_not_begun_opens_as_it_was_last_set_out(kind, db):
    game = new_game(kind)
    changed = {"bound_limit": 3} if kind == "siege" else {"turn_limit": 3}
    services.set_out_again(game, replace(game.setup, **changed))
    assert services.verify(services.restore_game(services.dump_game(game)))


def change_first_unit(data, **changes):
    setup = json.loads(data["game"]["setup_json"])
    setup["attackers"][0] |= changes
    data["game"]["setup_json"] = json.dumps(setup)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data.update(version=99),
        lambda data: data.pop("entries"),
        lambda data: data.pop("opening"),
        lambda data: data["opening"].update(state_json=data["game"]["state_json"]),
        lambda data: change_first_unit(data, name="Another"),
        lambda data: change_first_unit(data, price="a lot") or data.update(version=1),
        lambda data: change_first_unit(data, count=10**9) or data.update(version=1),
        lambda data: data["entries"].pop(3),
        lambda data: data["game"].update(state_json="{}"),
        lambda data: data["game"].update(parent_url="https://example.org/"),
        lambda data: data["results"][0].update(outcome_json="nonsense"),
        lambda data: data["results"].clear(),
        lambda data: data["notes"][0].update(photograph="?!x"),
    ],
)
def test_a_damaged_game_is_refused_whole(dumped, damage):
    damage(dumped)
    with pytest.raises(Refusal):
        services.restore_game(dumped)
    assert Game.objects.count() == 1


def test_deleting_a_game_deletes_its_photographs(
    friendly, rome, django_capture_on_commit_callbacks
):
    photograph = services.add_note(friendly, Person(rome), "", snapshot()).photograph
    with django_capture_on_commit_callbacks(execute=True):
        services.delete_game(friendly, Person(rome))
    assert not photograph.storage.exists(photograph.name)
