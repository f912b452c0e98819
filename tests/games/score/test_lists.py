from dataclasses import replace
from decimal import Decimal

import pytest

from games.lists.export import as_text
from games.lists.reader import read_list
from games.models import ArmyList
from rules.score.shipped import ADLG, DBA, PROFILES
from tests.rules.score.lists import LISTS


def brief(text, profile):
    units = read_list(text, profile=profile).whole()
    return [(it.count, it.name, it.points, it.type.label, bool(it.role)) for it in units]


def test_a_dba_list_keeps_its_own_names():
    assert brief("1 x Cv (Gen)\n6 x 3Wb", DBA) == [
        (1, "Cv (Gen)", 1, "cavalry", True),
        (6, "3Wb", 1, "warband", False),
    ]


def test_an_adlg_line_is_a_count_a_name_a_price_and_a_total():
    assert brief("Corps 1\n4 Pikemen elite 13 52", ADLG) == [
        (4, "Pikemen elite", 13, "pikes", False)
    ]


def test_a_guessed_class_can_be_changed():
    assert brief("2 x “Pikemen” [blades]", DBA) == [(2, "Pikemen", 1, "blades", False)]


@pytest.mark.parametrize("key", PROFILES)
def test_a_list_reads_back_the_same_from_its_text(key):
    units = read_list(LISTS[key], profile=PROFILES[key]).whole()
    if key != "dbm":
        units = tuple(
            replace(it, worth=Decimal(3) if n == 1 else None) for n, it in enumerate(units)
        )
    again = read_list(as_text("Mine", units), profile=PROFILES[key]).whole()
    facts = ["name", "count", "type", "role", "command", "command_name", "points", "worth"]
    assert [[getattr(it, name) for name in facts] for it in again] == [
        [getattr(it, name) for name in facts] for it in units
    ]


def test_a_saved_list_is_shown_and_changed_in_its_own_terms(rome, client_for):
    client = client_for(rome)

    def save(preview, **changes):
        lines = {f"line-{it.number}": it.text for it in preview.context["reading"].lines}
        sent = {**preview.context["form"].initial, "seen": preview.context["seen"], "save": ""}
        return client.post("/lists/preview/", sent | lines | changes, follow=True)

    page = save(client.post("/lists/read/", {"rules": "adlg", "text": LISTS["adlg"]}), name="Pike")
    assert "83 points" in page.text
    assert "Corps 2" in page.text
    assert " AP" not in page.text
    assert "(O)" not in page.text

    editor = client.get(f"/lists/{ArmyList.objects.get().pk}/edit/")
    assert "93 points" in save(editor, more="2 Javelinmen 5 10").text
    assert ArmyList.objects.count() == 1
