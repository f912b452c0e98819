import re

import pytest

from games.field.historical import BATTLES
from games.services.throws import Throws
from rules.field import story as field
from rules.field.events import Told
from rules.field.game import BATTLE
from rules.results import Ending, Fate, Party, Result
from rules.siege import story as siege
from rules.siege.game import SIEGE
from rules.siege.settings import Reading
from rules.story.cast import Cast
from rules.story.course import Course, Incident
from rules.story.writing import write
from tests.games.club import NAMES, small_battle
from tests.rules.siege.armies import CINC, full_siege, small_siege, unit

ROME, GAUL = Party
GAMES = {
    "pharsalus": (BATTLE, field.recount, BATTLES["pharsalus"].setup),
    "skirmish": (BATTLE, field.recount, small_battle()),
    "town": (SIEGE, siege.recount, full_siege(bombardment=Reading.BEATEN)),
    "fort": (SIEGE, siege.recount, small_siege()),
}
CAST = Cast(
    "Gergovia",
    NAMES,
    {
        ROME: (unit("caesar", 1, "Cv", role=CINC), unit("tenth", 6, "Bd")),
        GAUL: (unit("high king", 1, "Wb", role=CINC), unit("arverni", 12, "Wb")),
    },
)
ROUT = Result(winner=ROME, ending=Ending.BEATEN, fates=(Fate(unit="arverni", routed=4),))


def blow(when, favours, weight, clause):
    return Incident(when=when, favours=favours, weight=weight, topic=clause, wordings=(clause,))


@pytest.mark.parametrize("seed", ["one", "two"])
@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_told_in_150_to_400_words_however_much_of_it_was_logged(name, seed):
    rules, recount, setup = GAMES[name]
    cast = Cast(seed, NAMES, {party: rules.roster(setup, party) for party in Party})
    opening = rules.start(setup)
    steps = list(rules.steps(opening, Throws(seed)))
    events = [event for _, each, _ in steps for event in each]
    for logged in (events, events[: len(events) // 2], []):
        story = write(cast, recount(cast, opening, logged), rules.result(steps[-1][2]))
        assert 150 <= story.words <= 400
        assert all(cast.commander(party) in story.text for party in Party)
        assert re.search(r"Rome lost .*Gaul lost |Gaul lost .*Rome lost |neither side", story.text)
        assert not re.search(r"[{}#]|None|  | [,.]|\. [a-z]|the the", story.text)
        assert bool(story.course.periods) == bool(logged)
    assert recount(cast, opening, events).finish


def test_a_log_of_sentences_and_positions_still_has_its_incidents():
    setup = BATTLES["watling-street"].setup
    cast = Cast("Old", NAMES, {party: BATTLE.roster(setup, party) for party in Party})
    opening = BATTLE.start(setup)
    events = [event for _, each, _ in BATTLE.steps(opening, Throws("old")) for event in each]
    old = [e if e.kind == "changed" else Told(text="Something.", clause="F1") for e in events]
    then, now = (field.recount(cast, opening, log) for log in (old, events))
    assert then.balance == now.balance
    assert {each.topic for each in then.incidents} == {each.topic for each in now.incidents}
    assert any("Iceni" in each.wordings[0] for each in then.incidents)


def test_the_turning_point_is_the_winners_blow_that_took_the_lead_for_good():
    incidents = (
        blow(1, ROME, 6, "the Tenth broke the skirmishers"),
        blow(3, GAUL, 9, "Caesar took a wound"),
        blow(5, ROME, 6, "the Tenth broke the Arverni"),
    )
    course = Course(incidents=incidents, balance=(0, 0.1, 0, -0.5, -0.4, 0.3, 1))
    story = write(CAST, course, ROUT)
    assert story.turned_in == 5
    assert (
        "Gaul had been ahead, but the tide turned in the fifth turn: the Tenth broke the Arverni."
    ) in story.text
    assert story.swing == (
        "From turn 1, neither side led. From turn 3, Gaul led. From turn 5, Rome led."
    )


def test_a_kind_of_game_that_recounts_nothing_has_the_generals_the_result_and_the_cost():
    story = write(CAST, Course(), ROUT)
    assert story.words >= 150
    assert "Gaul under the High King" in story.text
    assert "the day went to Rome" in story.text
    assert "Gaul lost four elements out of 13 (four put to flight); Rome lost nobody" in story.text
    assert story.turned_in is None


def test_a_crowded_log_with_long_names_is_cut_to_length():
    incidents = [blow(n, ROME, 9, f"the {'very ' * 20}old guard won {n}") for n in range(1, 60)]
    assert write(CAST, Course(incidents=incidents, balance=[0.5] * 60), ROUT).words <= 400
