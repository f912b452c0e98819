import json
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.lists import services
from games.lists.reader import read_list
from games.models import ArmyList
from rules.prices import PUBLISHED_PRICES, PriceList
from rules.reasons import Refusal
from rules.troops import army_points
from tests.games.files.excel import as_excel_saves

TROOPS = "CinC Reg Cv(O)\n8 Reg Bd(O)"
SPEARS = {"type": "Sp", "count": "4"}


@pytest.fixture
def marius(person, client_for):
    return client_for(person("marius"))


@pytest.fixture
def mules(person):
    return services.create_list(person("marius"), "Mules", read_list(TROOPS).units)


def built(*drafts, **more):
    return {"name": "Built", "units": json.dumps(drafts), **more}


def points(army_list):
    return army_points(ArmyList.objects.get(pk=army_list.pk).units)


def test_fault_16_a_copy_costs_what_the_original_did(person, marius):
    house = PriceList(troops={**PUBLISHED_PRICES.troops, "Reg Bd(O)": Decimal("7.5")})
    original = services.create_list(person("marius"), "House", read_list(TROOPS, house).units)
    marius.post(f"/lists/{original.pk}/copy/")
    assert points(ArmyList.objects.get(name="House (copy)")) == points(original) == 28 + 60


def test_fault_16_editing_the_price_table_leaves_a_saved_list_as_it_was(marius, mules, monkeypatch):
    monkeypatch.setitem(PUBLISHED_PRICES.troops, "Reg Bd(O)", Decimal(9))
    form = marius.get(f"/lists/{mules.pk}/edit/").context["form"]
    assert marius.post(f"/lists/{mules.pk}/edit/", form.initial).status_code == 302
    assert (points(mules), read_list(TROOPS).total_ap) == (28 + 48, 28 + 72)


def test_a_refused_revision_changes_nothing(person, mules):
    two_generals = [mules.units[0]] * 2
    with pytest.raises(Refusal, match="Command 1 has 2 generals"):
        services.revise_list(person("marius"), mules.pk, 1, "Changed", two_generals)
    assert (ArmyList.objects.get().name, points(mules)) == ("Mules", 76)


def test_a_stale_edit_is_refused_and_can_be_saved_as_a_new_list(marius, mules):
    path = f"/lists/{mules.pk}/edit/"
    marius.post(path, built(SPEARS, revision=1))
    late = built(SPEARS, SPEARS, revision=1)
    assert "changed since you opened it" in marius.post(path, late).text
    marius.post(path, late | {"as_new": ""})
    assert sorted(map(points, ArmyList.objects.all())) == [20, 40]


@pytest.mark.parametrize(
    ("units", "message"),
    [
        ("[]", "Add at least one unit"),
        ("{", "could not be read"),
        ("[" * 5000, "could not be read"),
        ('[{"type": "Zz"}]', "type"),
        ("[{}]", "Give the unit a DBM type"),
        ('[{"type": "Sp", "count": "many"}]', "1 to 999 elements"),
        ('[{"type": "Sp", "command": 99999}]', "numbered 1 to 999"),
        ('[{"type": "Sp", "price": "-1"}]', "A price is 0 to 999"),
        ('[{"type": "Wb", "drill": "Reg"}]', "no Reg Wb(O)"),
        (json.dumps([SPEARS] * 501), "500 at most"),
    ],
    ids=lambda value: value[:20],
)
def test_the_builder_refuses_bad_units_and_keeps_what_was_entered(marius, units, message):
    reply = marius.post("/lists/new/", {"name": "Kept", "units": units})
    assert (reply.status_code, ArmyList.objects.count()) == (400, 0)
    assert message in reply.text
    assert reply.context["form"]["units"].value() == units


def test_the_builders_quote_prices_what_it_can_and_names_what_it_cannot(marius):
    drafts = built({"field_type": "HC", "role": "cinc"}, SPEARS, {"type": "Wb", "drill": "Reg"})
    quote = marius.post("/lists/quote/", drafts).json()
    assert quote["army"] == {"ap": str(12 + 20 + 4 * 5), "elements": 5}
    assert "no Reg Wb(O)" in quote["units"][2]["problem"]


@pytest.mark.parametrize("page", ["", "edit/", "list.txt", "copy/", "delete/"])
def test_a_saved_list_is_its_owners_alone(person, client_for, mules, page):
    sulla = client_for(person("sulla"))
    ask = sulla.post if page in ("copy/", "delete/") else sulla.get
    assert ask(f"/lists/{mules.pk}/{page}").status_code == 404
    assert "Mules" not in sulla.get("/lists/").text
    assert ArmyList.objects.count() == 1


def test_a_visitor_may_see_and_download_a_ready_made_list_but_not_copy_it(client_for):
    visitor = client_for()
    assert "500 AP" in visitor.get("/lists/gauls/").text
    download = visitor.get("/lists/gauls/list.csv")
    assert download["Content-Disposition"] == 'attachment; filename="gauls.csv"'
    assert "login" in visitor.post("/lists/gauls/copy/").url


@pytest.mark.parametrize("path", ["atlantis/", "gauls/list.pdf"])
def test_an_unknown_list_or_format_is_not_found(marius, path):
    assert marius.get(f"/lists/{path}").status_code == 404


def test_an_upload_is_previewed_under_its_files_name_and_nothing_is_saved(marius):
    file = SimpleUploadedFile("Club night.csv", b"Qty;Type\n4;Reg Sp(O)\n")
    reply = marius.post("/lists/read/", {"file": file})
    assert 'value="Club night"' in reply.text
    assert (reply.context["reading"].total_ap, ArmyList.objects.count()) == (20, 0)


def test_a_list_saved_by_excel_is_uploaded_and_stored(marius):
    rows = [["Troops", "Class", "Bases", "Cost each"], ["Ædui", "Reg Ax(S)", 4, 4.4]]
    file = SimpleUploadedFile("a.xlsx", as_excel_saves(Sheet1=rows))
    shown = marius.post("/lists/read/", {"file": file}).context
    lines = {f"line-{line.number}": line.text for line in shown["reading"].lines}
    marius.post("/lists/preview/", {"name": "A", "seen": shown["seen"], "save": "", **lines})
    assert [(it.name, it.ap) for it in ArmyList.objects.get().units] == [("Ædui", Decimal("17.6"))]


def test_a_bad_upload_is_refused_with_the_cause(marius):
    reply = marius.post("/lists/read/", {"file": SimpleUploadedFile("a.xlsx", b"PK\x03\x04")})
    assert reply.status_code == 400
    assert "not an XLSX workbook" in reply.text


def test_a_list_with_a_line_not_understood_cannot_be_saved(marius):
    sent = {"name": "A", "line-1": "4 Reg Sp(O)", "line-3": "2 <i>wombats", "save": ""}
    reply = marius.post("/lists/preview/", sent)
    assert "Line 3 was not understood" in reply.text
    assert "<i>" not in reply.text
    assert not ArmyList.objects.exists()


def test_an_assumption_made_by_a_correction_is_shown_before_it_is_saved(marius):
    sent = {"name": "A", "line-1": "4 Sp", "save": ""}
    reply = marius.post("/lists/preview/", sent)
    assert not ArmyList.objects.exists()
    marius.post("/lists/preview/", sent | {"seen": reply.context["seen"]})
    assert points(ArmyList.objects.get()) == 20


def test_markup_in_names_stays_text(person, marius):
    saved = services.create_list(person("marius"), "<b>x", read_list("4 RSpO “<b>y”").units)
    for path in ("/lists/", f"/lists/{saved.pk}/", f"/lists/{saved.pk}/edit/"):
        assert "<b>" not in marius.get(path).text


def test_the_queries_for_the_index_do_not_grow_with_the_lists(person, marius, mules):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            marius.get("/lists/")
        return len(captured)

    with_one = queries()
    for _ in range(3):
        services.copy_list(person("marius"), mules.name, mules.units)
    assert queries() == with_one


def test_fault_18_a_double_tap_makes_one_copy(client_for, person):
    client = client_for(person("marius"))
    assert client.post("/lists/gauls/copy/").url == client.post("/lists/gauls/copy/").url
    assert ArmyList.objects.count() == 1
