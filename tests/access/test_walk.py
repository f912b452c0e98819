"""Everybody tries every address in who_may.txt. The replies are then looked at in several ways."""

import csv
import io
import re

import pytest
from django.db import transaction
from django.urls import get_resolver, resolve
from openpyxl import load_workbook

from campaign.models import Campaign
from games.models import Note
from tests.access.effort import EFFORT
from tests.access.table import EVERYBODY, ROWS, people
from tests.access.walking import Walker
from tests.access.world import MARKUP, SECRET_WORDS, TYPED

pytestmark = pytest.mark.django_db

ALLOWED = {(row.address, method): who for row in ROWS for method, who in row.allowed.items()}
OUTSIDERS = people("stranger spectator other-umpire")
METHODS = ("GET", "POST", "DELETE") + (("PUT", "PATCH") if EFFORT > 1 else ())
# These know nothing of campaigns, so a few people can stand for everybody.
APART = re.compile(
    r"/(manual|accounts?|lists|scenarios|api/v1/rules|games/(siege|battle|calc|ref))"
)


def callers(row, method):
    """A method that an address is not meant to take is tried by whoever would get furthest."""
    if method not in row.allowed:
        return [row.insider] if method in METHODS else []
    few = APART.match(row.address) and EFFORT == 1
    return people("owner superuser stranger") if few else EVERYBODY


@pytest.fixture(scope="module")
def walk(world):
    walker = Walker(world)
    return [
        walker.visit(who, method, row.address)
        for row in ROWS
        for method in {*METHODS, *row.allowed}
        for who in callers(row, method)
    ]


@pytest.fixture(scope="module")
def walk_at_the_end(world, walk):
    with transaction.atomic():
        world.finish()
        walker = Walker(world)
        visits = [
            walker.visit(who, "GET", row.address)
            for row in ROWS
            if "GET" in row.allowed and re.search("{slug}|{assault}|{battle}", row.address)
            for who in ("stranger", "rival")
        ]
        transaction.set_rollback(True)
    world.club.fresh()
    return visits


def is_allowed(visit):
    return visit.who in ALLOWED.get((visit.address, visit.method), ())


def is_listed(visit):
    return (visit.address, visit.method) in ALLOWED


def none_of(visits):
    found = sorted(set(map(str, visits)))
    assert not found, "\n".join(found)


def routes(patterns, start=""):
    for each in patterns:
        route = start + str(each.pattern).removeprefix("^")
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def shown(secret, visit):
    """Somebody who brings a token in the address may be shown it again."""
    pattern = re.compile(secret)
    found = pattern.search(visit.text) or pattern.search(visit.reply.get("Location", ""))
    return found and not pattern.search(visit.path)


def test_the_table_has_every_route(walker):
    listed = {resolve(walker.path(row.address).partition("?")[0]).route for row in ROWS}
    none_of(set(routes(get_resolver().url_patterns)) - listed)


def test_nothing_is_a_server_error(walk, walk_at_the_end):
    # No sweep is running, which the health check rightly reports.
    none_of(it for it in walk + walk_at_the_end if it.status >= 500 and it.address != "/healthz")


def test_those_in_the_table_are_let_in(walk):
    none_of(it for it in walk if is_allowed(it) and it.refused)


def test_everybody_else_is_refused(walk):
    others = [it for it in walk if is_listed(it) and not is_allowed(it)]
    # An order for another's army is answered as one for an army that has since been lost.
    lost = "You have no such army now"
    none_of(it for it in others if not (it.refused or lost in it.text))


def test_a_write_changes_nothing_unless_it_is_allowed_and_accepted(walk):
    writes = [it for it in walk if it.method != "GET" and it.changed]
    # The inbox marks what it shows as read, however it was asked for.
    wrong = [it for it in writes if not is_allowed(it) or it.status >= 400]
    none_of(f"{it}, and changed {it.changed}" for it in wrong if it.address != "/notices/")
    assert len({it.address for it in writes}) > 50


def test_reading_changes_nothing_but_what_is_unread(walk):
    reads = [it for it in walk if it.method == "GET"]
    none_of(it for it in reads if set(it.changed) - {"campaign_recipient"})


def test_c16_no_reply_holds_a_secret_of_somebody_else(world, walk):
    none_of(
        f"{visit}, with {secret}"
        for secret, readers in world.secrets.items()
        for visit in walk
        if visit.who not in readers and shown(secret, visit)
    )


def test_each_secret_would_be_noticed_for_it_is_found_where_it_belongs(world, walk):
    none_of(
        secret
        for secret, readers in world.secrets.items()
        if readers and not any(shown(secret, it) for it in walk if it.who in readers)
    )


def test_c16_the_end_opens_secrets_to_the_members_and_only_the_games_to_spectators(walk_at_the_end):
    def learnt(who):
        text = "".join(it.text for it in walk_at_the_end if it.who == who)
        return {word for word in SECRET_WORDS if f"[{word}]" in text}

    assert learnt("stranger") <= {"legions-unit", "note", "guest", "report", "dispute", "decision"}
    assert learnt("rival") >= {"reserve-unit", "objective", "letter-to-ally", "sealed-account"}
    assert "letter-to-umpire" not in learnt("rival")


def test_a_closed_campaign_shows_outsiders_nothing_not_even_its_name(world):
    Campaign.objects.update(public=False)
    walker = Walker(world)
    inside = [row for row in ROWS if "/{slug}/" in row.address]
    visits = [
        walker.visit(who, "GET", row.address)
        for row in inside
        for who in OUTSIDERS
        if who in row.allowed.get("GET", ())
    ]
    none_of(it for it in visits if not it.refused)
    for address in ("/", "/games/", "/api/v1/campaigns/"):
        visits += [walker.visit(who, "GET", address) for who in OUTSIDERS]
    none_of(it for it in visits if "[campaign]" in it.text)


def test_uploads_are_served_only_by_the_pages_that_check_who_asks(walker):
    name = Note.objects.get().photograph.name
    for folder in ("", "/media", "/uploads", "/static", "/static/../uploads"):
        assert walker.visit("owner", "GET", f"{folder}/{name}").status == 404


def test_no_write_is_taken_from_another_site(world):
    walker = Walker(world, enforce_csrf_checks=True)
    # The calculators store nothing, and a mail program must be able to unsubscribe.
    visits = [
        walker.visit(row.insider, method, row.address)
        for row in ROWS
        for method in row.allowed.keys() - {"GET"}
        if not row.address.startswith(("/api/v1/rules/", "/notices/unsubscribe/"))
    ]
    none_of(it for it in visits if it.status != 403 or it.changed)


def test_a_reply_with_a_campaigns_secret_is_kept_by_no_cache(world, walk):
    secrets = [secret for secret, readers in world.secrets.items() if "umpire" in readers]
    none_of(
        it
        for it in walk
        if it.method == "GET"
        and "no-store" not in it.reply.get("Cache-Control", "")
        and any(shown(secret, it) for secret in secrets)
    )


def test_every_reply_carries_the_strict_content_policy(walk):
    [policy] = {it.reply.get("Content-Security-Policy") for it in walk}
    assert set(policy.split("; ")) == {
        "default-src 'self'",
        "img-src 'self' data: blob:",
        "object-src 'none'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
    }
    assert {it.reply.get("X-Content-Type-Options") for it in walk} == {"nosniff"}


def test_no_page_has_script_or_style_that_the_policy_would_block(walk, walk_at_the_end):
    inline = re.compile(
        r"<style|<script(?![^>]*(?:src=|application/json))|<\w[^<>]*\s(?:style|on[a-z]+|hx-on\S*)="
    )
    pages = [it for it in walk + walk_at_the_end if it.type == "text/html"]
    none_of(it for it in pages if inline.search(it.text))


def test_markup_stays_text_on_every_page(walk, walk_at_the_end):
    pages = [it for it in walk + walk_at_the_end if it.type == "text/html"]
    # Its tag or its quotes as they were typed, or else escaped twice and so shown garbled.
    for wrong in (MARKUP[3:], MARKUP[:3], "&amp;lt;"):
        none_of(f"{it}, with {wrong}" for it in pages if wrong in it.text)
    seen = {word for it in pages for word in re.findall(r"x-y&gt;\[([\w-]+)]", it.text)}
    none_of(TYPED - seen)


def test_formulas_stay_text_in_every_spreadsheet(walk, walk_at_the_end):
    files = [it for it in walk + walk_at_the_end if it.status == 200]
    cells = [
        cell
        for it in files
        if it.type == "text/csv"
        for row in csv.reader(io.StringIO(it.text))
        for cell in row
        if MARKUP[3:] in cell
    ]
    assert any(cell.startswith("'=") for cell in cells)
    none_of(cell for cell in cells if cell.startswith("="))
    [book] = [load_workbook(io.BytesIO(it.reply.content)) for it in files if "sheet" in it.type]
    assert {it.data_type for row in book.active for it in row if "x-y" in str(it.value)} == {"s"}
