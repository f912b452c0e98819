"""What both loggers share, tried on a siege."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from games import codec, services
from games.access import Person
from rules.results import Party
from rules.siege.actions import Action, BuildRamp, EndGo, ThrowPips
from tests.games.club import campaign_game, new_game, play, snapshot, tap
from tests.taps.thumb import slow_down

THROW_PIPS = ".live [data-action*='throw-pips']:visible"
END_GO = ".live [data-action*='end-go']:visible"


@pytest.fixture
def host(transactional_db, person):
    return person("caesar")


@pytest.fixture
def game(host):
    return new_game(creator=host)


def reaches(page, sequence):
    expect(page.locator(".live")).to_have_attribute("data-sequence", str(sequence))


def start_a_ramp(page, site):
    page.locator(f"#board a[data-site='{site}']").first.click()
    page.locator(f"""#board [data-action*='"build-ramp","site":{site}']:visible""").click()


def actions(game):
    return [codec.from_json(Action, each.action_json) for each in game.entries.all()]


def test_a_guest_joins_by_link_and_two_phones_follow_each_other(visit, inspect, game, host):
    page = visit(game.get_absolute_url(), host)
    page.get_by_role("link", name="Players").click()
    page.get_by_label("Their name").fill("Ambiorix")
    page.get_by_role("button", name="Make a link").click()
    guest = visit(page.get_by_label("The guest’s link").input_value())
    inspect(page, "players")
    page.get_by_role("link", name="Table").click()

    guest.locator(THROW_PIPS).click()
    reaches(page, 1)
    expect(page.locator(".latest .die")).to_have_count(1)
    inspect(page, "logger")
    page.get_by_role("button", name="Undo").click()
    expect(guest.locator(".latest li").first).to_contain_text("Taken back")

    services.revoke_guest(game, Person(host), game.seats.get(guest="Ambiorix").pk)
    expect(guest.get_by_text("no longer open to you")).to_be_visible()


def test_own_dice_take_one_request_and_outlast_a_reload(visit, inspect, game, host):
    page, sent = visit(game.get_absolute_url(), host, color_scheme="dark"), []
    page.on("request", lambda request: request.method == "POST" and sent.append(request))
    page.get_by_label("My own dice").check()
    page.reload()
    page.locator(THROW_PIPS).click()
    page.reload()
    expect(page.get_by_role("dialog")).to_be_visible()
    inspect(page, "dice-pad")
    page.locator("[data-die='5']").click()
    reaches(page, 1)
    assert game.entries.get().throws[0]["values"] == [5]
    assert len(sent) == 1


def test_taps_made_with_no_link_are_kept_through_a_reload_and_sent_in_order(visit, game, host):
    tap(game, host, ThrowPips(), dice=[6])
    page = visit(game.get_absolute_url(), host)
    page.route("**/tap/*", lambda route: route.abort())
    for site in (2, 3, 4):
        start_a_ramp(page, site)
    page.locator("#undo").click()  # of a tap that was never sent
    page.reload()
    expect(page.get_by_text("No connection")).to_be_visible()
    expect(page.locator("#waiting li")).to_have_count(2)
    page.unroute("**/tap/*")
    reaches(page, 3)
    expect(page.locator("#waiting")).to_be_hidden()
    assert actions(game)[1:] == [BuildRamp(site=2), BuildRamp(site=3)]


def test_a_tap_whose_reply_was_lost_acts_once_and_so_does_a_double_tap(visit, game, host):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    play(game, host, 3)
    page = visit(game.get_absolute_url(), host)
    page.route("**/tap/*", lose_the_reply, times=1)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("No connection")).to_be_visible()
    reaches(page, 4)
    page.get_by_role("button", name="Undo").dblclick(delay=120)
    reaches(page, 5)
    expect(page.locator("#logger")).to_have_attribute("aria-busy", "false")
    assert game.entries.count() == 5


def test_a_page_from_before_an_upgrade_loads_again_and_its_tap_acts_once(
    visit, game, host, settings
):
    page = visit(game.get_absolute_url(), host)
    page.locator(".live").evaluate("(live) => (live.dataset.edition = 'older')")
    page.locator(THROW_PIPS).click()
    expect(page.locator(".live")).to_have_attribute("data-edition", settings.STATIC_URL)
    reaches(page, 1)
    expect(page.locator("#logger")).to_have_attribute("aria-busy", "false")
    assert actions(game) == [ThrowPips()]


def test_another_phones_entry_spares_the_selection_and_the_dice_pad(visit, game, host):
    tap(game, host, ThrowPips(), dice=[6])
    page = visit(f"{game.get_absolute_url()}?site=3", host)
    tap(game, host, BuildRamp(site=2))
    reaches(page, 2)
    expect(page.get_by_role("region", name="Wall 3")).to_be_visible()

    tap(game, host, EndGo())
    reaches(page, 3)
    page.get_by_label("My own dice").check()
    page.locator(THROW_PIPS).click()
    tap(game, host, ThrowPips(), dice=[2])
    reaches(page, 4)
    page.locator("[data-die='5']").click()
    expect(page.locator("#held")).to_contain_text("It has already been entered")
    expect(page.locator("#held")).to_contain_text("caesar entered")
    assert game.entries.count() == 4


def test_taps_wait_behind_one_that_is_refused_until_it_is_overridden(visit, inspect, game, host):
    tap(game, host, ThrowPips(), dice=[1])
    page = visit(game.get_absolute_url(), host)
    page.route("**/tap/*", lambda route: route.abort())
    for site in (2, 3):
        start_a_ramp(page, site)
    page.locator(END_GO).click()
    page.unroute("**/tap/*")
    expect(page.locator("#held")).to_contain_text("S3")
    expect(page.locator("#waiting li")).to_have_count(2)
    inspect(page, "refusal")
    page.get_by_label("Agreed otherwise").fill("We miscounted")
    page.get_by_role("button", name="Do it anyway").click()
    reaches(page, 4)
    expect(page.locator(".latest")).to_contain_text("We miscounted")
    assert actions(game)[1:] == [BuildRamp(site=2), BuildRamp(site=3), EndGo()]


def test_the_story_takes_a_photograph_and_can_be_stepped_through(visit, inspect, game, host):
    play(game, host, 12)
    page = visit(f"{game.get_absolute_url()}story/", host)
    page.get_by_label("Note").fill("The ramp goes up")
    picture = {"name": "ramp.jpg", "mimeType": "image/jpeg", "buffer": snapshot()}
    page.get_by_label("Photograph").set_input_files(picture)
    page.get_by_role("button", name="Add it").click()
    expect(page.get_by_alt_text("A photograph by caesar")).to_have_js_property("naturalWidth", 60)
    inspect(page, "story")
    page.get_by_role("link", name="Step through it").click()
    page.get_by_role("button", name="Later").click()
    expect(page.get_by_text("Step 1 of 12")).to_be_visible()
    page.get_by_role("slider").fill("9")
    expect(page.get_by_text("Step 9 of 12")).to_be_visible()
    inspect(page, "stepping-back")


def test_a_redrawn_button_works_from_the_moment_it_shows(visit, game, host):
    play(game, host, 3)
    page = visit(reverse("games:step", args=[game.pk, 0]), host)
    page.evaluate(
        """new MutationObserver(() => document.getElementById("later").click())
            .observe(document.querySelector("main"), { childList: true })"""
    )
    page.get_by_role("button", name="Later").click()
    expect(page.get_by_text("Step 3 of 3")).to_be_visible()


def test_on_a_slow_link_the_step_chosen_last_is_the_one_shown(visit, game, host):
    play(game, host, 6)
    page = visit(reverse("games:step", args=[game.pk, 0]), host)
    slow_down(page)
    page.get_by_role("button", name="Later").click()
    page.get_by_role("slider").fill("5")
    expect(page.get_by_text("Step 5 of 6")).to_be_visible()


def test_c7_a_surrender_is_reported_and_confirmed(visit, inspect, host, person):
    game = campaign_game(host, person("vercingetorix"))
    page = visit(f"{game.get_absolute_url()}result/", host)
    inspect(page, "ways-to-settle")
    page.get_by_role("link", name="Report the result").click()
    expect(page.get_by_label("Your own dice")).to_be_hidden()
    page.get_by_label("Gaul surrendered").check()
    page.get_by_text("Say which units").click()
    page.get_by_label("Blades: destroyed").fill("2")
    page.get_by_label("Your own dice").fill("4")
    inspect(page, "report")
    page.get_by_role("button", name="Send the report").click()
    expect(page.get_by_text("Waiting for the other side")).to_be_visible()

    opponent = visit(game.get_absolute_url(), person("vercingetorix"))
    opponent.get_by_role("link", name="Confirm or dispute").click()
    inspect(opponent, "confirm")
    opponent.get_by_role("button", name="Confirm this result").click()
    expect(opponent.get_by_text("Reported by the players")).to_be_visible()
    assert services.result_of(game).winner is Party.ATTACKER
    opponent.goto("/games/")
    inspect(opponent, "games")


def test_a_calculator_answers_as_its_form_is_changed(visit, inspect):
    page = visit("/games/calculators/")
    inspect(page, "calculators")
    page.goto("/games/calculators/siege/honours/?commands.0.elements=12&commands.0.die=4")
    page.locator("[name='commands.0.elements']").fill("31")
    expect(page.locator("#answer")).to_contain_text("27")
    for row in 2, 3:
        page.get_by_role("button", name="Another row").click()
        expect(page.locator(f"[name='commands.{row}.die']")).to_be_visible()
    expect(page.locator("#answer")).to_contain_text("27")
    inspect(page, "calculator")
