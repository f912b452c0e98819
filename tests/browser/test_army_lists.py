from playwright.sync_api import expect

from games.lists.reader import file_as_text, read_list
from games.models import ArmyList

PASTED = """Epirus, 280 BC
C1- Pyrrhos CinC RKnF, 12 RPkO
4 Cretan archers
2 wombats
Command 2
Sub-general - regular cavalry (ordinary)
Tarentines Reg Ax(S) 4 4,5 18
"""


def test_a_list_is_built_on_a_phone_with_live_points_then_saved_and_exported(
    visit, person, inspect
):
    page = visit("/lists/", person("marius"))
    inspect(page, "lists-empty")
    page.get_by_role("link", name="Build a list").click()
    total = page.locator("#army-ap")
    expect(total).to_have_text("28 AP")
    page.get_by_label("Name of the list").fill("Marius' mules")

    page.get_by_label("Add troops").select_option(label="Blades (Bd)")
    page.get_by_role("button", name="Add", exact=True).click()
    blades = page.locator(".unit").nth(1)
    blades.get_by_label("Name").fill("First Legion")
    blades.get_by_role("group", name="For sieges").get_by_label("Grade").select_option("S")
    blades.get_by_label("Roman legionaries").check()
    blades.get_by_label("One more").click()
    expect(total).to_have_text(f"{28 + 5 * 8} AP")
    expect(blades).to_contain_text("Reg Bd(S) · HI grade A")
    inspect(page, "lists-builder-open")

    page.get_by_role("button", name="Add a command").click()
    second = page.locator(".command").nth(1)
    second.get_by_label("Add troops").select_option(label="Warband (Wb)")
    second.get_by_role("button", name="Add", exact=True).click()
    warband = second.locator(".unit").nth(1)
    warband.get_by_label("Drill").select_option("Reg")
    expect(warband).to_contain_text("The price list has no Reg Wb(O)")
    page.get_by_role("button", name="Save list").click()

    expect(page.locator(".notice.error")).to_contain_text("no Reg Wb(O)")
    warband.locator(".opener").click()
    warband.get_by_label("AP for each").fill("3,5")
    warband.get_by_role("button", name="Done").click()
    expect(total).to_have_text(f"{68 + 28 + 14} AP")
    inspect(page, "lists-builder")
    page.get_by_role("button", name="Save list").click()

    expect(page.locator(".lede")).to_contain_text("110 AP")
    with page.expect_download() as download:
        page.get_by_role("link", name="Excel").click()
    exported = read_list(file_as_text(download.value.path().read_bytes()))
    assert exported.units == ArmyList.objects.get().units


def test_a_pasted_list_is_corrected_line_by_line_before_it_is_saved(visit, person, inspect):
    page = visit("/lists/read/", person("pyrrhos"))
    page.get_by_label("Paste a list").fill(PASTED)
    inspect(page, "lists-paste")
    page.get_by_role("button", name="Read the list").click()
    expect(page.get_by_role("status")).to_contain_text("1 line was not understood")
    expect(page.locator(".line.assumed").last).to_contain_text("“archers” is taken as bows")
    inspect(page, "lists-preview")

    page.get_by_label("Line 3").fill("4 Cretan archers Reg Ps(O)")
    page.get_by_label("Line 4").fill("2 Irr El(O)")
    page.get_by_role("button", name="Save list").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Epirus, 280 BC")
    expect(page.locator(".lede")).to_contain_text(f"{31 + 48 + 8 + 32 + 28 + 18} AP")


def test_a_ready_made_list_is_copied_changed_and_deleted(visit, person, inspect):
    page = visit("/lists/britons/", person("boudica"), color_scheme="dark")
    inspect(page, "lists-list")
    page.get_by_role("button", name="Copy and change").click()
    expect(page.locator("#army-ap")).to_have_text("500 AP")
    slingers = page.locator(".unit", has_text="Slingers of the west")
    slingers.locator(".opener").click()
    slingers.get_by_label("Command").select_option("1")
    expect(page.locator(".command").first).to_contain_text("Slingers of the west")
    slingers.get_by_role("button", name="Remove").click()
    expect(page.locator("#army-ap")).to_have_text("488 AP")
    inspect(page, "lists-builder-full")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.locator(".lede")).to_contain_text("488 AP")
    page.get_by_role("button", name="Delete").click()
    expect(page.get_by_text("You have none yet")).to_be_visible()
