"""Makes the manual's pictures: uv run pytest tests/browser/pictures.py"""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from campaign.models import Campaign
from tests.rules.score.lists import LISTS

FOLDER = Path(__file__).parents[2] / "campaign/site/static/manual"


def keep(page, name):
    page.wait_for_timeout(600)
    Image.open(io.BytesIO(page.screenshot())).save(FOLDER / f"{name}.webp", quality=80)


def test_a_first_campaign(visit, person):
    page = visit("/campaigns/new/?scenario=punic-218", person("secretary"))
    page.get_by_role("button", name="Create the campaign").click()
    expect(page.get_by_role("button", name="Start the campaign")).to_be_visible()
    keep(page, "invitation")
    page.get_by_role("button", name="Start the campaign").click()
    here = Campaign.objects.get().get_absolute_url()
    page.goto(f"{here}members/")
    page.get_by_role("button", name="Play Rome").click()
    page.goto(f"{here}?army=rome&to=genua")
    expect(page.get_by_role("button", name="March to Genua")).to_be_visible()
    keep(page, "march")


def test_a_first_game(visit):
    page = visit("/games/score/")
    page.locator("[name=attacker_text]").fill("Romans\n1 x Cv (Gen)\n1 x Cv\n8 x 4Bd\n2 x Ps")
    page.locator("[name=defender_text]").fill(f"Gauls\n{LISTS['dba']}")
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.get_by_text("Taken as the list’s name").first).to_be_visible()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.locator("#logger")).to_have_attribute("aria-busy", "false")
    for name in ("3Wb 1:", "3Wb 2:", "4Bd 1:"):
        page.get_by_role("button", name=name).click()
    expect(page.locator("#logger")).to_have_attribute("aria-busy", "false")
    keep(page, "score-sheet")
    page.goto("/games/battle/")
    page.get_by_role("button", name="Fight ").first.click()
    expect(page.locator("#logger")).to_have_attribute("aria-busy", "false")
    keep(page, "battle")
