import re

import pytest

from campaign import store
from campaign.pages.chronicle import telling
from campaign.services.arrangements import arrange
from games import services as games
from rules.campaign.events import Event, Happening
from rules.campaign.orders import March
from tests.campaign.pages.chronicle.wars import (
    address,
    photograph,
    play_to_the_end,
    short_war,
    win_at_veii,
    words,
)


def event(kind, **facts):
    return Event(kind=kind, turn=1, **facts)


def test_before_the_first_turn_the_chronicle_says_what_to_expect(club, read):
    assert "writes itself as each turn is resolved" in words(read(club.roman))


def test_a_battle_names_its_turn_and_is_told_in_order(club, read):
    win_at_veii(club)
    story = words(read(club.spare))
    assert "Turn 1 The battle of Veii" in story
    assert (
        "Rome and Etruria met in battle at Veii. The day went to Rome. "
        "It cost Rome nothing, and Etruria 4 elements."
    ) in story


def test_those_who_fought_get_the_battle_report_with_its_photographs(club, read, client_for):
    table = win_at_veii(club)
    note = games.add_note(table, games.Person(club.etruscan), "The spears break", photograph())
    page = read(club.roman)
    assert "Etruria, 17 strong: 4 destroyed. Spears: 4 destroyed." in words(page)
    assert "The spears break" in words(page)
    assert f"{table.get_absolute_url()}notes/{note.pk}/photograph/" in page.text


def test_a_game_held_over_is_reported_in_the_turn_it_was_fought(club, read):
    table = club.give_battle()
    for user in (club.roman, club.etruscan):
        arrange(club.campaign, user, club.engagement.key, "hold-over")
    club.pass_deadline()
    club.order(club.samnite)
    club.pass_deadline()
    club.report(club.roman, club.roman_victory())
    games.confirm(table, games.Person(club.etruscan))
    club.attend()
    first, second = words(read(club.roman)).split("Turn 2")
    assert ("Spears: 4" in first, "Spears: 4" in second) == (False, True)


def test_the_fog_lifts_for_members_at_the_end_and_each_sides_view_can_be_chosen(club, read):
    club.order(club.samnite, March(army="hillmen", path=("perusia",)))
    club.pass_deadline()
    march = "Hillmen marched from Samnium to Perusia"
    assert march not in words(read(club.roman))
    play_to_the_end(club)
    assert march in words(read(club.roman))
    assert march in words(read(club.roman, "?as=side-samnites"))
    assert march not in words(read(club.roman, "?as=side-rome"))
    assert march not in words(read(None))


def test_places_taken_one_after_another_make_one_sentence(club):
    taken = [
        event(Happening.PLACE_TAKEN, side="rome", other="etruria", place=place)
        for place in ("veii", "arretium", "perusia")
    ]
    [paragraph] = telling.paragraphs(store.opening(club.campaign), taken)
    assert [line.text for line in paragraph.lines] == [
        "Rome took Veii, Arretium and Perusia from Etruria."
    ]


def test_the_bloodier_of_two_battles_names_the_turn(club):
    events = [
        event(Happening.BATTLE_WON, place="veii"),
        event(Happening.CASUALTIES, place="veii", count=2, second_count=3),
        event(Happening.BATTLE_DRAWN, place="ostia"),
        event(Happening.CASUALTIES, place="ostia", count=1, second_count=12),
    ]
    assert telling.title(store.opening(club.campaign), events) == "The battle of Ostia"


@pytest.mark.parametrize("at_a_battle", [True, False])
def test_every_kind_of_event_can_be_told(club, at_a_battle):
    facts = {"side": "rome", "other": "etruria", "place": "veii", "to": "ostia", "detail": "2"}
    scene = [event(Happening.BATTLE_JOINED, **facts)] * at_a_battle
    for kind in Happening:
        told = telling.paragraphs(store.opening(club.campaign), [*scene, event(kind, **facts)])
        assert all(line.text.strip() for paragraph in told for line in paragraph.lines)


def test_a_running_campaign_opens_on_its_latest_turns_and_a_finished_one_is_whole(client_for):
    club = short_war(turns=6)
    while club.fresh().turn < 6:
        for user in club.players:
            club.order(user)
        club.pass_deadline()

    def turns(query=""):
        page = client_for(club.roman).get(address(club, query)).text
        return re.findall(r'id="turn-(\d)"', page), "Read it from the beginning" in page

    assert turns() == (list("345"), True)
    assert turns("?as=public&all") == (list("12345"), False)
    play_to_the_end(club)
    assert turns() == (list("123456"), False)
