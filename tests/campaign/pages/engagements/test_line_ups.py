"""C10. The legions have 60 blades at 6 AP and 20 horse at 8, and their general costs 28."""

import pytest
from django.core.exceptions import PermissionDenied

from campaign.services import history, scales
from campaign.services.line_ups import choose_line_up
from campaign.services.umpire.rewinding import rewind
from games.errors import Stale
from rules.campaign.scaling import on_the_table
from rules.reasons import Refusal
from rules.results import Party
from tests.campaign.clubs import Club
from tests.games.club import play

BLADES, HORSE = "legions-2", "legions-3"


@pytest.fixture
def club(db):
    return Club.with_a_host_too_large_for_an_assault()


def choose(club, elements, by=None):
    choose_line_up(club.campaign, by or club.roman, club.engagement.key, elements)


def fielded(club):
    units = on_the_table(club.engagement.table.setup, Party.ATTACKER)
    return {unit.key: unit.count for unit in units if not unit.role}


def test_c10_foot_go_on_before_mounted_unless_the_side_chooses(club):
    assert fielded(club) == {BLADES: 60, HORSE: 14}
    choose(club, {BLADES: 44, HORSE: 20})
    assert fielded(club) == {BLADES: 44, HORSE: 20}
    assert "changed who goes on the table" in club.told(club.etruscan)[-1]


def test_a_unit_that_is_not_named_stays_as_it_was_chosen(club):
    choose(club, {BLADES: 30})
    choose(club, {HORSE: 20})
    assert fielded(club) == {BLADES: 30, HORSE: 20}


@pytest.mark.parametrize(
    ("elements", "reason"),
    [
        ({BLADES: 53, HORSE: 20}, "506 AP, over the 500"),
        ({HORSE: 21}, "0 to 20"),
        ({HORSE: -1}, "0 to 20"),
        ({"legions-1": 0}, "Generals always go on"),
        ({"garrison-clusium-1": 0}, "your own troops"),
    ],
)
def test_c10_a_choice_that_cannot_be_fielded_changes_nothing(club, elements, reason):
    with pytest.raises(Refusal, match=reason):
        choose(club, elements)
    assert fielded(club) == {BLADES: 60, HORSE: 14}


def test_c10_a_side_within_its_points_leaves_nobody_off(club):
    with pytest.raises(Refusal, match="All of your troops"):
        choose(club, {"garrison-clusium-1": 4}, by=club.etruscan)


def test_only_those_who_fight_choose_and_only_before_the_game_begins(club):
    with pytest.raises(PermissionDenied):
        choose(club, {HORSE: 0}, by=club.samnite)
    play(club.engagement.table, club.roman, 1)
    with pytest.raises(Stale):
        choose(club, {HORSE: 0})


def test_a_line_up_and_a_scale_hold_together_in_either_order(club):
    choose(club, {BLADES: 40, HORSE: 20})
    for user in (club.roman, club.etruscan):
        scales.ask_for_scale(club.campaign, user, club.engagement.key, 50)
    assert fielded(club) == {BLADES: 20, HORSE: 10}
    choose(club, {BLADES: 50, HORSE: 10})
    assert fielded(club) == {BLADES: 25, HORSE: 5}


def test_a_rewind_keeps_a_game_with_its_line_up(club):
    choose(club, {BLADES: 44, HORSE: 20})
    table = club.engagement.table
    rewind(club.campaign, club.umpire, 2, "A slip")
    club.pass_deadline()
    assert club.engagement.table == table
    choose(club, {BLADES: 40})
    assert fielded(club) == {BLADES: 40, HORSE: 20}
    assert history.discrepancies(club.fresh()) == []


def test_the_page_keeps_what_was_typed_when_it_is_too_much(club, client_for):
    page = f"{club.engagement.get_absolute_url()}line-up/"
    reply = client_for(club.roman).post(page, {f"unit-{BLADES}": 59, f"unit-{HORSE}": 19})
    assert reply.status_code == 400
    assert "534 AP, over the 500" in reply.text
    assert 'value="59"' in reply.text


def test_the_api_shows_a_line_up_and_changes_it(club, api_for):
    api, games = api_for(club.roman), f"/api/v1/campaigns/{club.campaign.slug}/engagements/"
    chosen = {"kind": "line-up", "line_up": {HORSE: 2}}
    assert api.post(f"{games}{club.engagement.key}/arrangements/", chosen).status_code == 204
    assert api.get(games).json()[0]["table"]["line_up"] == {BLADES: 60, HORSE: 2}
