from django.urls import reverse
from playwright.sync_api import expect


def test_the_replay_keeps_its_stage_through_a_reload_and_a_change_of_side(club, visit):
    club.give_battle()
    for player in (club.roman, club.etruscan):
        club.report(player, club.roman_victory())
    club.attend()
    page = visit(reverse("campaign:chronicle-replay", args=[club.campaign.slug]), club.roman)
    stage = page.locator("#label")
    expect(stage).to_have_text("End of turn 1")

    page.get_by_role("button", name="Earlier").click()
    page.reload()
    expect(stage).to_have_text("Turn 1: the armies meet")

    with page.expect_navigation():
        page.locator(".viewpoint a:not([aria-current])").first.click()
    expect(stage).to_have_text("Turn 1: the armies meet")
