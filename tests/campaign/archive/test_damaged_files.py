import base64
import copy
import io
import json
import random
from pathlib import Path

import pytest
from django.apps import apps
from django.db import transaction

from campaign.archive import reading
from campaign.services import copies
from campaign.services.history import discrepancies
from campaign.services.origins import scenario_of
from rules.reasons import Refusal
from tests.campaign.archive.veterans import document_of, finish, imported

GONE = object()
NOT_A_PICTURE = base64.b64encode(b"<svg/>").decode()
DAMAGE = {
    "version": (2, "needs a later Praetorium"),
    "format": ("praetorium-scenario", "not an exported campaign"),
    "records": (GONE, "“records”: it is missing"),
    "records.0.version": (2, "a later Praetorium"),
    "records.2.events_json": ("[{", "“records”, number 3"),
    "records.2.superseded": (True, "do not lead to"),
    "position.armies.legions.place": ("rome", "do not lead to what it says of the armies"),
    "campaign.time_zone": ("Mars/Olympus", "“campaign”"),
    "campaign.deadline": ("2030-01-01T00:00:00", "needs a time zone"),
    "campaign.seed": ("mine", "no such field as “seed”"),
    "opening.scenario_json": ("{}", "“opening”"),
    "members.1.side": ("rome", "“members”"),
    "members.2.side": ("carthage", "names something that is not in the file"),
    "letters.0.text": ("a\0b", "null character"),
    "orders.0.orders_json": ('[{"kind": "fly"}]', "“orders”, number 1"),
    "engagements.0.scale": (0, "scale is 1 to 100"),
    "engagements.0.dates_offered": (["soon"], "“engagements”, number 1"),
    "engagements.0.stage": ("fought", "those still open"),
    "commentaries.0.photograph": (NOT_A_PICTURE, "“commentaries”, number 1"),
    "games": ([], "one for each engagement"),
    "games.0.version": (99, "newer version"),
    "games.0.game.step": (5, "does not lead to its stored position"),
    "games.0.notes.0.photograph": (NOT_A_PICTURE, "“games”, number 1"),
}


def changed(document, path, value):
    document = copy.deepcopy(document)
    *way, last = (int(step) if step.isdecimal() else step for step in path)
    part = document
    for step in way:
        part = part[step if isinstance(part, list) else str(step)]
    if value is GONE:
        del part[last if isinstance(part, list) else str(last)]
    else:
        part[last if isinstance(part, list) else str(last)] = value
    return document


@pytest.fixture
def site(settings):
    """How many rows each table has, and the uploads."""
    return lambda: (
        {model: model.objects.count() for model in apps.get_models()},
        sorted(Path(settings.MEDIA_ROOT).rglob("*")),
    )


def test_each_kind_of_damage_is_named_and_leaves_nothing_behind(veterans, site):
    document, before = document_of(veterans.campaign), site()
    for path, (value, cause) in DAMAGE.items():
        with pytest.raises(Refusal, match=cause):
            imported(changed(document, path.split("."), value))
        assert site() == before, path


def test_a_finished_campaign_must_bring_the_seed_that_it_published(club):
    with pytest.raises(Refusal, match="does not match the hash"):
        imported(document_of(finish(club).campaign) | {"seed": "luckier"})


@pytest.mark.parametrize(
    "data",
    [b"", b"[]", b"null", b"\xff\xd8\xff", b'{"format": "praeto', b"[" * 100_000],
    ids=range(6),
)
def test_what_is_not_an_export_is_refused(db, data):
    with pytest.raises(Refusal, match="not an exported campaign"):
        copies.import_campaign(io.BytesIO(data), None)


def test_an_oversized_upload_is_refused_unread(person):
    class Endless(io.RawIOBase):
        def read(self, size):
            return bytes(size)

    with pytest.raises(Refusal, match="larger than the limit of 25 MB"):
        copies.import_campaign(Endless(), person("caesar"))


def test_a_file_with_too_many_rows_is_refused_before_any_is_read(club):
    document = document_of(club.campaign) | {"letters": [0] * (reading.MOST_ROWS + 1)}
    with pytest.raises(Refusal, match="limit of 200,000 rows"):
        imported(document)


def test_a_file_saved_again_by_an_editor_is_read_the_same(club):
    text = json.dumps(document_of(club.campaign), indent=4, sort_keys=True).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert discrepancies(copies.import_campaign(io.BytesIO(text.encode(encoding)), None)) == []


def paths(part, way=()):
    """To every value, but within a list only by its last item."""
    if isinstance(part, dict):
        for name, value in part.items():
            yield from paths(value, (*way, name))
    elif isinstance(part, list) and part:
        yield from paths(part[-1], (*way, str(len(part) - 1)))
    if way:
        yield way


def test_a_value_changed_at_random_is_refused_or_gives_a_campaign_whose_pages_open(
    veterans, client_for, site
):
    client = client_for(veterans.umpire)
    document, before, dice = document_of(veterans.campaign), site(), random.Random(7)
    spots = [path for path in paths(document) if path[0] != "position"]
    for path in dice.sample(spots, 30):
        value = dice.choice([GONE, None, -1, 10**30, "", "x/y", [], [1], {"a": 1}, True])
        with transaction.atomic():
            try:
                campaign = imported(changed(document, path, value))
            except Refusal:
                assert site()[0] == before[0], path
                continue
            home = campaign.get_absolute_url()
            game = campaign.engagements.last().table.get_absolute_url()
            for page in (home, f"{home}games/", f"{home}rulings/", f"{game}story/", "/admin/"):
                assert client.get(page).status_code < 500, (path, value)
            transaction.set_rollback(True)


def test_an_upload_of_very_many_values_is_refused_before_it_is_parsed(person):
    unfinished = io.BytesIO(b"[" + b'{"a":1,"b":2,"c":3},' * 475_000)
    with pytest.raises(Refusal, match=r"1,500,000 names and values\. Whoever runs the site"):
        copies.import_campaign(unfinished, person("caesar"))


def test_the_command_opens_an_export_that_is_past_the_limits_of_the_pages(club, monkeypatch):
    monkeypatch.setattr("games.files.documents.MOST_VALUES", 0)
    monkeypatch.setattr(reading, "LARGEST_UPLOAD", 0)
    data = copies.export_campaign(club.campaign, None)
    assert discrepancies(copies.import_campaign(io.BytesIO(data), None)) == []


def test_an_export_opens_though_its_scenario_has_a_place_beyond_the_pole(club):
    document = document_of(club.campaign)
    scenario = json.loads(document["opening"]["scenario_json"])
    scenario["places"][0]["lat"] = 95
    document["opening"]["scenario_json"] = json.dumps(scenario)
    assert scenario_of(imported(document)).places[0].lat == 95
