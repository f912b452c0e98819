"""Values that no page would send, in every part of an address and every field of a form."""

import re
from urllib.parse import parse_qsl, urlencode

import pytest
from bs4 import BeautifulSoup
from django.http import QueryDict

from tests.access.deeds import deed_for
from tests.access.effort import EFFORT
from tests.access.table import ROWS
from tests.access.walking import takes_json
from tests.access.world import MARKUP

ODD = ["a\0b", "9" * 30, MARKUP]
if EFFORT > 1:
    ODD += ["", "0", "-1", "²", "NaN", "1e999999", "9" * 5000, "9999-12-31T23:59", "0001-01-01"]
    ODD += ["[" * 3000, "\r\n", "../..", "{0}%s", "on"]


@pytest.fixture
def asked(monkeypatch):
    """The names that views look for in a query or a form, so that no list of them goes stale."""
    names = set()

    def watch(method):
        def watched(query, name, *rest, **options):
            names.add(name)
            return method(query, name, *rest, **options)

        monkeypatch.setattr(QueryDict, method.__name__, watched)

    for method in (QueryDict.__getitem__, QueryDict.getlist, QueryDict.__contains__):
        watch(method)
    return names


def spoilings(names):
    """All at once is quick, but the first field to be refused may hide the rest."""
    names = sorted(names - {"csrfmiddlewaretoken"})
    # A game's `key` is refused before anything else is read.
    groups = [[name for name in names if name != "key"]]
    if EFFORT > 1:
        groups += [[name] for name in names[:40]]
    return [dict.fromkeys(group, value) for group in groups if group for value in ODD]


def errors_among(visits):
    """A server error, or a page that gives markup back as markup."""
    return "\n".join(
        f"{it} for {sent!r:.150}"
        for sent, it in visits
        if it.status >= 500 or (it.type == "text/html" and MARKUP[3:] in it.text)
    )


def filled_in(page):
    """What the page's forms would send untouched."""
    soup, sent = BeautifulSoup(page.text, "html.parser"), {"reason": "Why not"}
    for field in soup.select("input[name], textarea[name], select[name]"):
        if field.name == "select":
            field = field.select_one("[selected]") or field.select_one("option") or field
        unticked = field.get("type") in ("radio", "checkbox") and not field.has_attr("checked")
        if not unticked and (value := field.get("value", field.text.strip())):
            sent[field.get("name") or field.find_parent("select")["name"]] = value
    return sent


def test_no_odd_part_of_a_path_is_a_server_error(walker):
    visits = []
    for row in ROWS:
        method = next(reversed(row.allowed), "GET")
        # What comes earlier in an address is the same for many, and is the last part of some.
        for name in re.findall(r"{(\w+)}", row.address)[-1:]:
            for value in ODD:
                path = walker.path(row.address, **{name: value})
                visits.append((path, walker.visit(row.insider, method, row.address, path=path)))
    assert not (errors := errors_among(visits)), errors


def test_no_odd_query_is_a_server_error(walker, asked):
    visits = []
    for row in ROWS:
        if row.allowed.get("GET") and row.address != "/healthz":
            who = row.allowed["GET"][0]
            asked.clear()
            path, _, query = walker.visit(who, "GET", row.address).path.partition("?")
            for odd in spoilings(asked):
                spoilt = f"{path}?{urlencode(dict(parse_qsl(query)) | odd)}"
                visits.append((odd, walker.visit(who, "GET", row.address, path=spoilt)))
    assert len(visits) > 50
    assert not (errors := errors_among(visits)), errors


def test_no_odd_form_is_a_server_error(world, walker, asked):
    visits = []
    for row in ROWS:
        if row.allowed.get("POST") and not takes_json(row.address):
            who, usual = row.insider, deed_for(row.address, world)
            if EFFORT > 1:
                usual = filled_in(walker.visit(who, "GET", row.address)) | usual
            asked.clear()
            walker.visit(who, "POST", row.address, body=usual or {"unused": ""})
            for odd in spoilings(asked):
                visits.append((odd, walker.visit(who, "POST", row.address, body=usual | odd)))
    assert len(visits) > 100
    assert not (errors := errors_among(visits)), errors
