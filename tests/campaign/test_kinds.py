"""A new kind of game needs only to be registered, and the campaign does the rest."""

import pytest
from django.apps import apps

from campaign.services import history, scales
from games import services as games
from games.kinds import all_kinds
from rules.campaign import kinds
from rules.campaign.orders import OnArrival
from rules.campaign.simulation import play_engagement
from rules.results import Fate, Party
from tests.campaign import first_to_two
from tests.campaign.first_to_two import Loss


@pytest.fixture
def registered(monkeypatch, settings, tmp_path):
    kinds.KINDS.append(first_to_two.IN_A_CAMPAIGN)
    monkeypatch.setitem(all_kinds(), "two", first_to_two.AT_THE_TABLE)
    (tmp_path / "two").mkdir()
    for name, text in first_to_two.TEMPLATES.items():
        (tmp_path / name).write_text(text)
    settings.TEMPLATES = [it | {"DIRS": [*it["DIRS"], tmp_path]} for it in settings.TEMPLATES]
    yield
    kinds.KINDS.remove(first_to_two.IN_A_CAMPAIGN)


def test_the_one_list_of_kinds_installs_each_kinds_app():
    keys = [kind.key for kind in kinds.KINDS]
    assert list(all_kinds()) == keys
    assert all(apps.is_installed(f"games.{key}") for key in keys)


def test_a_new_kind_is_scaled_logged_and_felt_on_the_map(registered, club, client_for):
    table, etruscans = club.give_battle(), club.engagement.party_of("etruria")
    assert table.kind == "two"
    for user in (club.roman, club.etruscan):
        scales.ask_for_scale(club.campaign, user, club.engagement.key, 50)

    for step in range(2):
        table = club.engagement.table
        assert f"{step} lost so far" in client_for(club.roman).get(table.get_absolute_url()).text
        loss, by = Loss(etruscans, "host-2"), games.Person(club.roman)
        games.act(table, by, loss, key=f"tap-{step}", sequence=table.sequence)
    games.confirm(club.engagement.table, games.Person(club.etruscan))
    club.attend()

    host = club.state.armies["host"]
    assert (host.place, host.units[1].count) == ("clusium", 16 - 2 * 2)
    assert history.discrepancies(club.campaign) == []


def test_a_new_kind_supplies_its_own_sheet_stakes_and_reference(registered, club, client_for):
    club.give_battle()
    roman, url = client_for(club.roman), club.engagement.get_absolute_url()
    sheet = roman.get(f"{url}sheet/").text
    for own in ("Bring 2 armies", "followers", "Two bases decide it.", "Veii pays 5 AP a year"):
        assert own in sheet
    assert "Reg Bd(O)" not in sheet
    assert "25 bases against 17" in roman.get(f"{url}scale/").text
    assert roman.get(f"{url}line-up/").url == url
    reference = roman.get(f"{club.campaign.get_absolute_url()}rules/sheet/").text
    assert "Two bases, for 6 turns" in reference


def test_the_computer_plays_a_new_kind_that_nobody_else_does(registered, club):
    club.give_battle()
    [fight] = club.state.engagements.values()
    result = play_engagement(club.state, fight, "any")
    assert (result.winner, result.fates) == (Party.ATTACKER, (Fate(unit="host-2", destroyed=2),))

    club.pass_deadline()
    assert club.state.armies["host"].units[1].count == 16 - 2


def test_a_new_kind_takes_only_the_engagements_that_it_offers_to(registered, club):
    club.lay_siege(OnArrival.ASSAULT)
    assert club.engagement.table.kind == "siege"
