import re
from datetime import timedelta

from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from tests.campaign.clubs import Club
from tests.campaign.pages.chronicle.wars import photograph, play_to_the_end, short_war

AT_VEII, AT_OSTIA = re.compile("Veii"), re.compile("Ostia")
ROMAN_RED = (0xA8, 0x28, 0x1E, 255)
MAP = (0, 100, 1200, 950)


def test_a_game_is_arranged_scaled_and_confirmed_and_goes_into_the_chronicle(visit, inspect):
    club = short_war()
    club.give_battle()
    game_page = club.engagement.get_absolute_url()
    roman, etruscan = (visit(game_page, user) for user in (club.roman, club.etruscan))

    roman.get_by_label("I can play on").fill(f"{timezone.now() + timedelta(2):%Y-%m-%d}T19:30")
    roman.get_by_role("button", name="Send the offer").click()
    roman.get_by_role("link", name="Scale the armies down").click()
    roman.get_by_role("button", name="½").click()
    expect(roman.get_by_role("heading", name="13 bases against 9")).to_be_visible()
    inspect(roman, "club-night-scale")
    roman.get_by_role("button", name="Ask to play at 50%").click()
    expect(roman.get_by_text("You have asked for 50%")).to_be_visible()

    etruscan.reload()
    inspect(etruscan, "club-night-game")
    etruscan.get_by_role("button", name="19:30").click()
    etruscan.get_by_role("button", name="Agree to 50%").click()
    etruscan.get_by_role("link", name="Sheet to print").click()
    expect(etruscan.get_by_text("19:30.")).to_contain_text("Played at 50%")
    inspect(etruscan, "club-night-sheet")
    assert b"/Count 1\n" in etruscan.pdf(format="A4"), "The sheet is one page"

    roman.get_by_role("link", name="Report a result").click()
    roman.get_by_label("Rome beat Etruria").check()
    roman.get_by_text("Say which units").click()
    roman.get_by_label("Spears: destroyed").fill("3")
    roman.get_by_role("button", name="Send the report").click()
    expect(roman.get_by_text("Waiting for the other side")).to_be_visible()
    etruscan.goto(game_page)
    expect(etruscan.get_by_text("Spears: 6 destroyed")).to_be_visible()
    etruscan.get_by_role("button", name="Confirm this result").click()
    expect(etruscan.get_by_text("Reported by the players")).to_be_visible()
    club.attend()
    play_to_the_end(club)

    roman.goto(game_page)
    roman.get_by_role("link", name="News").click()
    roman.get_by_role("link", name="Chronicle").click()
    roman.get_by_role("link", name="Add your account").first.click()
    roman.get_by_label("Your account").fill("The spears gave way at the first charge.")
    upload = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": photograph()}
    roman.get_by_label("A photograph").set_input_files(upload)
    roman.get_by_role("button", name="Add it to the chronicle").click()
    chapter = roman.locator("#turn-1")
    expect(chapter).to_contain_text("It cost Rome nothing, and Etruria 6 elements.")
    expect(chapter.get_by_role("img", name="by roman")).to_have_js_property("naturalWidth", 40)
    inspect(roman, "chronicle")

    chapter.get_by_role("link", name="See it on the map").click()
    atlas, slider = roman.locator("#atlas"), roman.get_by_role("slider")
    expect(slider).to_have_attribute("aria-valuetext", "End of turn 1")
    expect(atlas.get_by_role("button", name="Legions")).to_have_accessible_name(AT_VEII)
    slider.press("Home")
    expect(atlas.get_by_role("button", name="Legions")).to_have_accessible_name(AT_OSTIA)
    inspect(roman, "chronicle-replay")
    with roman.expect_download() as download:
        roman.get_by_role("button", name="Download this map").click()
    with Image.open(download.value.path()) as picture:
        assert (picture.format, picture.width) == ("PNG", 1200)
        assert ROMAN_RED in {colour for _, colour in picture.crop(MAP).getcolors(2**20)}

    roman.get_by_role("link", name="Dice").click()
    expect(roman.get_by_role("heading", name="The dice are sound")).to_be_visible()
    inspect(roman, "chronicle-dice")


def test_c10_a_side_over_its_points_chooses_who_goes_on_the_table(visit, inspect):
    club = Club.with_a_host_too_large_for_an_assault()
    page = visit(club.engagement.get_absolute_url(), club.roman)

    page.get_by_role("link", name="Choose who goes on").click()
    page.get_by_label("Cavalry").fill("20")
    expect(page.get_by_role("status")).to_have_text("548 of 500 AP: 48 over")
    inspect(page, "club-night-line-up")
    page.get_by_label("Blades").fill("44")
    page.get_by_role("button", name="Field these").click()

    page.get_by_role("link", name="Sheet to print").click()
    expect(page.get_by_role("row", name="Blades")).to_contain_text(re.compile(r"60\s+44"))
