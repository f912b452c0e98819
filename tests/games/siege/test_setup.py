import re

import pytest

from games import codec
from games.lists.fitting import fit
from games.models import Game
from games.siege.builder import STARTING_POINTS, edit
from games.siege.forms import OPENING
from rules.results import Party
from rules.siege.fortress import FEWEST_SECTIONS, MOST_SECTIONS, Ditch, Fortress
from rules.siege.settings import Reading
from rules.troops import Trait
from tests.rules.siege.armies import CINC, ring, unit

START = "/games/siege/new/"
AS_IT_OPENS = {name: value for name, value in OPENING.items() if value is not False}


@pytest.fixture
def post(client_for):
    return lambda **changes: client_for().post(START, AS_IT_OPENS | changes)


def after(fortress, *taps, site=1):
    for tap in taps:
        fortress, site = edit(fortress, site, tap)
    return fortress


@pytest.mark.parametrize("preset", STARTING_POINTS)
def test_s1_every_preset_starts_within_the_points_and_keeps_its_reserve(post, preset):
    reply = post(edit=f"preset:{preset}", title="Avaricum", start="yes")
    game = Game.objects.get()
    assert reply.url.startswith(game.get_absolute_url())
    assert (game.title, game.setup.fortress) == ("The siege of Avaricum", STARTING_POINTS[preset])
    assert 44 <= game.setup.reserve(Party.ATTACKER) <= 500
    assert 4 <= game.setup.reserve(Party.DEFENDER) <= 500


def test_s1_the_running_totals_count_walls_engines_and_troops(post):
    lists = {"attacker": "paste", "attacker_text": "10 Reg Bd(O)"}
    lists |= {"defender": "paste", "defender_text": "10 Irr Wb(O)", "garrison-bolt-shooter": 2}
    reply = post(fortress=codec.to_json(Fortress, ring("GwT")), **lists)
    # 60 + 2 stone throwers, a ram and a tower; 30 + 18, and 25 + 4 + 10 with a keep at 30.
    assert "Attacker 114</b> of 500 AP, 386 in reserve" in reply.text
    assert "Defender 117</b> of 500 AP, 383 in reserve" in reply.text


def test_s2_the_field_army_pavises_and_house_rules_reach_the_game(post):
    page = post().text
    field = re.search(r'name="([^"]+)" aria-label="Senonian horse: field army"', page)[1]
    pavises = re.search(r'name="([^"]+)" aria-label="Cretan archers: pavises"', page)[1]
    post(start="yes", bombardment="beaten", bound_limit=9, **{field: "on", pavises: "on"})
    game = Game.objects.get()
    units, setup = game.state.units, game.setup
    assert [units[key].name for key in setup.field_army] == ["Senonian horse"]
    assert [u.name for u in setup.attackers if Trait.PAVISE in u.traits] == ["Cretan archers"]
    assert (setup.settings.bombardment, setup.bound_limit) == (Reading.BEATEN, 9)


def test_s10_the_page_warns_when_artillery_can_do_nothing(post):
    assert "Artillery cannot hurt" in post().text
    assert "Artillery cannot hurt" not in post(bombardment="beaten").text


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"ram": 30}, "over the 500"),
        ({"ram": "many"}, "Enter a whole number"),
        ({"army_points": 0}, "greater than or equal to 1"),
        ({"attacker": "paste", "attacker_text": ""}, "errorlist"),
    ],
)
def test_a_siege_that_cannot_start_comes_back_as_typed(post, changes, reason):
    reply = post(start="yes", title="Uxellodunum", **changes)
    assert reply.status_code == 400
    assert reason in reply.text
    assert "Uxellodunum" in reply.text
    assert not Game.objects.exists()


@pytest.mark.parametrize("fortress", ["", "[", '{"sections": []}'])
def test_a_garbled_fortress_is_refused(post, fortress):
    assert post(fortress=fortress, start="yes").status_code == 400


def test_s4_a_new_section_follows_the_picked_one_and_carries_on_its_moat():
    built = after(ring("Gww", keep=False), "ditch:moat", "add:tower", "add:gateway", "keep")
    assert [each.kind for each in built.sections] == [e.kind for e in ring("GTgww").sections]
    assert [each.ditch for each in built.sections] == [Ditch.MOAT] * 3 + [None] * 2
    assert built.cost == 25 + 10 + 6 + 4 + 4 + 3 * 5 + 30


def test_s4_taps_cannot_make_a_ring_too_small_too_large_or_of_unknown_parts():
    assert len(after(ring("Gwww"), *["remove"] * 9).sections) == FEWEST_SECTIONS
    assert len(after(ring("Gww"), *["add:wall"] * 99).sections) == MOST_SECTIONS
    assert after(ring("Gww"), "add:bastion", "ditch:lava", "preset:troy", "") == ring("Gww")


def test_a_list_is_thinned_evenly_round_its_general_and_any_typed_counts():
    units = [unit("consul", 1, "Cv", role=CINC), unit("a", 20, "Bd"), unit("b", 10, "Bd")]
    assert fit(units, 28 + 15 * 6, {}) == {"consul": 1, "a": 10, "b": 5}
    assert fit(units, 28 + 15 * 6, {"b": 10}) == {"consul": 1, "a": 5, "b": 10}
