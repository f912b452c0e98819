import pytest

from games import services
from rules.results import Ending, Fate, Party, Result
from tests.games.club import campaign_game
from tests.games.views.test_pages import url

UNDECIDED = "undecided:nobody"
BLADES = "attacker-1-destroyed"


def test_c7_a_report_is_disputed_and_decided_on_the_pages(
    contested, rome, gaul, umpire, client_for
):
    client_for(rome).post(url("report", contested), {"ending": UNDECIDED, BLADES: "1"})
    opponent = client_for(gaul)
    assert "Confirm this result" in opponent.get(url("result", contested)).text
    assert opponent.get(url("dispute", contested)).context["form"][BLADES].value() == 1
    opponent.post(url("dispute", contested), {"ending": UNDECIDED, BLADES: "3"})
    decision = {"report": "2", "reason": "I saw it"}
    assert (
        "I saw it" in client_for(umpire).post(url("result", contested), decision, follow=True).text
    )
    assert services.result_of(contested).fates[0].destroyed == 3


@pytest.mark.parametrize("dice", ["4", " 4, "])
def test_s18_dice_are_typed_with_a_surrender(friendly, rome, client_for, dice):
    client_for(rome).post(url("report", friendly), {"ending": "surrendered:attacker", "dice": dice})
    assert sum(fate.marched_out for fate in services.result_of(friendly).fates) == 4


@pytest.mark.parametrize(
    "wrong", [{BLADES: "12"}, {BLADES: "-1"}, {"dice": "four"}, {"dice": "9"}, {"dice": "3 3"}]
)
def test_wrong_figures_come_back_with_what_was_typed(friendly, rome, client_for, wrong):
    sent = {"ending": "surrendered:attacker", "reason": "A long evening", **wrong}
    page = client_for(rome).post(url("report", friendly), sent)
    assert (page.status_code, "A long evening" in page.text) == (400, True)
    assert services.result_of(friendly) is None


def test_a_captured_general_stays_lost_in_the_figures_that_a_dispute_starts_from(
    rome, gaul, client_for
):
    game, taken = campaign_game(rome, gaul, kind="field"), Fate(unit="chief", captured=1)
    won = Result(winner=Party.ATTACKER, ending=Ending.BEATEN, fates=(taken,))
    services.report(game, services.Person(rome), won)

    form = client_for(gaul).get(url("dispute", game)).context["form"]

    assert form["defender-0-destroyed"].value() == 1
