"""Limits of rate, size and nesting. The figures are those of docs/api.md."""

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from campaign.throttles import MapReadings
from games.throttles import Calculations
from tests.access.table import ROWS
from tests.access.walking import takes_json

pytestmark = pytest.mark.django_db

# These take no body, and do not read one.
BODILESS = ("join/{invitation}/", "forecast/", "notices/read/")
JSON_WRITES = [
    (row, method)
    for row in ROWS
    for method in row.allowed.keys() - {"GET", "DELETE"}
    if takes_json(row.address) and not row.address.endswith(BODILESS)
]


@pytest.fixture
def clock():
    """Stopped, so that a slow machine cannot outlast a limit."""
    with time_machine.travel(timezone.now(), tick=False) as clock:
        yield clock


@pytest.mark.parametrize(
    "body",
    [
        pytest.param("[" * 100_000 + "]" * 100_000, id="lists in lists"),
        pytest.param('{"a":' * 600 + "1" + "}" * 600, id="objects in objects"),
        pytest.param('{"turn": ' + "9" * 5000 + "}", id="a huge number"),
        pytest.param('{"\\ud800": "\\ud800"}', id="half a character"),
    ],
)
def test_json_past_a_limit_is_refused_and_changes_nothing(walker, body):
    visits = [walker.visit(row.insider, how, row.address, body=body) for row, how in JSON_WRITES]
    assert [str(it) for it in visits if it.status != 400 or it.changed] == []


def test_the_api_takes_a_megabyte_of_json_and_no_more(walker):
    def send(size):
        body = '{"paused": true}'.ljust(size)
        return walker.visit("organiser", "PUT", "/api/v1/campaigns/{slug}/pause/", body=body).status

    assert (send(2**20), send(2**20 + 1), send(13 * 2**20)) == (200, 400, 400)


def test_the_api_refuses_a_null_character_in_its_address_in_json(walker):
    visit = walker.visit("owner", "GET", "/api/v1/games/?offset=%00")
    assert (visit.status, visit.type) == (400, "application/json")


def test_a_page_takes_no_more_than_twelve_megabytes(walker):
    for address in ("/games/{assault}/tap/", "/scenarios/{shared}/map/changes/"):
        visit = walker.visit("owner", "POST", address, body="{}".ljust(13 * 2**20))
        assert (visit.status, "too large" in visit.text) == (400, True)
    letter = {"to": "etruria", "text": "a" * 13 * 2**20}
    assert walker.visit("owner", "POST", "/campaigns/{slug}/letters/", body=letter).status == 400


def test_invitations_are_tried_120_times_a_minute_by_pages_and_api_together(world, clock):
    client = Client()
    client.force_login(world.users["spectator"])
    page, api = "/campaigns/join/{}/", "/api/v1/campaigns/join/{}/"
    guesses = [client.post((page, api)[n % 2].format(n)).status_code for n in range(120)]
    assert set(guesses) == {404}

    real = world.values["invitation"]
    assert [client.post(each.format(real)).status_code for each in (page, api)] == [429, 429]
    assert (
        client.get(page.format(real), headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 429
    )
    assert client.get(page.format(real), REMOTE_ADDR="192.0.2.1").status_code == 200
    clock.shift(61)
    assert client.get(page.format(real)).status_code == 200


def test_wrong_passwords_are_stopped_at_60_a_minute_whichever_accounts_they_are_for(world, clock):
    def guess(number):
        return Client().post("/accounts/login/", {"login": f"user{number}", "password": "guess"})

    stopped = ["Too many failed" in guess(number).text for number in range(61)]
    assert stopped == [False] * 60 + [True]


def test_a_calculators_page_and_its_api_share_one_limit(client, monkeypatch, clock):
    monkeypatch.setattr(Calculations, "rate", "2/min")
    page, api = "/games/calculators/siege/honours/", "/api/v1/rules/siege/honours/"
    sent = {"commands": [{"elements": 12, "die": 4}]}

    def ask_both():
        return [
            client.get(page).status_code,
            client.post(api, sent, "application/json").status_code,
        ]

    assert ask_both() + ask_both() == [200, 200, 429, 429]


def test_a_map_past_the_hours_limit_is_refused_and_its_form_kept(
    client_for, person, monkeypatch, clock
):
    monkeypatch.setattr(MapReadings, "rate", "1/hour")
    client = client_for(person("mapmaker"))

    first, second = (client.post("/scenarios/new/geography/", {"title": "Dacia"}) for _ in range(2))

    assert (first.status_code, second.status_code) == (302, 400)
    assert "Try again in an hour" in second.text
    assert 'value="Dacia"' in second.text
