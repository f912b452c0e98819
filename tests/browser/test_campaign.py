"""A campaign on players' phones. tests/campaign/clubs.py draws the map."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from campaign.models import Submission
from campaign.services import clock
from campaign.services.letters import send_letter
from rules.campaign.orders import March
from tests.browser.conftest import DESKTOP
from tests.campaign.clubs import Club, small_war
from tests.services.servers import wait_until


@pytest.fixture
def club(transactional_db):
    """The road to Clusium is longer, or whether a beaten host gets away would be diced (C5)."""
    war = small_war()
    routes = [it.model_copy(update={"cost": 2}) if it.end == "clusium" else it for it in war.routes]
    return Club.found(war.model_copy(update={"routes": tuple(routes)}))


def open_map(visit, club, user, **options):
    page = visit(club.campaign.get_absolute_url(), user, **options)
    page.wait_for_selector("#atlas[data-ready]")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=name == "Ready").first.click()


def march(page, army, place, button):
    """The three taps of an order."""
    page.locator(f"[data-army={army}]").click()
    expect(page.locator("#sheet .prompt")).to_contain_text("Tap a place")
    page.locator(f"[data-place={place}]").click()
    press(page, button)
    expect(page.locator("#notes")).to_contain_text("Receipt")


def all_ready(club, *pages):
    club.order(club.samnite, ready=True)
    turn = club.fresh().turn
    *others, last = pages
    for page in others:
        press(page, "Ready")
        expect(page.locator("h1")).to_have_text("You are ready")
    last.evaluate("document.dispatchEvent(new Event('visibilitychange'))")  # asks for news now
    press(last, "Ready: end the turn")
    for page in pages:
        expect(page.locator("#next-step")).to_contain_text(f"Turn {turn + 1} of")


def test_two_players_fight_a_battle_and_a_siege_and_find_the_survivors(
    background, club, visit, inspect
):
    rome, etruria = (open_map(visit, club, user) for user in (club.roman, club.etruscan))
    march(rome, "legions", "veii", "March to Veii")
    etruria.locator("[data-army=host]").click()
    press(etruria, "Hold here")
    for page in rome, etruria:
        press(page, "Ready")
        expect(page.locator("h1")).to_have_text("You are ready")

    # The Samnites are not ready, so only the deadline, found by beat, can move the armies.
    clock.move_deadline(club.campaign, club.organiser, timezone.now() + timedelta(seconds=2))
    expect(rome.locator("h1")).to_have_text("You have a game to fight")
    inspect(rome, "map-battle")

    rome.get_by_role("link", name="Fight it").click()
    rome.get_by_role("link", name="Report a result").click()
    rome.get_by_label("Rome").first.check()
    rome.get_by_text("Say which units").click()
    rome.get_by_label("Spears: destroyed").fill("6")
    press(rome, "Send the report")
    expect(rome.get_by_text("Waiting for the other side")).to_be_visible()
    etruria.reload()
    etruria.get_by_role("link", name="Confirm or dispute it").click()
    press(etruria, "Confirm this result")
    expect(etruria.get_by_text("Reported by the players")).to_be_visible()
    for page in rome, etruria:
        page.goto(club.campaign.get_absolute_url())
        expect(page.locator("#sheet")).to_contain_text("Rome beat Etruria at Veii.")

    march(etruria, "host", "perusia", "March to Perusia")
    march(rome, "legions", "clusium", "March and blockade")
    all_ready(club, rome, etruria)

    etruria.locator("[data-army=garrison-clusium]").click()
    etruria.get_by_text("Surrender with honours").click()
    etruria.get_by_label("Die for").select_option("I threw 5")
    inspect(etruria, "map-siege")
    press(etruria, "Surrender")
    expect(etruria.locator("#notes")).to_contain_text("with the honours of war")
    all_ready(club, rome, etruria)

    expect(rome.get_by_role("button", name="Clusium, Rome, fortress")).to_be_attached()
    etruria.get_by_role("button", name="Etruria, at Arretium").click()
    expect(etruria.locator("#sheet")).to_contain_text("5 elements")
    expect(etruria.locator("#sheet")).to_contain_text("under safe conduct")


def test_a_march_is_ordered_by_keyboard_alone(club, visit):
    page = open_map(visit, club, club.roman, viewport=DESKTOP)
    keys = page.keyboard

    def tab_to(locator):
        for _ in range(40):
            if locator.evaluate("it => it === document.activeElement"):
                return
            keys.press("Tab")
        pytest.fail(f"Tab never reaches {locator}")

    tab_to(page.get_by_role("link", name="Legions"))
    keys.press("Enter")
    tab_to(page.get_by_label("March to"))
    keys.type("Antium")
    tab_to(page.get_by_role("button", name="See the way"))
    keys.press("Enter")
    tab_to(page.get_by_role("button", name="March to Antium"))
    keys.press("Enter")

    expect(page.locator("#notes")).to_contain_text("Receipt")
    assert Submission.objects.get().orders == (March(army="legions", path=("antium",)),)


def test_a_map_left_open_says_so_and_catches_up(club, visit):
    page = visit(club.campaign.get_absolute_url() + "?army=legions&to=antium", club.roman)
    page.route("**/pulse/", lambda route: route.abort())
    club.order(club.etruscan)
    club.pass_deadline()

    press(page, "March to Antium")

    expect(page.get_by_role("alert")).to_contain_text("it is now turn 2")
    expect(page.locator("#next-step")).to_contain_text("Turn 2 of 6")
    assert not Submission.objects.filter(turn=2).exists()


def test_an_order_that_cannot_be_sent_says_so_and_can_be_sent_again(club, visit):
    page = open_map(visit, club, club.roman)
    page.locator("[data-army=legions]").click()
    page.get_by_role("button", name="Hold here").wait_for()
    page.context.set_offline(True)

    press(page, "Hold here")
    expect(page.locator("#notes")).to_contain_text("could not be reached")
    page.context.set_offline(False)
    press(page, "Hold here")

    expect(page.locator("#notes")).to_contain_text("Receipt")


def test_a_players_pages_suit_a_phone(club, visit, inspect):
    club.lay_siege()
    send_letter(club.campaign, club.etruscan, "rome", "Go home.")
    base = club.campaign.get_absolute_url()
    page = open_map(visit, club, club.roman, color_scheme="dark")
    inspect(page, "map")

    page.get_by_role("link", name="Your side").click()
    page.get_by_role("link", name="Letters").click()
    inspect(page, "letters")
    page.emulate_media(color_scheme="light")
    for path in "orders", "armies/legions", "realm", "politics", "reports", "standings", "briefing":
        page.goto(f"{base}{path}/")
        inspect(page, path.replace("/", "-"))


@pytest.mark.parametrize("path", ["", "orders/"])
def test_two_taps_on_ready_leave_the_player_ready(club, visit, path):
    page = visit(club.campaign.get_absolute_url() + path, club.roman)
    box = page.get_by_role("button", name="Ready").first.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.clock.pause_at(timezone.now() + timedelta(minutes=1))

    page.mouse.click(*spot)
    expect(page.locator("h1")).to_have_text("You are ready")
    page.wait_for_load_state()
    page.clock.run_for(700)
    expect(page.get_by_role("button", name="Not ready")).to_be_disabled()
    page.mouse.click(*spot)

    page.clock.run_for(2000)
    expect(page.get_by_role("button", name="Not ready")).to_be_enabled()
    assert club.campaign.sides.get(key="rome").ready
    press(page, "Not ready")
    expect(page.locator("h1")).to_have_text("Give your orders")


def test_ready_asks_before_it_drops_a_march_that_is_only_drawn(club, visit):
    page = open_map(visit, club, club.roman, viewport=DESKTOP)
    page.evaluate("() => { window.asked = []; window.confirm = (text) => !asked.push(text); }")
    page.locator("[data-army=legions]").click()
    page.locator("[data-place=antium]").click()
    expect(page.get_by_role("heading", name="To Antium")).to_be_visible()

    press(page, "Ready")

    assert page.evaluate("asked") == ["The march to Antium is not saved yet. Go on all the same?"]
    assert not Submission.objects.exists()


def press_on_a_slow_link(visit, club, *buttons):
    """Returns the page and its requests, of which the first has yet to reach the site."""
    the_map, sent = club.campaign.get_absolute_url(), []

    def hold_the_first(route):
        sent.append(route)
        if len(sent) > 1:
            route.continue_()

    page = visit(f"{the_map}?army=legions", club.roman)
    page.route(f"**{the_map}*", hold_the_first)
    for button in buttons:
        press(page, button)
    wait_until(lambda: page.title() and sent, "the request")  # routes run only during a call
    return page, sent


def test_ready_waits_for_the_order_before_it_which_a_double_tap_sends_once(club, visit):
    page, sent = press_on_a_slow_link(visit, club, "Hold here", "Hold here", "Ready")
    sent[0].continue_()

    expect(page.locator("h1")).to_have_text("You are ready")
    assert (len(sent), len(Submission.objects.get().orders)) == (2, 1)


def test_ready_is_not_sent_after_an_order_that_failed(club, visit):
    page, sent = press_on_a_slow_link(visit, club, "Hold here", "Ready")
    sent[0].abort()
    expect(page.locator("#notes")).to_contain_text("could not be reached")
    press(page, "Hold here")

    expect(page.locator("#notes")).to_contain_text("Receipt")
    assert len(sent) == 2
