"""Markup in names stays text where scripts draw the page: the maps, workshop and loggers."""

import re

import pytest
from playwright.sync_api import expect

from tests.access.world import World, typed
from tests.browser.conftest import DESKTOP

# Notes the planted tag even if it is in the page only for a moment.
WATCH = """new MutationObserver(() => {
  if (document.querySelector("x-y")) throw new Error(`Markup got into ${location}`);
}).observe(document, { childList: true, subtree: true })"""


@pytest.fixture
def site(transactional_db, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    return World()


def test_names_stay_text_wherever_a_script_draws_them(site, visit):
    page = visit("/healthz", site.owner, DESKTOP)
    page.add_init_script(WATCH)

    def go(address):
        page.goto(address.format(**site.values))

    def tap_on_the_map(selector):
        page.wait_for_selector("#atlas[data-ready]")
        page.locator(selector).first.hover(force=True)
        page.locator(selector).first.click(force=True)

    go("/campaigns/{slug}/")
    tap_on_the_map("[data-army=reserve]")
    expect(page.locator("#sheet")).to_contain_text(typed("reserve-army"))
    tap_on_the_map("[data-place=rome]")
    expect(page.locator("#sheet")).to_contain_text(typed("ostia"))
    expect(page.locator("#atlas")).to_contain_text(typed("etruria"))
    go("/campaigns/{slug}/chronicle/replay/")
    tap_on_the_map("[data-place=veii]")

    go("/scenarios/{shared}/map/")
    tap_on_the_map("[data-place=veii]")
    expect(page.get_by_label("Name", exact=True)).to_have_value("=\"'><x-y>shared veii")
    page.get_by_label("Name", exact=True).fill(typed("veii"))
    expect(page.locator("[data-place=veii]")).to_have_accessible_name(re.compile(r"<x-y>\[veii]"))
    expect(page.locator("#saved")).to_have_text("Saved")

    go("/lists/{list}/edit/")
    expect(page.locator("main input").filter(visible=True).first).to_have_value(typed("list"))

    for game, word in ((site.assault, "rome"), (site.friendly, "friendly-unit")):
        go(game.get_absolute_url())
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".live")).to_have_attribute("data-sequence", str(game.sequence + 1))
        expect(page.locator(".live")).to_contain_text(typed(word))
    assert page.locator("x-y").count() == 0
