"""A siege on a phone, with the table's own dice."""

import re

import pytest
from playwright.sync_api import expect

from games import services
from games.models import Game
from rules.results import Ending
from rules.siege.actions import ThrowPips
from tests.games.club import new_game, tap
from tests.taps.siege import SCRIPTS
from tests.taps.thumb import BETWEEN_TAPS_MS, PHONE, Thumb

ROMANS = "1 Reg Cv(O) C-in-C Caesar\n12 Reg Bd(O) Legionaries"
GAULS = "1 Irr Wb(O) C-in-C Vercingetorix\n10 Irr Wb(O) Bituriges"


class Phone:
    """Taps as a player does, waiting each time for the screen to answer."""

    def __init__(self, page):
        self.page, self.board = page, page.locator("#board")

    def section(self, site):
        self.board.locator(f"[data-site='{site}']").click()

    def press(self, name, *dice, entries=1):
        live = self.page.locator(".live")
        before = int(live.get_attribute("data-sequence"))
        self.page.wait_for_timeout(BETWEEN_TAPS_MS)
        live.get_by_role("button", name=name).click()
        for die in dice:
            self.page.locator(f"[data-die='{die}']").click()
        expect(live).to_have_attribute("data-sequence", str(before + entries))

    def next_bound(self):
        self.press("End the go")
        self.press("Pass")
        self.press("Throw PIPs", 6)

    def hears(self, text):
        expect(self.page.locator(".told").first).to_contain_text(text)


def build_avaricum(page, inspect):
    def edit(button, cost):
        page.get_by_role("button", name=button).click()
        expect(page.get_by_role("heading", name="Fortress")).to_contain_text(f" {cost} AP")

    edit("Bare walls", 12)
    edit("Add gatehouse", 37)
    edit("Add tower", 47)
    edit("Add wall", 51)
    edit("Moat", 56)
    edit("Keep", 86)
    for side, troops in ("attacker", ROMANS), ("defender", GAULS):
        page.locator(f"select[name={side}]").select_option("paste")
        page.locator(f"[name={side}_text]").fill(troops)
    page.get_by_label("Name of the place").fill("Avaricum")
    page.get_by_label("“beaten”").check()
    page.get_by_label("flee through gaps").check()
    expect(page.locator("#totals")).to_contain_text("Attacker 154 of 500 AP, 346 in reserve")
    expect(page.locator("#totals")).to_contain_text("Defender 129 of 500 AP, 371 in reserve")
    inspect(page, "siege-set-up")
    page.get_by_role("button", name="Start", exact=True).click()


def test_a_siege_from_building_the_fortress_to_flight_through_a_gap(visit, inspect):
    page = visit("/games/")
    page.locator("main a[href='/games/siege/new/']").first.click()
    build_avaricum(page, inspect)
    expect(page.get_by_role("heading", name="The siege of Avaricum")).to_be_visible()
    phone = Phone(page)
    page.get_by_label("My own dice").check()

    phone.press("Throw PIPs", 2)
    phone.section(4)
    phone.press("Fill the moat")
    phone.section(2)
    phone.press(re.compile("^×2$"))
    phone.section(4)
    inspect(page, "siege-section")
    phone.press("Bombard ×2", 6, 1, 5, 2, entries=2)
    phone.hears("lowering its factor to 4")

    phone.next_bound()
    inspect(page, "siege-again")
    phone.section(4)
    phone.press("Ram it", 3, 1)
    phone.hears("it collapsed, destroying Bituriges")
    inspect(page, "siege-collapse")
    phone.press("Build the wall")
    phone.hears("manned by Bituriges")

    phone.section(0)
    phone.press("Shoot at Vercingetorix", 1, 6)
    phone.hears("Stone throwers shot at Vercingetorix")

    phone.section(4)
    phone.press("Assault by ladder", 6, 1)
    phone.hears("wall 4 was taken")
    phone.section(0)
    phone.board.get_by_role("link", name="Assault by ladder").click()
    expect(phone.board).to_contain_text("No +2 for the fortification")
    inspect(page, "siege-assault")
    phone.press("Roll", 6, 1)
    phone.hears("the city falls")

    inspect(page, "siege-flight")
    phone.board.get_by_role("spinbutton", name="Bituriges").fill("3")
    phone.press("The rest get away")
    phone.hears("7 elements got away, and 3 elements did not")
    result = services.result_of(Game.objects.get())
    assert (result.ending, sum(fate.fled for fate in result.fates)) == (Ending.STORMED, 7)
    page.get_by_role("link", name="Read the story").click()
    expect(page.get_by_label("The story")).to_contain_text("got away")
    inspect(page, "siege-story")
    page.get_by_role("link", name="The full log").click()
    expect(page.get_by_text("The moat before wall 4 was filled")).to_be_visible()


@pytest.mark.parametrize(("name", "most"), [("siege_quiet", 7), ("siege_assault", 16)])
def test_a_bound_takes_few_taps(visit, person, name, most):
    script, host = SCRIPTS[name], person("caesar")
    game = script.set_out(host)
    thumb = Thumb(visit(game.get_absolute_url(), host, **PHONE), is_patient=True)
    script.play(thumb)
    thumb.wait_until_all_is_sent()
    game.refresh_from_db()
    script.check(game)
    assert thumb.taps <= most


def test_a_roll_cannot_be_made_until_a_new_choice_of_troops_has_been_drawn(visit, person):
    game = new_game(creator=person("caesar"))
    tap(game, person("caesar"), ThrowPips())
    page = visit(f"{game.get_absolute_url()}?site=3&do=assault", person("caesar"))
    page.route("**/live/*", lambda route: route.abort())
    page.get_by_role("combobox", name="Attacker").select_option("tower#1")
    expect(page.get_by_role("button", name="Roll")).to_be_disabled()
    page.unroute("**/live/*")
    Phone(page).press("Roll")
    Phone(page).hears("Siege towers assaulted")
