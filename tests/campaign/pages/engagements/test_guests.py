import pytest
from django.core.exceptions import PermissionDenied

from campaign.services.arrangements import arrange
from games import services as games
from rules.reasons import Refusal
from tests.campaign.clubs import GENERAL, Club, army, small_war


def do(club, user, kind, deputy=None, **options):
    member = deputy and club.member(deputy)
    arrange(club.campaign, user, club.engagement.key, kind, member, **options)


def test_a_spare_member_takes_a_command_on_offer_and_can_report(club, table):
    do(club, club.roman, "offer-command")
    assert "a command for a guest" in club.told(club.spare)[-1]
    do(club, club.spare, "volunteer")
    club.report(club.spare, club.roman_victory())
    games.confirm(table, games.Person(club.etruscan))
    assert games.result_of(table) == club.roman_victory()


def test_a_command_is_taken_only_once(club, table):
    do(club, club.roman, "offer-command")
    do(club, club.spare, "volunteer")
    with pytest.raises(PermissionDenied):
        do(club, club.organiser, "volunteer")


def test_nobody_joins_an_army_that_has_withdrawn_its_offer(club, table):
    do(club, club.roman, "offer-command")
    do(club, club.roman, "withdraw-command")
    with pytest.raises(PermissionDenied):
        do(club, club.spare, "volunteer")


def test_a_rival_cannot_take_a_command_on_offer(club, table):
    do(club, club.roman, "offer-command")
    with pytest.raises(PermissionDenied):
        do(club, club.samnite, "volunteer")


def test_a_guest_chooses_between_two_offers(club, url, client_for):
    for user in (club.roman, club.etruscan):
        client_for(user).post(f"{url}arrange/", {"kind": "deputy", "member": "", "command": 0})
    client_for(club.spare).post(f"{url}arrange/", {"kind": "volunteer", "party": "defender"})
    assert club.engagement.deputies.get().party == "defender"


def test_a_guest_is_named_on_the_sheet_beside_the_general_they_play(db, client_for):
    legions = army("legions", "rome", "ostia", 24)
    legions["units"].append(GENERAL | {"role": "sub", "name": "Labienus", "command": 2})
    others = army("host", "etruria", "veii", 16), army("hillmen", "samnites", "samnium", 6)
    club = Club.found(small_war(armies=[legions, *others]))
    club.give_battle()
    do(club, club.roman, "deputy", club.spare, command=2)
    assert "take the command of Labienus for Rome" in club.told(club.spare)[-1]
    sheet = client_for(club.roman).get(f"{club.engagement.get_absolute_url()}sheet/").text
    assert "played by spare" in sheet.split("Labienus")[1].split("</th>")[0]


def test_a_command_that_the_army_lacks_is_refused(club, table):
    with pytest.raises(Refusal, match="no such command"):
        do(club, club.roman, "deputy", club.spare, command=7)


def test_a_guest_who_stands_down_loses_sight_of_the_game(club, table, url, client_for):
    do(club, club.roman, "deputy", club.spare)
    pages, guest = (f"{url}sheet/", table.get_absolute_url()), client_for(club.spare)
    assert [guest.get(page).status_code for page in pages] == [200, 200]
    do(club, club.spare, "dismiss", club.spare)
    assert [guest.get(page).status_code for page in pages] == [403, 403]


def test_a_guest_cannot_hold_a_game_over_or_bring_in_others(club, table):
    do(club, club.roman, "deputy", club.spare)
    for kind in ("hold-over", "offer-command"):
        with pytest.raises(PermissionDenied):
            do(club, club.spare, kind)


def test_the_enemy_cannot_dismiss_a_guest(club, table):
    do(club, club.roman, "deputy", club.spare)
    do(club, club.etruscan, "dismiss", club.spare)
    assert club.engagement.deputies.count() == 1


def test_a_command_can_be_offered_found_and_taken_through_the_api(club, table, api_for):
    listed = f"/api/v1/campaigns/{club.campaign.slug}/engagements/"
    arrangements = f"{listed}{club.engagement.key}/arrangements/"

    api_for(club.roman).post(arrangements, {"kind": "offer-command"})
    [own], [spare] = (api_for(user).get(listed).json() for user in (club.roman, club.spare))
    api_for(club.spare).post(arrangements, {"kind": "volunteer"})

    assert own["table"]["commands"] == {"0": "the whole army"}
    assert (own["table"]["commands_offered"], spare["open_commands"]) == ([0], ["attacker"])
    assert api_for(club.spare).get(listed).json()[0]["party"] == "attacker"
