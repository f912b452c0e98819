import re

from django.urls import reverse

from campaign.models import Campaign
from campaign.services import scales
from campaign.services.departures import remove_member
from campaign.services.umpire.rewinding import rewind
from games import services as games
from tests.games.views.test_reports_from_the_log import basis_on


def dead_links(client):
    inbox = client.get(reverse("notices:inbox")).text.split('class="inbox')[1].split("</ol>")[0]
    links = set(re.findall(r'href="([^"]+)"', inbox))
    return links, [each for each in links if client.get(each, follow=True).status_code != 200]


def test_every_notice_still_leads_somewhere_after_a_rewind(club, client_for):
    club.order(club.roman)
    club.pass_deadline()
    club.give_battle()
    url = club.engagement.get_absolute_url()
    club.pass_deadline()
    rewind(club.campaign, club.umpire, 1, "Lost orders")
    roman = client_for(club.roman)
    links, dead = dead_links(roman)
    assert (url in links, dead) == (True, [])
    assert "undone by a rewind" in roman.get(url, follow=True).text


def test_the_notices_of_a_campaign_that_one_has_left_are_not_links(club, table, client_for):
    remove_member(club.campaign, club.roman, club.member(club.roman))
    assert dead_links(client_for(club.roman)) == (set(), [])


def test_a_call_for_a_decision_still_opens_once_it_is_decided(club, table, client_for):
    club.seat(club.umpire)
    club.report(club.roman, club.roman_victory(6))
    games.dispute(table, games.Person(club.etruscan), club.roman_victory(2))
    club.attend()
    games.decide(table, games.Person(club.spare), "I saw it", number=1)
    club.attend()
    assert "needs your decision" in club.told(club.samnite, "result")[0]
    assert dead_links(client_for(club.samnite))[1] == []


def test_a_guest_of_a_private_campaign_opens_their_games_page_and_sheet_and_no_more(
    club, table, url, client_for
):
    Campaign.objects.update(public=False)
    party, guest = club.engagement.party_of("rome"), client_for()
    seat = games.invite_guest(table, games.Person(club.roman), party, "Labienus")
    assert guest.get(url).status_code == 302
    guest.get(seat.link)

    page = guest.get(url)

    assert set(re.findall(r'href="(/campaigns/[^"]+)"', page.text)) == {f"{url}sheet/"}
    assert "Reg Sp(O)" in guest.get(f"{url}sheet/").text
    assert guest.get(club.campaign.get_absolute_url()).status_code == 302
    games.revoke_guest(table, games.Person(club.roman), seat.pk)
    assert guest.get(f"{url}sheet/").status_code == 302


def test_a_report_begun_before_the_armies_were_halved_is_not_taken(club, table, client_for):
    engagement, roman, umpire = club.engagement, client_for(club.roman), client_for(club.umpire)
    report = reverse("games:report", args=[table.pk])
    desk = reverse("admin:campaign_engagement_figures", args=[engagement.pk])
    typed = {"ending": "beaten:attacker", "defender-1-destroyed": 4, "reason": "As played"}
    typed |= {"basis": basis_on(roman.get(report)), "position": club.fresh().position}
    for player in (club.roman, club.etruscan):
        scales.ask_for_scale(club.campaign, player, engagement.key, 50)

    for page in (roman.post(report, typed), umpire.post(desk, typed)):
        assert "The armies on the table have changed" in page.text
        assert 'value="4"' in page.text
    assert not table.reports.exists()
