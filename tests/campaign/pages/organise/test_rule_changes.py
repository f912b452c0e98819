"""C22 and C24: other rules for one game, and a rule changed in mid-campaign."""

import io

import pytest
from django.core.management import call_command

from campaign import store
from campaign.models import Campaign
from campaign.services.history import discrepancies
from campaign.services.umpire.rewinding import rewind
from games.models import Game
from rules.campaign.orders import OnArrival
from rules.campaign.state import Phase
from tests.campaign.clubs import Club, small_war


def change(club, client, **settings):
    here = f"{club.campaign.get_absolute_url()}rules/change/campaign/"
    form = client.get(here).context["form"]
    shown = {
        it.name: it.value() for it in form if it.value() is not None and it.value() is not False
    }
    return client.post(here, shown | {"reason": "We all agreed"} | settings, follow=True)


def play_a_turn(club):
    club.order(club.roman)
    club.pass_deadline()


def test_a_change_holds_from_the_next_turn_and_everybody_is_told_once(club, client_for):
    for _ in range(2):
        page = change(club, client_for(club.organiser), march_points=6)
    assert "From turn 2 on" in page.text
    assert club.state.settings.march_points == 4
    [notice] = club.told(club.samnite, "ruling")
    assert "March points a turn (C5): 6, instead of 4" in notice
    play_a_turn(club)
    assert (club.state.settings.march_points, club.state.next_settings) == (6, None)
    assert discrepancies(club.campaign) == []


def test_a_rewind_and_an_export_stay_right_across_a_change(club, client_for, tmp_path):
    play_a_turn(club)
    change(club, client_for(club.umpire), march_points=6)
    play_a_turn(club)
    call_command("export_campaign", club.campaign.slug, tmp_path / "c.json", stdout=io.StringIO())
    call_command("import_campaign", tmp_path / "c.json", slug="copy", stdout=io.StringIO())
    assert store.load(Campaign.objects.get(slug="copy")).settings.march_points == 6

    rewind(club.campaign, club.umpire, 2, "A slip")
    assert (club.state.settings.march_points, club.state.next_settings.march_points) == (4, 6)
    rewind(club.campaign, club.umpire, 1, "Another")
    assert (club.state.settings.march_points, club.state.next_settings) == (4, None)
    assert discrepancies(club.campaign) == []


def test_a_campaign_can_be_lengthened_on_its_last_turn(db, client_for):
    club = Club.found(small_war(settings={"last_turn": 1}))
    change(club, client_for(club.organiser), last_turn=2)
    play_a_turn(club)
    assert (club.state.turn, club.state.phase) == (2, Phase.ORDERS)


@pytest.mark.parametrize(
    ("profile", "asked", "kinds"),
    [(None, "adlg", ("field", "score")), ("dba", "legio-vi", ("score", "field"))],
)
def test_two_players_agree_on_other_rules_for_one_battle(db, client_for, profile, asked, kinds):
    club = Club.found(small_war(profile=profile))
    club.give_battle()
    here = f"{club.engagement.get_absolute_url()}rules/"
    seen = []
    for user in (club.roman, club.roman, club.etruscan):
        assert client_for(user).post(here, {"rules": asked}, follow=True).status_code == 200
        seen.append(club.engagement.table.kind)
    assert seen == [kinds[0], *kinds]
    assert "asked for" in club.told(club.etruscan)[-1]
    assert "agreed on" in club.told(club.roman)[-1]

    for user in (club.roman, club.etruscan):
        client_for(user).post(f"{club.engagement.get_absolute_url()}scale/", {"scale": 50})
    assert (club.engagement.scale, club.engagement.table.kind) == (50, kinds[1])
    club.pass_deadline()
    assert (club.state.turn, Game.objects.get().result.source) == (2, "computed")
    assert discrepancies(club.campaign) == []


def test_where_the_computer_settles_sieges_an_assault_is_played_at_once(db):
    club = Club.found(small_war(settings={"sieges": "blockade and the computer"}))
    club.lay_siege(OnArrival.ASSAULT)
    club.attend()
    assert (club.state.turn, Game.objects.get().result.source) == (3, "computed")
