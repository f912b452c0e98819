import pytest

from campaign.services import arrangements, clock, sweep
from campaign.services.departures import remove_member
from campaign.services.notices import Kind
from campaign.services.umpire import proxies
from campaign.services.umpire.resolving import resolve_now
from games import services as games


def at_the_desk(club, destroyed=4):
    result = club.roman_victory(destroyed)
    proxies.enter_result(club.campaign, club.umpire, club.engagement.key, result, "I saw it")


def twice_at_the_desk(club):
    at_the_desk(club)
    at_the_desk(club, 5)


@pytest.mark.parametrize(
    ("settle", "posts"),
    [
        (at_the_desk, 1),
        (twice_at_the_desk, 2),
        (lambda club: club.pass_deadline(), 1),
        (lambda club: resolve_now(club.campaign, club.umpire, "Time"), 1),
    ],
    ids=["at the desk", "and changed there", "at the deadline", "resolved now"],
)
def test_the_channel_hears_of_a_result_however_it_is_settled(club, discord, flush, settle, posts):
    club.give_battle()
    settle(club)
    club.attend()
    flush()
    assert sum("The Battle of Veii is over" in each for each in discord.said) == posts


@pytest.fixture
def swept(club, monkeypatch):
    """Runs the sweep, which attends to the campaign only if it finds that it should."""
    monkeypatch.setattr(sweep, "queue", lambda campaign: club.attend())
    return sweep.sweep


@pytest.mark.parametrize("paused", [False, True])
def test_each_side_hears_of_what_the_other_says_of_the_result(club, swept, paused):
    table = club.give_battle()
    if paused:
        clock.pause(club.campaign, club.organiser)
    club.report(club.roman, club.roman_victory(6))
    swept()
    games.dispute(table, games.Person(club.etruscan), club.roman_victory(2))
    swept()
    games.withdraw(table, games.Person(club.etruscan), 2)
    swept()
    swept()

    assert club.told(club.roman, Kind.RESULT) == [
        "The result of the Battle of Veii is disputed. Compare the two accounts.",
        "The dispute of the Battle of Veii is withdrawn.",
    ]
    assert "Confirm or dispute it" in club.told(club.etruscan, Kind.RESULT)[0]
    [question] = club.umpire.inbox.filter(notice__kind=Kind.RESULT)
    assert ("needs your decision" in str(question), question.read) == (True, True)


def test_a_report_that_is_replaced_between_two_sweeps_is_still_news(club, swept):
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(2))
    swept()
    games.withdraw(table, games.Person(club.roman), 1)
    club.report(club.roman, club.roman_victory(9))
    swept()
    assert len(club.told(club.etruscan, Kind.RESULT)) == 2


def test_the_opponent_hears_of_a_request_for_the_computer(club, swept):
    games.ask_for_computer(club.give_battle(), games.Person(club.roman))
    swept()
    assert "Rome asked for the computer" in club.told(club.etruscan, Kind.GAME)[-1]


def dismissed_by(name):
    return lambda club, deputy: arrangements.arrange(
        club.campaign, getattr(club, name), club.engagement.key, "dismiss", deputy
    )


@pytest.mark.parametrize(
    "go",
    [
        dismissed_by("spare"),
        dismissed_by("roman"),
        lambda club, deputy: club.seat(club.spare, "samnites"),
        lambda club, deputy: remove_member(club.campaign, club.spare, deputy),
    ],
    ids=["stands down", "is dismissed", "takes a side", "leaves"],
)
def test_a_side_and_its_deputy_hear_that_the_command_is_given_up(club, go):
    club.give_battle()
    deputy = club.member(club.spare)
    arrangements.arrange(club.campaign, club.roman, club.engagement.key, "deputy", deputy)
    go(club, deputy)
    news = "spare no longer has a command for Rome in the Battle of Veii."
    assert [club.told(each, Kind.GAME)[-1] for each in (club.roman, club.spare)] == [news] * 2
