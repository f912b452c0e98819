import pytest
from django.core.exceptions import PermissionDenied

from games import services
from games.access import Person, access_to
from games.history.records import records
from games.models import Game
from rules.results import Party
from rules.siege.actions import ThrowPips
from tests.games.club import campaign_game, new_game, tap, victory

ATTACKER, DEFENDER = Party


def test_c16_a_campaign_game_is_seen_only_by_those_in_it_until_published(contested, umpire, person):
    def seen():
        people = (umpire, person("stranger"), None)
        return [access_to(contested, Person(each, [""])).can_see for each in people]

    assert seen() == [True, False, False]
    services.publish(contested)
    assert seen() == [True, True, False]
    services.publish(contested, Game.Audience.EVERYONE)
    assert seen() == [True, True, True]


def test_a_guests_link_works_until_it_is_revoked(friendly, rome):
    seat = services.invite_guest(friendly, Person(rome), DEFENDER, "Ambiorix")
    guest = Person(keys=[seat.key])
    assert services.act(friendly, guest, ThrowPips(), key="a", sequence=0).author == "Ambiorix"
    assert not access_to(new_game(creator=rome), guest).can_see
    services.revoke_guest(friendly, Person(rome), seat.pk)
    assert not access_to(friendly, guest).can_see


def test_nobody_gets_a_link_for_a_side_that_somebody_else_holds(contested, rome, umpire):
    for user in (rome, umpire):
        with pytest.raises(PermissionDenied):
            services.invite_guest(contested, Person(user), DEFENDER, "Myself")


def test_c2_a_referee_may_find_a_commander_for_a_party_with_nobody(rome, umpire):
    game = campaign_game(rome, None, umpire)
    seat = services.invite_guest(game, Person(umpire), DEFENDER, "Commius")
    assert access_to(game, Person(umpire, [seat.key])).parties == (DEFENDER,)


def test_a_player_who_comes_by_the_enemys_link_still_speaks_for_one_side(contested, rome, gaul):
    seat = services.invite_guest(contested, Person(gaul), DEFENDER, "Deputy")
    assert access_to(contested, Person(rome, [seat.key])).parties == (ATTACKER,)


def test_a_player_who_is_replaced_takes_their_sides_links_with_them(contested, rome, gaul, person):
    romes = services.invite_guest(contested, Person(rome), ATTACKER, "Labienus")
    gauls = services.invite_guest(contested, Person(gaul), DEFENDER, "Commius")
    services.set_access(contested, {ATTACKER: [person("antony")], DEFENDER: [gaul]})
    assert not access_to(contested, Person(rome, [romes.key])).can_see
    assert access_to(contested, Person(keys=[gauls.key])).can_act


def test_deleting_an_account_keeps_the_history_without_the_name(friendly, rome):
    tap(friendly, rome, ThrowPips())
    rome.delete()
    assert friendly.entries.get().author == "A former member"


def test_records_count_games_played_by_people_against_somebody_else(rome, gaul):
    for winner in (ATTACKER, ATTACKER, DEFENDER):
        game = new_game("field", creator=rome)
        seat = services.invite_guest(game, Person(rome), DEFENDER, "Guest")
        services.take_side(game, Person(rome), ATTACKER)
        services.claim_seat(game, Person(gaul, [seat.key]))
        services.report(game, Person(rome), victory(winner))
    services.play_out(campaign_game(rome, gaul, kind="field"))
    services.report(campaign_game(rome, rome, kind="field"), Person(rome), victory())
    table = [(row["user"], row["won"], row["drawn"], row["lost"]) for row in records(Person(rome))]
    assert table == [(rome, 2, 0, 1), (gaul, 1, 0, 2)]


def test_c17_only_a_closed_stand_alone_game_shows_its_seed(friendly, contested, rome):
    for game in (friendly, contested):
        services.play_out(game)
        assert game.revealed_seed is None
    services.close(friendly, Person(rome))
    services.seal(contested)
    assert (friendly.revealed_seed, contested.revealed_seed) == (friendly.seed, None)
