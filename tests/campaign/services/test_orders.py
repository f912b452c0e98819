import pytest
from django.core.exceptions import PermissionDenied

from campaign.models import Campaign
from campaign.services import clock, orders
from games.errors import Stale
from rules.campaign.orders import Hold, March, SetStance, Stance
from rules.reasons import Refusal
from tests.campaign.clubs import Club

TO_ANTIUM = March(army="legions", path=("antium",))
TO_ROME = March(army="legions", path=("rome",))


def saved(club):
    return [each.orders for each in club.campaign.sides.get(key="rome").submissions.all()]


def test_every_revision_is_kept_and_the_last_one_runs(club):
    first, last = club.order(club.roman, TO_ANTIUM), club.order(club.roman, TO_ROME)

    club.pass_deadline()

    assert saved(club) == [(TO_ANTIUM,), (TO_ROME,)]
    assert (first.receipt[:4], last.receipt[:4]) == ("1.1-", "1.2-")
    assert first.receipt[4:] != last.receipt[4:]
    assert club.state.armies["legions"].place == "rome"


def test_the_same_orders_sent_twice_are_one_revision(club):
    assert club.order(club.roman, TO_ANTIUM) == club.order(club.roman, TO_ANTIUM)


def test_orders_close_by_the_clock_before_the_sweep_gets_there(club):
    club.reach_deadline()

    with pytest.raises(Stale, match="Orders for turn 1 have closed"):
        club.order(club.roman, TO_ANTIUM)

    assert saved(club) == []


def test_a_stale_page_never_writes_to_the_next_turn(club):
    club.order(club.roman)
    club.pass_deadline()

    with pytest.raises(Stale, match="it is now turn 2"):
        orders.save_orders(club.campaign, club.roman, [TO_ANTIUM], turn=1)


def test_a_page_loaded_before_a_rewind_is_stale(club):
    Campaign.objects.update(epoch=1)

    with pytest.raises(Stale, match="rewound"):
        orders.save_orders(club.campaign, club.roman, [TO_ANTIUM], turn=1, epoch=0)


def test_orders_are_closed_while_games_are_fought(club):
    club.give_battle()

    with pytest.raises(Stale, match="closed"):
        club.order(club.roman, Hold(army="legions"))


def test_orders_can_be_given_during_a_pause_that_outlasts_the_deadline(club):
    clock.pause(club.campaign, club.organiser)
    club.reach_deadline()

    club.order(club.roman, TO_ANTIUM)

    assert saved(club) == [(TO_ANTIUM,)]


def test_no_orders_are_taken_before_the_start(db):
    club = Club.found(start=False)

    with pytest.raises(Stale, match="not started"):
        club.order(club.roman, TO_ANTIUM)


def test_a_refused_order_leaves_the_earlier_ones_standing(club):
    club.order(club.roman, TO_ANTIUM)

    with pytest.raises(Refusal):
        club.order(club.roman, March(army="legions", path=("samnium",)))

    assert saved(club) == [(TO_ANTIUM,)]


def test_nobody_orders_a_rivals_army(club):
    with pytest.raises(Refusal):
        club.order(club.etruscan, TO_ANTIUM)


@pytest.mark.parametrize("who", ["organiser", "umpire", "spare"])
def test_only_a_player_gives_orders(club, who):
    with pytest.raises(PermissionDenied):
        club.order(getattr(club, who), TO_ANTIUM)


def test_two_players_of_a_side_add_to_each_others_orders(club):
    club.seat(club.spare, "rome")
    wary = SetStance(army="legions", stance=Stance.AVOID_BATTLE)

    orders.amend_orders(club.campaign, club.roman, lambda given: [*given, TO_ANTIUM], turn=1)
    orders.amend_orders(club.campaign, club.spare, lambda given: [*given, wary], turn=1)

    assert saved(club)[-1] == (TO_ANTIUM, wary)


def test_changing_an_order_takes_back_ready(club):
    club.order(club.roman, TO_ANTIUM, ready=True)

    club.order(club.roman, TO_ROME)

    assert not club.campaign.sides.get(key="rome").ready


def test_revisions_past_the_limit_are_refused(club, monkeypatch):
    monkeypatch.setattr(orders, "MOST_REVISIONS", 1)
    club.order(club.roman, TO_ANTIUM)

    with pytest.raises(Refusal, match="1 times a turn"):
        club.order(club.roman, TO_ROME)
