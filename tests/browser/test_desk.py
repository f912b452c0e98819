from playwright.sync_api import expect

from campaign.services.history import discrepancies
from games import services as games
from tests.campaign.clubs import Club


def rule(page, button, reason):
    page.get_by_label("Your reason").fill(reason)
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("heading", name="Latest rulings")).to_be_visible()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def spears(club):
    return club.state.armies["host"].units[1].count


def test_an_umpire_settles_a_dispute_rewinds_and_resolves_again(visit, inspect):
    club = Club.found()
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(6))
    games.dispute(table, games.Person(club.etruscan), club.roman_victory(2), reason="Only two fell")
    club.attend()

    page = visit(club.campaign.get_absolute_url(), club.umpire)
    follow(page, "Desk")
    follow(page, "Settle the dispute")
    expect(page.get_by_text("Only two fell")).to_be_visible()
    inspect(page, "desk-dispute")
    page.get_by_label("etruscan: ").check()
    rule(page, "Settle it", "The photograph shows two")
    follow(page, "Resolve now")
    rule(page, "Resolve it now", "Every result is in")
    expect(page.get_by_text("Turn 2: orders")).to_be_visible()
    assert spears(club) == 16 - 2

    follow(page, "Rewind")
    page.get_by_label("The results of turn 1").check()
    rule(page, "Rewind", "A second photograph has come to light")
    expect(page.get_by_text("waits for the umpire")).to_be_visible()
    inspect(page, "desk-rewound")
    assert spears(club) == 16

    follow(page, "Results")
    follow(page, "Battle of Veii")
    follow(page, "Give other figures")
    destroyed = page.get_by_label("Spears: destroyed")
    expect(destroyed).to_have_value("2")
    destroyed.fill("4")
    inspect(page, "desk-figures")
    rule(page, "Set the result", "It shows four")
    follow(page, "Resolve it again")
    rule(page, "Resolve it now", "With the right figures")

    expect(page.get_by_text("Turn 2: orders")).to_be_visible()
    assert (spears(club), discrepancies(club.campaign)) == (16 - 4, [])
    player = visit(
        f"{club.campaign.get_absolute_url()}rulings/", club.etruscan, color_scheme="dark"
    )
    for reason in ("The photograph shows two", "A second photograph", "It shows four"):
        expect(player.get_by_text(reason)).to_be_visible()
    inspect(player, "rulings")


def test_an_umpire_finds_an_army_on_the_map_or_in_the_list_and_corrects_it(visit, inspect, gaul):
    page = visit("/admin/", gaul.members.get(umpire=True).user)
    follow(page, "Open its desk")
    follow(page, "Armies")
    inspect(page, "desk-armies")
    follow(page, "Views")
    page.get_by_role("button", name="Caesar’s army").press("Enter")
    page.get_by_label("Tenth Legion").fill("3")
    rule(page, "Make the correction", "One base was counted twice")
    expect(page.get_by_text("Shown to Rome.")).to_be_visible()
