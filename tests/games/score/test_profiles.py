import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.models import ClubProfile, Game
from games.profiles import all_profiles, read_profile, write_profile
from rules.reasons import Refusal
from rules.score.shipped import DBA, PROFILES
from tests.games.club import new_game
from tests.rules.score.lists import LISTS, setup_for

RULES = "/games/score/rules/"


def as_shown(client, key):
    form = client.get(f"{RULES}{key}/").context["form"]
    return {
        it.name: it.value() for it in form if it.value() is not None and it.value() is not False
    }


def start(client, rules):
    armies = {f"{party}_text": LISTS["dba"] for party in ("attacker", "defender")}
    client.post("/games/score/", {"rules": rules, **armies})
    return Game.objects.get()


def test_a_game_keeps_the_profile_that_it_began_with(rome, client_for):
    client = client_for(rome)
    for _ in range(2):
        client.post(f"{RULES}dba/", as_shown(client, "dba") | {"name": "Big DBA", "breaks_at": 6})
    key = ClubProfile.objects.get().key
    game = start(client, key)
    client.post(f"{RULES}{key}/", as_shown(client, key) | {"breaks_at": 7, "change": ""})
    assert (all_profiles()[key].breaks_at, game.setup.settings.breaks_at) == (7, 6)
    client.post(f"{RULES}{key}/", {"delete": ""})
    assert "of 6" in client.get(game.get_absolute_url()).text


def test_only_its_author_changes_a_profile_and_a_second_tab_replaces_nothing(
    rome, person, client_for
):
    client = client_for(rome)
    client.post(f"{RULES}dba/", as_shown(client, "dba") | {"name": "Ours"})
    here, old = f"{RULES}ours-1/", as_shown(client, "ours-1") | {"change": ""}
    assert client_for(person("other")).post(here, old | {"breaks_at": 5}).status_code == 403
    client.post(here, old | {"breaks_at": 5})
    assert "changed since you opened" in client.post(here, old | {"breaks_at": 6}).text
    assert all_profiles()["ours-1"].breaks_at == 5


def test_an_endless_profile_comes_back_as_typed_with_the_reason(rome, client_for):
    client = client_for(rome)
    page = client.post(f"{RULES}dba/", as_shown(client, "dba") | {"name": "Long", "breaks_at": 99})
    assert (page.status_code, ClubProfile.objects.count()) == (400, 0)
    assert "No game could end" in page.text
    assert 'value="Long"' in page.text


@pytest.mark.parametrize("profile", PROFILES.values(), ids=PROFILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_downloaded_profile_reads_back_however_it_is_saved(profile, encoding):
    assert read_profile(write_profile(profile).decode().encode(encoding)) == profile


@pytest.mark.parametrize(
    ("changes", "reason"),
    [({"brakes_at": 5}, "no setting called"), ({"version": 2}, "newer"), ({"worth": "x"}, "orth")],
)
def test_a_file_with_a_slip_is_refused(changes, reason):
    with pytest.raises(Refusal, match=reason):
        read_profile(json.dumps(json.loads(write_profile(DBA)) | changes).encode())


def test_an_upload_becomes_one_of_the_clubs(rome, client_for):
    document = json.loads(write_profile(DBA)) | {"name": "Theirs", "camp_worth": 2}
    file = SimpleUploadedFile("theirs.json", json.dumps(document).encode())
    client_for(rome).post(RULES, {"file": file})
    assert all_profiles()["theirs-1"].camp_worth == 2


@pytest.mark.parametrize(
    ("rules", "units", "standing"),
    [
        ("dba", [{"count": 11, "lost": 3}, {"count": 1, "lost": 1, "general": True}], (5, 4)),
        ("adlg", [{"count": 20, "lost": 6, "disordered": 4}], (16, 20)),
        ("tts", [{"count": 11}], (0, 8)),
        ("dbm", [{"count": 24, "lost": 8}, {"count": 36, "command": 2}], (24, 30)),
    ],
)
def test_the_calculator_gives_the_worked_figures(api_for, rules, units, standing):
    question = {"rules": rules, "a": {"units": units}, "b": {"units": [{"count": 12}]}}
    reply = api_for(None).post("/api/v1/rules/score/", question).json()
    assert (reply["a"]["lost"], reply["a"]["breaks_at"]) == standing
    assert reply["winner"] == ("b" if rules == "dba" else None)


@pytest.mark.parametrize(("rules", "is_asked"), [("dba", False), ("dbm", True)])
def test_a_report_asks_who_routed_only_where_units_can(rules, is_asked, db):
    game = new_game("score", setup_for(rules))
    assert ("attacker-0-routed" in game.game_kind.result_form(None, game).fields) is is_asked
