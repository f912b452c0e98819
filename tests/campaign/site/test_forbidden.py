from bs4 import BeautifulSoup
from django.urls import reverse

from campaign.models import Campaign


def refusal(client, path):
    page = client.get(path)
    assert page.status_code == 403
    return BeautifulSoup(page.text, "html.parser").main


def test_a_member_is_shown_the_campaign_and_whom_to_ask(club, client_for):
    path = reverse("campaign:organise-channel", args=[club.campaign.slug])
    page = refusal(client_for(club.roman), path)
    assert page.find("a", string="Go to A small war")["href"] == club.campaign.get_absolute_url()
    assert f"ask an organiser: {club.organiser}" in page.text


def test_a_game_that_is_closed_to_a_member_leads_back_to_its_campaign(club, client_for):
    page = refusal(client_for(club.samnite), club.give_battle().get_absolute_url())
    assert page.find("a", string="Go to A small war")


def test_an_outsider_is_told_how_to_join_and_nothing_of_a_closed_campaign(club, client_for, person):
    Campaign.objects.update(public=False)
    client = client_for(person("outsider"))
    for path in (club.campaign.get_absolute_url(), club.give_battle().get_absolute_url()):
        page = refusal(client, path)
        assert "invitation" in page.text
        assert "signed in as outsider" in page.text
        assert "A small war" not in str(page.parent.parent)
        assert f"ask an organiser: {club.organiser}" not in page.text


def test_somebody_in_the_wrong_account_can_change_it_and_come_back(club, client_for):
    path = reverse("campaign:organise-channel", args=[club.campaign.slug])
    client = client_for(club.roman)
    form = refusal(client, path).form
    page = client.post(form["action"], {"next": form.find(attrs={"name": "next"})["value"]})
    assert client.get(page.url).context["redirect_field_value"] == path
