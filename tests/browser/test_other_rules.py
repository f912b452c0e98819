"""A DBA club's year, and a club night by each of the other rules."""

import re

import pytest
from playwright.sync_api import expect

from campaign.models import Campaign
from campaign.services import history
from campaign.services.history import discrepancies
from tests.campaign.clubs import Club
from tests.rules.score.lists import LISTS

SIDES = "Rome", "Gaul", "Spain", "Carthage", "Syracuse", "Numidia"


def tile(page, army, name):
    return page.get_by_role("region", name=army).get_by_role("button", name=name)


def standing(page, army):
    return page.get_by_role("region", name=army).locator("header [data-lost]")


def settled(page):
    expect(page.locator("#logger")).to_have_attribute("aria-busy", "false")


def make_the_scenario(page, inspect):
    page.get_by_label("Title").fill("Our war")
    for number, side in enumerate(SIDES, 1):
        page.get_by_label(f"Side {number}").fill(side)
        page.locator(f"[name=army{number}_text]").fill(LISTS["dba"])
    inspect(page, "classic-start")
    page.get_by_role("button", name="Make it").click()
    expect(page.get_by_text("It is ready to play")).to_be_visible()
    inspect(page, "classic-overview")


def seat_everybody(visit, person, organiser):
    link = organiser.get_by_label("Invitation to the campaign").last.input_value()
    pages = {}
    for side in SIDES:
        page = pages[side] = visit(link, person(side.lower()))
        page.get_by_role("button", name="Join").click()
        page.get_by_role("button", name=f"Play {side}").click()
    return pages


def march(page, campaign, side, place):
    page.goto(f"{campaign.get_absolute_url()}armies/{side.lower()}/?to={place}")
    page.get_by_role("button", name=re.compile("^March (to|and)")).click()
    expect(page.get_by_text("Its orders this turn")).to_be_visible()


def to_the_game(page, campaign, place):
    page.goto(campaign.engagements.open().get(place=place).get_absolute_url())


def score_on_two_phones(roman, gaul, inspect):
    for page in (roman, gaul):
        page.get_by_role("link", name="Log it at the table").click()
        settled(page)
    gaul.context.set_offline(True)
    tile(roman, "Gaul", "3Wb 1:").click()
    tile(roman, "Rome", "lent by Spain 1:").click()
    settled(roman)
    for name in ("3Wb 2:", "3Wb 3:", "Cv (Gen):"):
        tile(gaul, "Gaul", name).click()
    expect(standing(gaul, "Gaul")).to_have_text("4")
    expect(gaul.get_by_text("No connection")).to_be_visible()
    inspect(gaul, "score-offline")

    gaul.context.set_offline(False)
    settled(gaul)
    expect(standing(roman, "Gaul")).to_have_text("4")
    inspect(roman, "score-decided")
    roman.get_by_role("button", name="End the game: victory for Rome").click()
    gaul.get_by_role("link", name="Confirm or dispute").click()
    gaul.get_by_role("button", name="Confirm this result").click()
    gaul.get_by_role("link", name="Read the story").click()
    expect(gaul.locator("main")).to_contain_text("Rome won by 4 to 1")
    inspect(gaul, "score-story")


def report_in_ten_seconds(winner, loser, inspect):
    winner.get_by_role("link", name="Report a result").click()
    winner.get_by_label("Carthage beat Syracuse").check()
    winner.get_by_label("Elements lost by Syracuse").fill("4")
    winner.get_by_label("Elements lost by Carthage").fill("1")
    inspect(winner, "short-result")
    winner.get_by_role("button", name="Send the report").click()
    loser.goto(winner.url)
    loser.get_by_role("link", name="Change which of mine fell").click()
    for name, count in (("3Wb", "4"), ("LCh", "0"), ("Ps", "0")):
        loser.get_by_label(f"{name}, of").fill(count)
    inspect(loser, "own-losses")
    loser.get_by_role("button", name="Save").click()
    inspect(loser, "short-result-to-confirm")
    loser.get_by_role("button", name="Confirm this result").click()


def test_a_dba_club_sets_up_a_campaign_from_pasted_lists_and_plays_a_year(visit, inspect, person):
    organiser = visit("/scenarios/new/classic/", person("secretary"))
    make_the_scenario(organiser, inspect)
    organiser.get_by_role("link", name="Start a campaign").click()
    organiser.get_by_role("button", name="Create the campaign").click()
    pages = seat_everybody(visit, person, organiser)
    organiser.get_by_role("button", name="Start the campaign").click()
    expect(organiser.get_by_role("link", name="Organise")).to_be_visible()
    campaign = Campaign.objects.get()
    club = Club(campaign, *[None] * 6)
    rome, gaul, spain, carthage, syracuse, _ = pages.values()

    march(rome, campaign, "Rome", "gaul_gate")
    march(gaul, campaign, "Gaul", "gaul_gate")
    march(spain, campaign, "Spain", "crossroads")
    spain.get_by_text("Lend a contingent").click()
    spain.get_by_label("To", exact=True).select_option("rome")
    spain.get_by_label("LCh").first.fill("3")
    inspect(spain, "classic-army")
    spain.get_by_role("button", name="Lend them").click()
    march(carthage, campaign, "Carthage", "syracuse_gate")
    march(syracuse, campaign, "Syracuse", "syracuse_gate")
    rome.goto(campaign.get_absolute_url())
    assert " AP" not in rome.locator("main").inner_text()
    inspect(rome, "classic-map")
    club.pass_deadline()

    for page, place in ((rome, "gaul"), (gaul, "gaul"), (carthage, "syracuse")):
        to_the_game(page, campaign, f"{place}_gate")
    inspect(rome, "classic-engagement")
    score_on_two_phones(rome, gaul, inspect)
    report_in_ten_seconds(carthage, syracuse, inspect)
    club.attend()
    assert club.state.turn == 2

    organiser.goto(f"{campaign.get_absolute_url()}rules/")
    organiser.get_by_role("link", name="Change a rule").click()
    organiser.get_by_label("Prestige for a general").fill("3")
    organiser.get_by_label("Why?").fill("Generals matter")
    inspect(organiser, "change-a-rule")
    organiser.get_by_role("button", name="Announce the change").click()
    expect(organiser.get_by_text("From turn 3 on")).to_be_visible()
    while club.state.turn < 5:
        for side in ("rome", "carthage"):
            club.order(person(side))
        club.pass_deadline()

    lines = [it for turn in range(1, 5) for it in history.events_of_turn(campaign, turn)]
    assert {"lent", "place-taken", "siege-thrown", "regained"} <= {it.kind for it in lines}
    assert {club.state.holdings[f"{it}_gate"].owner for it in ("gaul", "syracuse")} & {
        "rome",
        "carthage",
    }
    assert discrepancies(campaign) == []
    rome.goto(f"{campaign.get_absolute_url()}reports/1/")
    inspect(rome, "classic-report")


@pytest.mark.parametrize(
    ("rules", "taps"),
    [
        ("adlg", ["Pikemen elite 1:", "Pikemen elite 2:"] * 2 + ["Camp:"]),
        ("tts", ["Deep warriors 1:", "Deep warriors 2:"] * 2 + ["Attached general:"]),
        ("dbm", [f"Blades {number}:" for number in range(1, 5)]),
        ("free", ["Levy 1:", "Levy 2:"]),
    ],
)
def test_a_visitor_scores_a_game_by_other_rules(visit, inspect, rules, taps):
    page = visit("/games/")
    page.get_by_role("link", name="Start a score sheet").click()
    page.get_by_label("The rules that you play by").select_option(rules)
    for party in ("attacker", "defender"):
        page.locator(f"[name={party}_text]").fill(LISTS[rules])
    page.get_by_label("Name of the game").fill("Club night")
    expect(page.locator("#totals")).to_contain_text("against")
    if rules == "adlg":
        inspect(page, "score-start")
    page.get_by_role("button", name="Start", exact=True).click()
    if rules == "free":
        expect(page.get_by_text("guessed to be auxilia").first).to_be_visible()
        page.get_by_role("button", name="Start", exact=True).click()
    settled(page)
    if rules == "free":
        page.get_by_label("Blue will break at").fill("2")
        page.get_by_role("button", name="Agree").last.click()
    tile(page, "Red", taps[0]).click()
    page.get_by_role("button", name="Undo").click()
    for name in taps:
        tile(page, "Blue", name).click()
    settled(page)
    expect(standing(page, "Red")).to_have_text("0")
    inspect(page, f"score-{rules}")
    page.get_by_role("button", name="End the game: victory for Red").click()
    expect(page.locator("#standing")).to_contain_text("Red beat Blue")


def test_the_worked_example_follows_a_change_to_a_profile(visit, inspect, person):
    page = visit("/games/score/rules/", person("secretary"))
    inspect(page, "profiles")
    page.get_by_role("link", name=re.compile("^DBA")).click()
    page.get_by_label("The fixed number").fill("6")
    expect(page.locator("#answer")).to_contain_text("6 of 6: broken")
    inspect(page, "profile")
    page.get_by_label("The fixed number").fill("60")
    expect(page.locator("#answer")).to_contain_text("No game could end")
