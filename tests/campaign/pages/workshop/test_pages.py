import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaign.pages.workshop import trial_views
from campaign.scenarios.files import shipped
from campaign.services import scenarios as services
from games.jobs.queue import run_waiting_jobs
from tests.campaign.clubs import small_war
from tests.campaign.scenarios import examples

READING = ("sides", "armies", "events", "trial", "download")
CHANGING = ("map/changes", "map/routes", "map/owners", "map/files", "map/picture", "share")
CHANGING += ("delete", "edit/side", "edit/army/first", "rules/campaign")


def upload(data):
    return SimpleUploadedFile("upload", data)


def start(author, way, **data):
    response = author.client.post(f"/scenarios/new/{way}/", {"title": "New", **data}, follow=True)
    author.ref = response.context.get("ref")
    return response


def test_a_visitor_is_asked_to_sign_in(author, client_for):
    for url in ("/scenarios/", "/scenarios/new/", author.url("download")):
        assert "login" in client_for().get(url).url


def test_a_scenario_is_hidden_until_shared_and_only_its_author_changes_it(
    author, client_for, person
):
    other = client_for(person("other"))
    assert {other.get(author.url(page)).status_code for page in READING} == {404}
    assert "The ford" not in other.get("/scenarios/").text
    author.client.post(author.url("share"), {"shared": "yes"})
    assert {other.get(author.url(page)).status_code for page in READING} == {200}
    assert {other.post(author.url(page)).status_code for page in CHANGING} == {403}


def test_a_shipped_scenario_is_changed_only_as_a_copy(author):
    assert author.client.post("/scenarios/gaul-52/delete/").status_code == 403
    author.ref = author.client.post("/scenarios/gaul-52/copy/", follow=True).context["ref"]
    assert author.stored.title == "Gaul, 52 BC (copy)"
    assert author.stored.armies == shipped("gaul-52").armies


def test_a_double_tap_makes_one_copy(author):
    for _ in range(2):
        author.client.post(author.url("copy"))
    assert author.user.scenarios.count() == 2


def test_a_downloaded_file_loads_as_the_same_scenario(author):
    download = author.client.get(author.url("download"))
    assert 'filename="the-ford.json"' in download["Content-Disposition"]
    author.client.post(author.url("delete"))
    start(author, "scenario", file=upload(download.content))
    assert author.stored == examples.scenario()


def test_a_scenario_uploaded_twice_says_that_nothing_was_added(author):
    file = upload(author.client.get(author.url("download")).content)
    assert "nothing was added" in start(author, "scenario", file=file).text


def test_a_file_that_lacks_a_garrisoned_place_names_the_garrison_first(author):
    author.submit("edit/garrison", place="ford", units="paste", units_text="4 Reg Sp(O)")
    places = upload(b"name,lon,lat\nWest,1,47\nEast,4,47")
    asked = author.client.post(author.url("map/files"), {"places": places})
    assert "Garrisons: Ford" in asked.text
    assert "ford" in author.stored.garrisons
    author.client.post(author.url("go-ahead"), {"step": asked.context["step"]})
    assert [place.key for place in author.stored.places] == ["west", "east"]


def test_a_stored_place_beyond_the_pole_opens_with_a_warning(author):
    row = author.user.scenarios.get()
    row.document = row.document.replace('"lat": 47.0', '"lat": 95', 1)
    row.save()
    assert "No latitude is beyond 90" in author.client.get(author.url("map")).text
    assert author.submit("edit/description", title="Renamed").status_code == 302


def test_a_file_of_places_is_cropped_and_given_routes(author):
    places = upload(b"name,lon,lat\nA,1,47\nB,2,47\nFar,30,47")
    response = start(author, "files", places=places, west=0, south=40, east=5, north=50)
    assert "The map has 2 places and 1 route." in response.text
    assert "joined to its nearest neighbours" in response.text
    assert [(route.start, route.end) for route in author.stored.routes] == [("a", "b")]


def test_a_picture_is_kept_through_later_changes(author):
    start(author, "picture", picture=upload(examples.island(80, 60)))
    before = author.client.get(author.url("picture")).content
    author.submit("edit/description", title="Renamed")
    assert before[8:12] == b"WEBP"
    assert author.client.get(author.url("picture")).content == before


@pytest.mark.parametrize(
    ("page", "field", "data", "message"),
    [
        ("map/files", "places", b"name,lon,lat\nWest,1,47\nEast,four,47", "Row 3"),
        ("map/files", "places", b"name,lon,lat\nWest,1,47\nFord,2,47", "needs East"),
        ("map/files", "places", b"x" * 11_000_000, "limit of 10 MB"),
        ("map/picture", "picture", b"<svg/>", "not a JPEG"),
    ],
    ids=["bad row", "lost capital", "too large", "no picture"],
)
def test_a_failed_import_changes_nothing(author, page, field, data, message):
    response = author.client.post(author.url(page), {field: upload(data)})
    assert response.status_code == 400
    assert message in response.text
    assert author.stored == examples.scenario()


@pytest.mark.parametrize(
    "body",
    [
        "",
        "[]",
        '{"after": {"places": [{"key": "a"}]}}',
        '{"after": {"routes": [{"from": "west", "to": "west"}]}}',
    ],
)
def test_bad_changes_from_the_editor_are_refused_with_a_reason(author, body):
    response = author.client.post(author.url("map/changes"), body, "application/json")
    assert response.status_code == 400
    assert response.json()["reason"]


def test_a_trial_with_few_open_games_names_the_rules_that_are_off():
    figures = {"runs": 10, "wins": {}, "turns": 60, "engagements": 60, "ended_early": 0}
    [advice] = trial_views._advice(small_war(), figures | {"open_games": 6})
    assert "switch on summons (C19)" in advice
    assert not list(trial_views._advice(small_war(), figures | {"open_games": 60}))


def test_a_trial_is_shown_only_for_the_scenario_that_was_tried(author):
    author.client.post(author.url("trial"))
    run_waiting_jobs()
    page = author.client.get(author.url("trial")).text
    assert "Who won 10 campaigns" in page
    assert "Open games each turn" in page
    author.submit("rules/campaign", last_turn=3)
    assert "Who won" not in author.client.get(author.url("trial")).text


def test_an_unfinished_scenario_cannot_be_tried_or_started(author):
    start(author, "geography")
    response = author.client.post(author.url("trial"), follow=True)
    assert "Put at least two places on the map" in response.text
    assert author.ref not in [each.ref for each in services.startable_scenarios(author.user)]


def test_a_deleted_scenario_is_gone(author):
    author.client.post(author.url("delete"))
    assert author.client.get(author.url("sides")).status_code == 404
