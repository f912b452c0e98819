"""Setting up as an impatient person does."""

from playwright.sync_api import expect

from games.models import Game
from rules.siege.settings import Reading


def test_a_built_fortress_outlives_back_a_reload_and_a_preset(visit, inspect):
    page = visit("/games/")
    page.get_by_role("link", name="Start a siege").click()
    fortress = page.get_by_role("heading", name="Fortress")
    page.get_by_role("button", name="Bare walls").click()
    expect(fortress).to_contain_text(" 12 AP")
    page.get_by_role("button", name="Add tower").click()
    expect(fortress).to_contain_text(" 22 AP")
    expect(page.get_by_role("button", name="Bare walls")).to_have_attribute(
        "data-confirm", "Replace the fortress that you have built?"
    )
    page.locator("select[name=defender]").select_option("shipped:numidians")
    page.get_by_text("Choose troops, pavises and a field army").click()
    page.get_by_label("Numidian horse: field army").check()
    page.reload()
    expect(fortress).to_contain_text(" 22 AP")
    page.go_back()
    page.get_by_role("link", name="Start a siege").click()
    expect(fortress).to_contain_text(" 22 AP")
    inspect(page, "set-up-restored")

    page.get_by_role("button", name="Count any lower score").click()
    page.locator("#start").click()
    page.get_by_role("link", name="Change the set-up").click()
    page.get_by_role("button", name="Add wall").click()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("#board")).to_be_visible()
    setup = Game.objects.get().setup
    assert (setup.fortress.cost, setup.settings.bombardment) == (26, Reading.BEATEN)
    assert len(setup.field_army) == 1


def test_a_start_that_outruns_a_warning_waits_to_show_it(visit, inspect):
    page = visit("/games/battle/")
    page.locator("select[name=attacker]").select_option("paste")
    page.locator("[name=attacker_text]").fill("60 Reg Bd(O) Legionaries")
    page.get_by_role("button", name="Take the field").click()
    expect(page.get_by_role("heading", name="No general leads the first army")).to_be_in_viewport()
    inspect(page, "set-up-warning")
    page.get_by_role("button", name="Give the first army a general").click()
    page.get_by_role("button", name="Take the field", exact=True).click()
    expect(page.locator("#board")).to_be_visible()
    assert Game.objects.get().setup.attacker.leaders[0].general
