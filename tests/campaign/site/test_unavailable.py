import re
import sqlite3
from contextlib import closing, contextmanager
from html import unescape

import pytest
from django.db import connection
from django.test import Client

from campaign.services import sweep
from campaign.site import health
from tests.campaign.clubs import Club

LETTER = "Give up <Veii> & live. " * 150


@contextmanager
def pragma(name, value):
    with connection.cursor() as cursor:
        [usual] = cursor.execute(f"PRAGMA {name}").fetchone()
        cursor.execute(f"PRAGMA {name} = {value}")
        try:
            yield
        finally:
            cursor.execute(f"PRAGMA {name} = {usual}")


@pytest.fixture
def club(transactional_db):
    return Club.found()


@pytest.fixture
def unwritable(monkeypatch):
    """Another program holds SQLite's lock, or locks PostgreSQL's tables."""
    monkeypatch.setattr(health, "PATIENCE_MS", 10)

    @contextmanager
    def locked():
        name = connection.settings_dict["NAME"]
        with closing(sqlite3.connect(name)) as other, pragma("busy_timeout", 10):
            other.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def tables_locked():
        with closing(connection.copy()) as other, connection.cursor() as ours:
            tables = ", ".join(connection.introspection.table_names())
            other.cursor().execute(f"BEGIN; LOCK {tables} IN EXCLUSIVE MODE")
            ours.execute("SET lock_timeout = 10")
            try:
                yield
            finally:
                ours.execute("RESET lock_timeout")

    return locked if connection.vendor == "sqlite" else tables_locked


def test_a_letter_that_cannot_be_saved_is_kept_and_can_be_sent_again(club, unwritable):
    browser, page = Client(enforce_csrf_checks=True), f"{club.campaign.get_absolute_url()}letters/"
    browser.force_login(club.roman)
    token = browser.get(page).context["csrf_token"]

    with unwritable():
        refused = browser.post(
            page, {"csrfmiddlewaretoken": token, "to": "etruria", "text": LETTER}
        )
    kept = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', refused.text)
    browser.post(page, {name: unescape(value) for name, value in kept})

    assert (refused.status_code, refused["Retry-After"]) == (503, "30")
    assert "<Veii>" not in refused.text
    assert club.campaign.letters.get().text == LETTER.strip()


def test_a_password_is_never_written_into_the_page(club, unwritable):
    club.roman.set_password("senatus populusque")
    club.roman.save()
    browser = Client()
    token = browser.get("/accounts/login/").context["csrf_token"]
    typed = {"csrfmiddlewaretoken": token, "login": "roman", "password": "senatus populusque"}

    with unwritable():
        refused = browser.post("/accounts/login/", typed)

    assert refused.status_code == 503
    assert "populusque" not in refused.text


def test_the_api_says_so_in_json(club, api_for, unwritable):
    with unwritable():
        refused = api_for(club.roman).put(
            f"/api/v1/campaigns/{club.campaign.slug}/orders/", {"turn": 1, "orders": []}
        )

    assert refused.status_code == 503
    assert "Try again" in refused.json()["detail"]


def test_the_site_is_not_healthy_while_it_cannot_write(club, unwritable):
    sweep.wake()

    with unwritable():
        unwell = Client().get("/healthz")

    assert (unwell.status_code, unwell.json()) == (503, {"database": False, "sweep": True})
    assert Client().get("/healthz").status_code == 200
