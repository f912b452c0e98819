import re

import pytest
from playwright.sync_api import expect

from campaign.services import scenarios as services
from games.jobs.queue import run_waiting_jobs
from tests.campaign.scenarios import examples

ROMANS = "C-in-C Reg Cv(O) Consul\n12 Reg Bd(O) Legionaries\n4 Reg Ps(O) Velites"
BRITONS = "C-in-C Irr Cv(O) Queen\n24 Irr Wb(F) Warriors\n4 Irr LH(O) Riders"


def tap_map(page, across, down):
    sheet = page.locator(".atlas-sheet")
    box = sheet.bounding_box()
    sheet.click(position={"x": box["width"] * across, "y": box["height"] * down})


def marker(page, name):
    return page.get_by_role("button", name=re.compile(f"^{name},"))


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def add_side(page, name, capital, troops):
    page.get_by_role("link", name="Add a side").click()
    page.get_by_label("Name").fill(name)
    page.get_by_label("Capital").select_option(label=capital)
    page.get_by_label("First army").select_option("paste")
    page.locator("#id_army_text").fill(troops)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()


@pytest.fixture
def editor(visit, person):
    """The map editor on a small scenario, and a way to read what it has stored."""
    user = person("organiser")
    ref = services.create(user, examples.scenario())
    page = visit(f"/scenarios/{ref}/map/", user)
    page.wait_for_selector("#atlas[data-ready]")
    return page, lambda: services.scenario_by_ref(user, ref)


def test_a_campaign_from_a_picture_a_hand_placed_map_and_two_pasted_lists_plays_its_first_turn(
    visit, person, inspect, request
):
    page = visit("/scenarios/", person("organiser"))
    inspect(page, "workshop-index")
    page.get_by_role("link", name="Make a scenario").click()
    page.get_by_label("Title").fill("The island")
    picture = {"name": "island.png", "mimeType": "image/png", "buffer": examples.island()}
    page.get_by_label("Picture of your map").set_input_files(picture)
    inspect(page, "workshop-new")
    page.get_by_role("button", name="Go to the map").click()

    page.wait_for_selector("#atlas[data-ready]")
    towns = {"Landing": (0.25, 0.45), "Ford": (0.45, 0.55), "Hill": (0.65, 0.45)}
    for name, position in towns.items():
        tap_map(page, *position)
        page.keyboard.type(name)
    page.get_by_label("Fortress", exact=True).select_option("hill-fort")
    page.get_by_role("radio", name="Join").check()
    for name in towns:
        marker(page, name).click()
    expect(page.locator("#counts")).to_have_text("3 places and 2 routes.")
    inspect(page, "workshop-editor")
    page.get_by_role("link", name="Next: sides and armies").click()

    add_side(page, "Rome", "Landing", ROMANS)
    add_side(page, "Britons", "Hill", BRITONS)
    inspect(page, "workshop-sides")
    page.get_by_role("button", name="Try it").click()
    run_waiting_jobs()
    expect(page.get_by_role("heading", name="Who won 10 campaigns")).to_be_visible()
    inspect(page, "workshop-trial")

    page.get_by_role("link", name="Start a campaign").click()
    page.get_by_role("button", name="Create the campaign").click()
    page.get_by_role("button", name="Play Rome").click()
    page.get_by_role("button", name="Start the campaign").click()
    page.get_by_role("link", name="Map", exact=True).click()
    page.wait_for_selector("#atlas[data-ready]")
    expect(marker(page, "Army of Rome")).to_have_accessible_name(
        f"Army of Rome, Rome, at Landing, {28 + 12 * 6 + 4 * 2} AP"
    )
    marker(page, "Army of Rome").click()
    expect(page.get_by_text("Tap a place to march there")).to_be_visible()
    marker(page, "Ford").click()
    page.locator("#sheet button.primary").click()
    expect(page.locator("#notes")).to_contain_text("Ford")
    inspect(page, "workshop-first-orders")
    request.getfixturevalue("background")
    page.get_by_role("button", name="End the turn").last.click()

    expect(page.get_by_role("button", name=re.compile("^Army of Rome, .*at Ford"))).to_be_visible()


def test_a_dragged_place_is_saved_and_undo_puts_it_back(editor):
    page, stored = editor
    box = marker(page, "Ford").bounding_box()
    page.mouse.move(box["x"] + 12, box["y"] + 12)
    page.mouse.down()
    page.mouse.move(box["x"] + 12, box["y"] - 60, steps=4)
    page.mouse.up()
    saved(page)
    assert stored().places[1].lat > 47.2
    page.get_by_role("button", name="Undo").click()
    saved(page)
    assert stored() == examples.scenario()


def test_the_keyboard_alone_can_add_move_join_and_give_a_place(editor):
    page, stored = editor
    page.get_by_role("button", name="Add a place in the middle").press("Enter")
    page.keyboard.type("Mill")
    page.get_by_label("Owner").press("ArrowDown")
    page.get_by_role("button", name="Add route").press("Enter")
    marker(page, "Mill").press("Shift+ArrowUp")
    page.keyboard.press("ArrowLeft")
    expect(marker(page, "Ford")).to_be_focused()
    saved(page)
    mill = stored().places[-1]
    assert (mill.name, mill.owner) == ("Mill", "red")
    assert mill.lat > 47.02
    assert (stored().routes[-1].start, stored().routes[-1].end) == (mill.key, "ford")


def test_cropping_keeps_what_is_showing_and_what_armies_stand_on(editor):
    page, stored = editor
    page.emulate_media(reduced_motion="reduce")  # or the second zoom could come during the first
    page.reload()
    page.get_by_label("Go to a place").select_option(label="East")
    for _ in range(2):
        page.get_by_role("button", name="Zoom in").click()
    page.get_by_label("Go to a place").select_option(label="East")
    page.get_by_role("button", name="Crop to what is showing").click()
    expect(page.locator("#cautions")).to_contain_text("cannot be reached")
    assert [place.key for place in stored().places] == ["west", "east"]


def test_swapped_coordinates_are_mended_with_one_tap(visit, person):
    user, (west, ford, east) = person("organiser"), examples.document()["places"]
    swapped = examples.scenario(places=[west, ford | {"lon": 47, "lat": 2}, east])
    ref = services.create(user, swapped)
    page = visit(f"/scenarios/{ref}/map/", user)
    page.get_by_role("button", name="Swap them").click()
    expect(page.get_by_role("button", name="Undo")).to_be_enabled()
    saved(page)
    assert services.scenario_by_ref(user, ref) == examples.scenario()


def test_changes_made_offline_are_kept_and_saved_later(editor):
    page, stored = editor
    page.context.set_offline(True)
    marker(page, "Ford").click()
    page.get_by_label("Name").fill("<b>Bridge</b>")
    expect(page.get_by_role("alert")).to_contain_text("could not be saved")
    page.context.set_offline(False)
    saved(page)
    assert stored().places[1].name == "<b>Bridge</b>"
    assert page.locator("#editor b").count() == 0


def test_an_editor_that_is_behind_keeps_the_other_tabs_work_and_saves_a_cost_as_it_is_typed(editor):
    page, stored = editor
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Go to a place").select_option(label="Ford")
    other.get_by_label("Owner").select_option("red")
    saved(other)
    marker(page, "Ford").click()
    page.get_by_label("Income, in AP").fill("7")
    page.get_by_label("March points to East").fill("5")
    saved(page)
    ford = stored().places[1]
    assert (ford.owner, ford.income, stored().routes[1].cost) == ("red", 7, 5)
    expect(page.get_by_label("Owner")).to_have_value("red")
    page.get_by_label("March points to East").fill("500")
    expect(page.locator("#saved")).to_have_text("Not saved")


def test_a_signed_out_editor_says_so_and_saves_after_signing_in(editor):
    page, stored = editor
    session = [it for it in page.context.cookies() if "csrf" not in it["name"]]
    page.context.clear_cookies()
    marker(page, "Ford").click()
    page.get_by_label("Name").fill("Bridge")
    expect(page.get_by_role("alert")).to_contain_text("You are signed out")
    page.context.add_cookies(session)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    saved(page)
    assert stored().places[1].name == "Bridge"


def test_the_open_tab_of_each_row_is_in_view_on_a_phone(editor):
    page, _ = editor
    page.goto(page.url.replace("/map/", "/rules/after-combat/"))
    for name in ("Rules", "After combat"):
        expect(page.locator(".tabs [aria-current]", has_text=name)).to_be_in_viewport(ratio=0.9)


def test_a_house_rule_is_marked_as_it_is_typed(visit, person, inspect):
    user = person("organiser")
    ref = services.copy(user, "gaul-52")
    page = visit(f"/scenarios/{ref}/rules/prices/", user)
    expect(page.locator(".differs")).to_have_count(0)
    page.get_by_role("group", name="Blades").get_by_label("Reg (O)").fill("7")
    expect(page.locator(".differs")).to_contain_text("Published: 6")
    inspect(page, "workshop-prices")
    for path in ("rules/campaign", "rules/after-combat", "armies", "events", "edit/army/caesar"):
        page.goto(f"/scenarios/{ref}/{path}/")
        inspect(page, f"workshop-{path.replace('/', '-')}")


def test_a_side_is_removed_only_after_what_goes_with_it_is_named(editor, inspect):
    page, stored = editor
    page.goto(page.url.replace("/map/", "/edit/side/blue/"))
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_text("Armies: Second")).to_be_visible()
    inspect(page, "workshop-dropping")
    page.get_by_role("button", name="Go ahead").click()
    expect(page.get_by_role("heading", name="Sides")).to_be_visible()
    assert [side.key for side in stored().sides] == ["red"]


def test_the_editor_reached_by_back_has_the_latest_map(editor):
    page, stored = editor
    marker(page, "Ford").click()
    page.get_by_label("Fortress", exact=True).select_option("hill-fort")
    page.get_by_role("link", name="Next: sides and armies").click()
    page.get_by_role("button", name="Share out the neutral places").click()
    expect(page.get_by_text("Done.")).to_be_visible()
    while "/map/" not in page.url:
        page.go_back()
    marker(page, "Ford").click()
    page.get_by_label("Income, in AP").fill("7")
    saved(page)
    ford = stored().places[1]
    assert (ford.owner, ford.fortress, ford.income) == ("red", "hill-fort", 7)


def test_the_columns_of_a_map_are_chosen_on_the_page_with_one_upload(visit, person, inspect):
    page = visit("/scenarios/new/files/", person("author"))
    page.get_by_label("Title").fill("Rhine")
    places = "Ort;Breite;Länge\nTrier;49,76;6,64\nMainz;50,0;8,27".encode()
    file = {"name": "orte.csv", "mimeType": "text/csv", "buffer": places}
    page.locator("[name=places]").set_input_files(file)
    page.get_by_role("button", name="Go to the map").click()
    page.get_by_label("Longitude").select_option(label="Länge")
    page.get_by_label("Latitude").select_option(label="Breite")
    inspect(page, "map-columns")
    page.get_by_role("button", name="Go to the map").click()
    expect(page.get_by_text("The map has 2 places")).to_be_visible()


def test_income_is_typed_in_the_elements_of_a_dba_scenario(editor):
    page, stored = editor
    page.goto(page.url.replace("/map/", "/edit/battles/"))
    page.locator("[name=rules]").select_option("dba")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Map", exact=True).click()
    marker(page, "Ford").click()
    page.get_by_label("Income, in elements").fill("0.7")
    saved(page)
    assert stored().places[1].income == 7
    page.reload()
    marker(page, "Ford").click()
    expect(page.get_by_label("Income, in elements")).to_have_value("0.7")
