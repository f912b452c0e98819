import pytest

from campaign.models import Letter, Notice
from campaign.services.letters import MOST_LETTERS_A_DAY, send_letter
from rules.reasons import Refusal


def write(page, to, text):
    return page.press("Send the letter", {"To": to, "Your letter": text})


def test_a_letter_is_read_by_its_two_sides_and_the_umpire_alone(club, read):
    write(read(club.roman, "letters/"), "Etruria", "Give up Veii.")

    everybody = *club.players, club.umpire, club.organiser, club.spare
    readers = [each for each in everybody if "Give up Veii." in read(each, "letters/").text]

    assert readers == [club.roman, club.etruscan, club.umpire]


def test_the_notice_of_a_letter_does_not_quote_it(club):
    send_letter(club.campaign, club.roman, "etruria", "Give up Veii.")

    assert club.told(club.etruscan, Notice.Kind.LETTER) == ["A letter has come from Rome."]
    assert club.told(club.samnite, Notice.Kind.LETTER) == []


def test_the_umpire_is_written_to_and_answers(club, read):
    write(read(club.roman, "letters/"), "The umpire", "May I?")
    write(read(club.umpire, "letters/"), "Rome", "You may.")

    headings = [
        each.text.strip() for each in read(club.roman, "letters/").soup.select(".letter h2")
    ]

    assert headings == ["The umpire to Rome", "Rome to the umpire"]


def test_c16_the_end_opens_letters_between_sides_but_not_those_to_the_umpire(club, read):
    send_letter(club.campaign, club.roman, "etruria", "Let us share Samnium.")
    send_letter(club.campaign, club.roman, None, "I think he cheats.")
    for _ in range(6):
        for player in club.players:
            club.order(player)
        club.pass_deadline()

    page = read(club.samnite, "letters/")

    assert "Let us share Samnium." in page.text
    assert "cheats" not in page.text
    assert page.buttons == []


def test_letters_stay_with_the_side_when_its_player_changes(club, read):
    send_letter(club.campaign, club.etruscan, "rome", "Peace?")

    club.seat(club.spare, "rome")
    club.seat(club.roman)

    assert "Peace?" in read(club.spare, "letters/").text
    assert "Peace?" not in read(club.roman, "letters/").text


def test_a_letter_stays_text(club, read):
    page = write(read(club.roman, "letters/"), "Etruria", "<b>Ave</b> & vale")

    assert page.soup.select_one(".letter .prose").text == "<b>Ave</b> & vale"


@pytest.mark.parametrize(("to", "text"), [("Choose", "Ave"), ("Etruria", "x" * 4001)])
def test_a_letter_that_is_refused_keeps_its_words(club, read, to, text):
    page = write(read(club.roman, "letters/"), to, text)

    assert (page.status, Letter.objects.count()) == (400, 0)
    assert page.field("Your letter").text.strip() == text


def test_a_side_cannot_flood_another(club):
    for _ in range(MOST_LETTERS_A_DAY):
        send_letter(club.campaign, club.roman, "etruria", "Again")

    with pytest.raises(Refusal, match="letters in a day"):
        send_letter(club.campaign, club.roman, "etruria", "Again")
    send_letter(club.campaign, club.etruscan, "rome", "Enough")


def test_letters_go_through_the_api(club, api_for):
    url = f"/api/v1/campaigns/{club.campaign.slug}/letters/"

    sent = api_for(club.roman).post(url, {"to": "etruria", "text": "Ave"})

    [letter] = api_for(club.etruscan).get(url).json()
    assert (sent.status_code, sent.json()) == (201, letter)
    assert (letter["from"], letter["to"], letter["text"]) == ("rome", "etruria", "Ave")
    assert api_for(club.samnite).get(url).json() == []
    assert api_for(club.spare).post(url, {"to": "rome", "text": "Ave"}).status_code == 403


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"to": "rome", "text": "To myself"}, "to"),
        ({"to": "carthage", "text": "Ave"}, "to"),
        ({"text": "Ave"}, "to"),
        ({"to": "etruria", "text": " \n"}, "text"),
        ({"to": "etruria", "text": "a\0b"}, "text"),
    ],
)
def test_a_bad_letter_is_400_with_its_field(club, api_for, body, field):
    reply = api_for(club.roman).post(f"/api/v1/campaigns/{club.campaign.slug}/letters/", body)

    assert (reply.status_code, list(reply.json())) == (400, [field])


def test_a_reply_to_a_side_whose_player_has_left_goes_to_nobody_else(club, read):
    club.seat(club.umpire)
    send_letter(club.campaign, club.etruscan, "rome", "Let us fall on the Samnites.")
    opened_before = read(club.roman, "letters/?to=etruria")
    club.seat(club.etruscan)

    for page in opened_before, read(club.roman, "letters/?to=etruria"):
        refused = page.press("Send the letter", {"Your letter": "Agreed."})
        again = refused.press("Send the letter", {"Your letter": "Agreed."})
        assert (refused.status, again.status) == (400, 400)
        assert "Agreed." in refused.text

    assert "has left their seat" in page.text
    assert "Reply" not in page.text
    assert Letter.objects.count() == 1
