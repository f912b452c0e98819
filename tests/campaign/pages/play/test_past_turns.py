"""Reports, standings, the briefing, and a solo campaign to its end."""

import pytest

from campaign.models import Campaign
from campaign.pages.play.past_turns import headlines
from campaign.pages.play.prestige_chart import BOTTOM, LEFT, RIGHT, TOP, graph
from campaign.services import campaigns
from games import services as games
from rules.campaign.events import Happening
from rules.campaign.prestige import Standing
from rules.campaign.reports import Line
from tests.campaign.clubs import Club, small_war
from tests.campaign.pages.play.conftest import Page, words


def win_at_veii(club):
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(destroyed=8))
    games.confirm(table, games.Person(club.etruscan))
    club.attend()


def play_out(club):
    while not club.fresh().finished:
        for player in club.players:
            club.order(player)
        club.pass_deadline()


def test_the_report_tells_the_turn_in_sentences_and_the_map_gives_its_headlines(club, read):
    win_at_veii(club)

    for path in "reports/", "":
        assert "Rome beat Etruria at Veii." in read(club.roman, path).text


def test_the_headlines_of_a_busy_turn_say_how_its_battles_ended():
    kinds = [Happening.BATTLE_JOINED] * 3 + [Happening.BATTLE_WON, Happening.PLACE_TAKEN]
    lines = [Line(turn=1, kind=kind, text="", place=None, public=True) for kind in kinds]

    assert headlines(lines, 2) == lines[3:]


def test_before_the_first_report_the_page_says_what_to_do(club, read):
    assert "Give yours on the map." in read(club.roman, "reports/").text
    assert read(club.roman, "reports/2/").status == 404


def test_c15_the_standings_itemise_prestige(club, read):
    spear = club.state.armies["host"].units[1].price
    win_at_veii(club)

    leader = read(club.samnite, "standings/").soup.select_one(".score")

    rows = [[cell.text for cell in row.select("td")][1:] for row in leader.select("tbody tr")]
    assert [int(points) for _, points in rows] == [8 * spear // 10, 4 * 3]
    assert rows[1][0] == "4 places, if still held"


def test_the_chart_runs_from_nothing_to_each_sides_prestige(club):
    def row(side, *by_turn):
        rest = {"rank": 1, "awards": (), "won": 0, "places": 0, "prospect": 0, "total": 0}
        return Standing(side=side, by_turn=by_turn, **rest)

    drawn = graph([row("rome", 5, 10), row("etruria", 0, 0)], club.state.sides, turns=2)

    middle = f"{(LEFT + RIGHT) // 2},{(TOP + BOTTOM) // 2}"
    assert drawn.curves[-1].points == f"{LEFT},{BOTTOM} {middle} {RIGHT},{TOP}"


def test_the_ending_names_the_winner_and_shows_the_seed(club, read):
    win_at_veii(club)
    assert club.fresh().seed not in read(club.roman, "standings/").html
    play_out(club)

    page = read(club.etruscan, "standings/")

    assert words(page.soup.h1) == "Victory for Rome"
    assert "against 9 for Etruria" in page.text
    assert club.campaign.seed in page.text
    assert "Victory for Rome" in read(club.etruscan).text


def test_every_page_opens_for_every_member_at_the_end(club, read):
    club.lay_siege()
    play_out(club)
    shared = "", "?army=legions", "armies/host/", "places/clusium/", "politics/", "rules/sheet/"

    for user in club.roman, club.umpire, club.spare:
        assert {read(user, path).status for path in shared} == {200}
    assert {read(club.roman, path).status for path in ("orders/", "realm/")} == {200}


class TestBriefing:
    @pytest.fixture
    def club(self, db):
        scenario = small_war(introduction="War has come.", settings={"march_points": 5})
        sides = tuple(it.model_copy(update={"briefing": f"To {it.key}."}) for it in scenario.sides)
        return Club.found(scenario.model_copy(update={"sides": sides}))

    def test_a_side_reads_its_own_briefing_alone(self, club, read):
        text = read(club.roman, "briefing/").text

        assert "War has come." in text
        assert "To rome." in text
        assert "To etruria." not in text

    def test_the_rules_are_given_as_this_campaign_plays_them(self, club, read):
        assert "An army has 5 march points" in read(club.roman, "briefing/").text
        assert "March points a turn (C5): 5 (usually 4)" in read(club.roman, "rules/").text


def test_one_person_plays_a_whole_campaign_from_the_map_page(person, client_for):
    player = person("hermit")
    campaign = campaigns.start_solo(player, small_war(), "rome")
    club, client, url = (
        Club(campaign, *[player] * 6),
        client_for(player),
        campaign.get_absolute_url(),
    )

    for _ in range(30):
        page = Page(client, url + "?suggest")
        if "Give these orders" in page.buttons:
            page = page.press("Give these orders")
        if not club.fresh().finished:
            page.press("End the turn" if "End the turn" in page.buttons else "Let the computer")
            club.attend()
        if club.fresh().finished:
            break

    assert "The campaign is over." in Page(client, url).text


def test_solo_play_starts_through_the_api(person, api_for):
    url, body = "/api/v1/campaigns/solo/", {"scenario": "gaul-52", "side": "gauls"}
    api = api_for(person("hermit"))
    assert api_for(None).post(url, body).status_code == 401
    assert list(api.post(url, body | {"side": "huns"}).json()) == ["side"]

    reply = api.post(url, body)

    assert (reply.status_code, reply.json()["deadline"]) == (201, None)
    assert Campaign.objects.get().members.get().side.key == "gauls"
