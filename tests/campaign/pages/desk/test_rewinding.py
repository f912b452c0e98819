import html
import re

import pytest
from django.utils import timezone

from campaign.models import Campaign, Engagement, Submission
from campaign.services import orders, sweep
from games import services as games
from games.errors import Stale
from games.models import Game
from rules.campaign.orders import March, SetStance, Stance
from rules.campaign.state import Phase
from rules.dice import commitment


@pytest.fixture
def fought(club):
    """Turn 2, after the host has lost 4 spears at Veii. Gives the game."""
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(4))
    games.confirm(table, games.Person(club.etruscan))
    club.attend()
    assert club.campaign.turn == 2
    return table


def rewind(desk, point):
    desk.rule(desk.club.campaign, "rewind", {"point": point})


def resolve(desk):
    desk.rule(desk.club.campaign, "resolve")


def history(campaign):
    steps = campaign.records.standing().exclude(step="ruling")
    return [(each.turn, each.step, each.events, each.rolls) for each in steps]


def test_it_restores_the_position_and_that_turns_orders(desk, club):
    opening, march = club.state, March(army="legions", path=("antium",))
    club.order(club.roman, march, ready=True)
    club.pass_deadline()
    club.order(club.roman, March(army="legions", path=("ostia",)))

    rewind(desk, "1-orders")

    rome = desk.side("rome")
    assert club.state == opening
    assert orders.current_submission(rome, 1).orders == (march,)
    assert orders.current_submission(rome, 2) is None
    assert (rome.ready, desk.side("etruria").missed_turns) == (False, 0)
    assert club.campaign.deadline > timezone.now()


def test_it_deletes_nothing_and_tells_everybody(desk, club, fought, log_for):
    rewind(desk, "1-orders")
    assert club.campaign.records.filter(superseded=True).count() == 2
    assert Submission.objects.count() == 1
    assert Game.objects.get().sealed
    assert "gone back to the orders of turn 1" in log_for(club.samnite)


def test_resolving_again_throws_the_same_dice(desk, club):
    club.lay_siege()
    before, position = history(club.campaign), club.state
    assert any(rolls for turn, _, _, rolls in before if turn == 2)
    rewind(desk, "2-orders")
    resolve(desk)
    assert history(club.campaign) == before
    assert club.state == position


def test_the_computer_gives_the_same_orders_again(desk, club):
    club.seat(club.etruscan)
    club.order(club.roman)
    resolve(desk)
    before = history(club.campaign)
    rewind(desk, "1-orders")
    resolve(desk)
    assert history(club.campaign) == before


def test_a_game_whose_start_is_unchanged_still_counts(desk, club, fought):
    after = club.state
    rewind(desk, "1-orders")
    desk.rule(desk.army("hillmen"), typed={"count-hillmen-2": 5})
    resolve(desk)
    assert club.campaign.turn == 2
    assert club.state.armies["host"] == after.armies["host"]
    assert club.campaign.engagements.get().game == fought == Game.objects.get()


def test_a_game_whose_start_has_changed_is_fought_again(desk, club, fought):
    rewind(desk, "1-orders")
    desk.rule(desk.army("host"), typed={"count-host-2": 20})
    resolve(desk)
    assert club.campaign.phase == Phase.ENGAGEMENTS
    assert club.engagement.table.status == Game.Status.UNPLAYED
    assert Engagement.objects.get(game=fought).stage == Engagement.Stage.VOID


def test_a_game_from_a_later_turn_counts_when_that_turn_comes_again(desk, club):
    attack = March(army="legions", path=("veii",))
    resolve(desk)
    table = club.give_battle()
    club.report(club.roman, club.roman_victory(4))
    rewind(desk, "1-orders")
    resolve(desk)
    club.order(club.roman, attack)
    resolve(desk)
    assert club.engagement.table == table
    assert club.engagement.table.status == Game.Status.REPORTED


def test_going_back_to_the_results_waits_for_the_umpire_to_change_one(desk, club, fought):
    rewind(desk, "1-engagements")
    club.attend()
    assert (club.campaign.phase, club.campaign.pause) == ("engagements", Campaign.Pause.REWOUND)
    engagement = club.engagement
    typed = {
        "ending": f"beaten:{engagement.party_of('rome')}",
        f"{engagement.party_of('etruria')}-1-destroyed": 9,
    }
    desk.rule(engagement, "figures", typed)
    resolve(desk)
    assert club.state.armies["host"].units[1].count == 16 - 9
    assert club.campaign.running


def test_a_later_correction_is_undone_and_marked_so(desk, club, fought, log_for):
    desk.rule(desk.side("rome"), typed={"treasury": 7})
    assert "Undone" not in log_for(club.roman)
    rewind(desk, "1-orders")
    assert club.state.sides["rome"].treasury == 50
    assert "Undone" in log_for(club.roman)


def test_an_earlier_correction_stands(desk, club):
    desk.rule(desk.side("rome"), typed={"treasury": 7})
    resolve(desk)
    rewind(desk, "1-orders")
    assert club.state.sides["rome"].treasury == 7


def test_older_tasks_and_forms_are_stale(desk, club, fought):
    rewind(desk, "1-orders")
    with pytest.raises(Stale, match="rewound"):
        orders.save_orders(club.campaign, club.roman, [], turn=1, epoch=0)
    club.reach_deadline()
    sweep.attend(str(club.campaign.uid), 0, 1, "orders")
    assert club.fresh().phase == Phase.ORDERS
    assert club.campaign.turn == 1


def test_it_cannot_go_forward(desk, club, fought):
    assert "valid choice" in desk.refusal(club.campaign, "rewind", {"point": "2-orders"})


def test_a_finished_campaign_reopens_with_a_new_seed_and_its_secrets_closed(
    desk, club, fought, client_for
):
    while not club.fresh().finished:
        resolve(desk)
    seed, rival = club.campaign.revealed_seed, client_for(club.samnite)
    assert rival.get(fought.get_absolute_url(), follow=True).status_code == 200

    rewind(desk, "6-orders")

    campaign = club.fresh()
    assert (campaign.finished, campaign.winner) == (False, None)
    assert campaign.seed != seed
    assert campaign.seed_hash == commitment(campaign.seed)
    assert campaign.former_seeds.get().seed == seed
    assert rival.get(fought.get_absolute_url(), follow=True).status_code == 403


def test_the_form_lists_what_each_choice_would_undo(desk, club, fought):
    club.order(club.samnite)
    desk.rule(desk.side("rome"), typed={"treasury": 7})
    page = desk.read(desk.url(club.campaign, "rewind")).split("</legend>")[1]
    choices = [re.findall("<li>(.*?)</li>", each) for each in page.split('type="radio"')[1:]]
    assert choices == [
        ["The orders of Samnites for turn 2", "The ruling “The treasury of Rome holds 7 AP”"],
        ["The Battle of Veii of turn 1 (finished)"],
    ]


def test_work_done_since_the_list_was_read_is_named_before_it_is_undone(desk, club, fought):
    url = desk.url(club.campaign, "rewind")
    listing = re.search(r'name="listing" value="(\w+)"', desk.read(url))[1]
    club.order(club.samnite)
    page = desk.refusal(club.campaign, "rewind", {"point": "1-orders", "listing": listing})
    assert "The orders of Samnites for turn 2" in page


def test_each_player_is_told_what_of_their_own_is_undone(desk, club, fought):
    club.order(club.samnite)
    desk.rule(desk.side("rome"), typed={"treasury": 7})
    rewind(desk, "1-orders")
    last = [club.told(player)[-1] for player in club.players]
    assert ["Battle of Veii" in each for each in last] == [True, True, False]
    assert ["treasury" in each for each in last] == [True, False, False]
    assert ["Your orders for turn 2" in each for each in last] == [False, False, True]


def test_undone_orders_are_offered_back_as_far_as_they_can_still_be_given(desk, club, client_for):
    club.order(club.roman, March(army="legions", path=("antium",)))
    resolve(desk)
    stance = SetStance(army="legions", stance=Stance.AVOID_BATTLE)
    club.order(club.roman, March(army="legions", path=("ostia",)), stance)
    rewind(desk, "1-orders")
    club.order(club.roman)
    resolve(desk)
    roman, url = client_for(club.roman), f"/campaigns/{club.campaign.slug}/orders/"
    assert "Give them again" in roman.get(club.campaign.get_absolute_url(), follow=True).text

    offer = roman.get(url).text.split("from before the rewind")[1].split("</form>")[0]
    ticked = map(html.unescape, re.findall(r'name="order" value="([^"]+)" checked', offer))
    roman.post(url, {"turn": 2, "epoch": 1, "replace": "yes", "order": list(ticked)})

    assert orders.current_submission(desk.side("rome"), 2).orders == (stance,)
    assert "from before the rewind" not in roman.get(url).text
