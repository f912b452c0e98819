"""From the campaign's map to the table and back."""

from playwright.sync_api import expect

from tests.browser.battle_steps import BattleLogger
from tests.campaign.clubs import GENERAL, Club, army, small_war

LEGIONS = [
    GENERAL | {"name": "The consul"},
    {"class": "Reg Bd(O)", "count": 6, "name": "Hastati"},
    {"class": "Reg Ps(O)", "count": 4, "name": "Velites"},
]
HOST = [
    GENERAL | {"name": "Porsena"},
    {"class": "Reg Sp(O)", "count": 6, "name": "Hoplites"},
    {"class": "Reg Sp(O)", "count": 4, "name": "Allies"},
]


def club_before_a_battle():
    armies = [
        army("legions", "rome", "ostia", 1) | {"units": LEGIONS},
        army("host", "etruria", "veii", 1) | {"units": HOST},
        army("hillmen", "samnites", "samnium", 6),
    ]
    club = Club.found(small_war(armies=armies))
    club.give_battle()
    return club


def fight_to_a_rout(table, inspect):
    table.use_own_dice()
    table.enter("Roll for initiative", 6, 1)
    table.follow("★ The consul")
    table.aim("Hastati")
    table.select("Hastati")
    table.enter("Inspire")

    table.enter("Next: Manoeuvre")
    table.select("Hoplites")
    table.enter("+1 DP")
    table.select("Velites")
    table.aim("Hoplites", 2)

    table.enter("Next: Charge")
    table.charge("Hastati", "Hoplites")

    table.enter("Next: Combat")
    inspect(table.page, "campaign-battle")
    # A Defeat adds two DPs to their three, which shakes them, and costs a base.
    table.enter("Fight", 5, 1, 3)

    expect(table.counter("Hoplites").locator(".due")).to_have_text("rout")
    table.enter("End the turn")
    expect(table.counter("Hoplites")).to_contain_text("routing")
    table.enter("These are near")
    table.enter("Caught by Hastati", 1)
    table.enter("End the turn")


def test_a_battle_logged_through_five_phases_to_a_rout_takes_its_losses_to_the_map(visit, inspect):
    club = club_before_a_battle()
    the_map = club.campaign.get_absolute_url()
    roman = visit(the_map, club.roman)
    roman.locator("#next-step .call").get_by_role("link").click()
    roman.get_by_role("link", name="Log it at the table").click()
    table = BattleLogger(roman)
    fight_to_a_rout(table, inspect)
    expect(table.told).to_contain_text("held the field")

    etruscan = visit(club.engagement.table.get_absolute_url(), club.etruscan)
    etruscan.get_by_role("link", name="Confirm or dispute").click()
    inspect(etruscan, "campaign-battle-result")
    etruscan.get_by_role("button", name="Confirm this result").click()
    expect(etruscan.get_by_role("button", name="Confirm this result")).to_have_count(0)
    club.attend()

    etruscan.goto(f"{the_map}?army=host")
    expect(etruscan.locator("#next-step")).to_contain_text("Turn 2")
    inspect(etruscan, "campaign-battle-map")
    etruscan.locator("#sheet").get_by_role("link", name="Roster").click()
    # C8: of six hoplites two were destroyed and four routed, of whom half return.
    hoplites = etruscan.get_by_role("row", name="Hoplites").get_by_role("cell")
    expect(hoplites.nth(1)).to_have_text("2")
    assert club.state.armies["host"].place == "clusium"
    assert club.state.holdings["veii"].owner == "rome"
