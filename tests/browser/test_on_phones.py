"""The site as an installed app, and its Share buttons."""

from playwright.sync_api import expect

from tests.games.club import campaign_game
from tests.rules.score.lists import setup_for
from tests.services.servers import wait_until

SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ text, files }) => (window.shared = [text, files.map((it) => it.type)]);
"""
KEPT = "caches.open('kept').then((cache) => cache.keys()).then((keys) => keys.length)"
KEPT_PAGE = "caches.match(location.pathname).then((kept) => kept.text())"


def test_with_no_signal_a_score_sheet_survives_a_reload_until_its_player_signs_out(visit, person):
    game = campaign_game(person("rome"), person("gaul"), kind="score", setup=setup_for("dba"))
    page = visit(game.get_absolute_url(), person("rome"), service_workers="allow")
    lost = page.get_by_role("region", name="blue").locator("header [data-lost]")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    wait_until(lambda: page.evaluate(KEPT) > 5, "the sheet to be kept")
    page.get_by_role("region", name="blue").get_by_role("button", name="3Wb 1:").click()
    expect(page.locator(".told")).to_contain_text("1 of 4")
    wait_until(lambda: "1 of 4" in page.evaluate(KEPT_PAGE), "the loss to be kept")

    page.context.set_offline(True)
    page.get_by_role("region", name="blue").get_by_role("button", name="3Wb 2:").click()
    page.reload()
    expect(lost).to_have_text("2")
    page.goto("/games/")
    expect(page.get_by_role("heading")).to_have_text("The site cannot be reached")

    page.context.set_offline(False)
    expect(page.get_by_role("link", name="Praetorium").first).to_be_visible()
    page.goto(game.get_absolute_url())
    expect(page.locator(".told").first).to_contain_text("2 of 4")
    page.goto("/accounts/logout/")
    page.locator("main").get_by_role("button", name="Sign out").click()
    page.wait_for_function("() => localStorage.viewer === ''")
    assert page.evaluate(KEPT) == 0


def test_the_manifest_leads_to_icons_of_the_sizes_that_it_names(visit):
    page = visit()
    manifest = page.request.get("/manifest.webmanifest").json()
    measure = "async (src) => (await createImageBitmap(await (await fetch(src)).blob())).width"
    sizes = {it["sizes"]: page.evaluate(measure, it["src"]) for it in manifest["icons"]}
    assert sizes == {"192x192": 192, "512x512": 512}


def test_the_public_news_is_shared_with_its_map_and_who_owes_orders_is_copied(visit, club):
    club.give_battle()
    page = visit(f"{club.campaign.get_absolute_url()}reports/1/", club.roman)
    page.add_init_script(SHARE_SHEET)
    page.get_by_role("link", name="Share the public news").click()
    expect(page.locator("#story")).to_contain_text("Veii")
    page.get_by_role("button", name="Share this news").click()
    text, files = page.wait_for_function("() => window.shared").json_value()
    assert ("Veii" in text, "Legions" in text, files) == (True, False, ["image/png"])

    club.pass_deadline()
    club.order(club.roman, ready=True)
    page = visit(club.campaign.get_absolute_url(), club.organiser)
    page.get_by_role("button", name="Share who still owes orders").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert "waiting for Etruria and Samnites" in page.locator("#owing").input_value()


def test_the_site_page_and_the_choice_of_push(visit, inspect, club):
    club.roman.is_superuser = True
    club.roman.save()
    page = visit("/site/", club.roman)
    page.get_by_label("Who has forgotten theirs?").select_option(label="etruscan")
    page.get_by_role("button", name="Make a reset link").click()
    expect(page.get_by_text("Give this to etruscan alone")).to_be_visible()
    inspect(page, "site")
    page.goto("/notices/choices/")
    expect(page.get_by_role("button", name="Push to this device")).to_be_visible()
    inspect(page, "push")
