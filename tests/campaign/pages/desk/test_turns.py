"""Looking at a turn, entering its orders and results, and closing it."""

import json
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from campaign.models import Campaign, Submission
from campaign.services import letters, turns
from campaign.services.umpire import corrections, proxies, resolving, rewinding
from games import codec
from games.models import Game
from rules.campaign.corrections import DisbandArmy
from rules.campaign.orders import (
    Hold,
    Improve,
    March,
    Order,
    Propose,
    Recruit,
    Relation,
    SetStance,
    Split,
    Stance,
)
from rules.campaign.state import Phase
from rules.reasons import Refusal
from rules.siege.fortress import Improvement

TO_ANTIUM = March(army="legions", path=("antium",))


def option(order):
    return codec.to_json(Order, order)


def orders_of(side):
    return side.submissions.last().orders


def spears(club):
    return club.state.armies["host"].units[1].count


class TestAttention:
    def test_the_desk_opens_on_the_sides_that_have_not_ordered(self, desk, club):
        club.order(club.roman)
        page = desk.read("/admin/")
        assert "Etruria (etruscan)" in page
        assert "Rome (roman)" not in page

    def test_it_shows_who_has_missed_a_turn(self, desk, club):
        club.order(club.roman)
        club.pass_deadline()
        assert "Etruria (etruscan) has missed 1 turn." in desk.read("/admin/")

    def test_it_shows_a_dispute(self, desk, dispute):
        assert "The sides disagree about the Battle of Veii." in desk.read("/admin/")

    def test_it_shows_a_letter_until_the_umpire_replies(self, desk, club):
        letters.send_letter(club.campaign, club.roman, None, "May elephants swim?")
        assert "A letter from Rome." in desk.read("/admin/")
        letters.send_letter(club.campaign, club.umpire, "rome", "No.")
        assert "A letter from" not in desk.read("/admin/")

    def test_a_game_is_overdue_once_its_agreed_date_has_passed(self, desk, club):
        club.give_battle()
        assert "Overdue" not in desk.read("/admin/")
        Game.objects.update(agreed_date=timezone.now() - timedelta(days=1))
        assert "Overdue" in desk.read("/admin/")

    def test_a_campaign_that_was_set_aside_is_shown_and_can_be_tried_again(
        self, desk, club, monkeypatch
    ):
        Campaign.objects.update(pause=Campaign.Pause.BROKEN, failures=3)
        assert "Set aside" in desk.read("/admin/")
        with monkeypatch.context() as still_broken:
            still_broken.setattr(turns.game, "resolve_orders", lambda *_: 1 / 0)
            assert "could not be resolved" in desk.refusal(club.campaign, "resolve")
        assert club.fresh().pause == Campaign.Pause.BROKEN
        desk.rule(club.campaign, "resolve")
        assert (club.campaign.turn, club.campaign.pause) == (2, "")

    def test_orders_that_cannot_be_read_are_named_and_can_be_replaced(self, desk, club):
        club.order(club.roman)
        Submission.objects.update(orders_json="not orders")
        Campaign.objects.update(pause=Campaign.Pause.BROKEN)
        assert "The saved orders of Rome cannot be read." in desk.read(desk.url(club.campaign))
        desk.rule(desk.side("rome"), "orders", {"task-legions": option(TO_ANTIUM)})
        desk.rule(club.campaign, "resolve")
        assert club.state.armies["legions"].place == "antium"

    def test_a_campaign_paused_by_silence_can_be_started_again(self, desk, club):
        club.pass_deadline()
        assert "Nobody gave orders" in desk.read("/admin/")
        desk.rule(club.campaign, "resume")
        assert club.campaign.running
        assert club.campaign.deadline > timezone.now()


class TestViews:
    def test_a_sides_view_is_the_map_that_its_player_has(self, desk, club, client_for):
        players = client_for(club.roman).get(club.campaign.get_absolute_url()).context["chart"]
        umpires = desk.client.get(desk.url(club.campaign, "map"), {"side": "rome"})
        assert umpires.context["chart"] == players
        assert "hillmen" not in json.dumps(players)

    def test_the_whole_map_has_every_army_and_the_marches_ordered(self, desk, club):
        club.order(club.roman, TO_ANTIUM)
        context = desk.client.get(desk.url(club.campaign, "map")).context
        assert {each["key"] for each in context["chart"]["armies"]} == {
            "legions",
            "host",
            "hillmen",
        }
        [path] = context["extras"]["marks"]["paths"]
        assert path["places"] == ["ostia", "antium"]

    def test_a_preview_shows_the_turn_and_stores_nothing(self, desk, club):
        club.order(club.roman, TO_ANTIUM)
        position, told = club.fresh().position, club.told(club.roman)
        chart = desk.client.get(desk.url(club.campaign, "preview")).context["chart"]
        assert {each["key"]: each["place"] for each in chart["armies"]}["legions"] == "antium"
        assert (club.fresh().position, club.told(club.roman)) == (position, told)
        assert not club.campaign.records.exists()

    def test_a_preview_of_results_takes_the_first_report_and_settles_nothing(self, club, dispute):
        foreseen = resolving.preview(club.campaign, club.umpire)
        assert foreseen.state.armies["host"].units[1].count == 16 - 6
        assert club.engagement.table.status == Game.Status.DISPUTED


class TestOrders:
    def test_they_are_entered_for_a_side_and_count_as_its_own(self, desk, club, log_for):
        avoid = SetStance(army="legions", stance=Stance.AVOID_BATTLE)
        peace = Propose(side="samnites", relation=Relation.PEACE)
        typed = {"task-legions": TO_ANTIUM, "stance-legions": avoid, "diplomacy": peace}
        desk.rule(desk.side("rome"), "orders", {name: option(it) for name, it in typed.items()})

        given = desk.side("rome").submissions.get()
        assert (given.orders, given.source) == (tuple(typed.values()), Submission.Source.UMPIRE)
        assert given.receipt in log_for(club.roman)
        assert "No ruling" in log_for(club.etruscan)
        club.pass_deadline()
        assert club.state.armies["legions"].place == "antium"
        assert desk.side("rome").missed_turns == 0

    def test_the_players_other_orders_are_kept_unless_unticked(self, desk, club):
        hold, tower = Hold(army="host"), Improve(place="clusium", improvement=Improvement.TOWER)
        club.order(club.etruscan, hold)
        desk.rule(desk.side("etruria"), "orders", {"building": option(tower)})
        assert orders_of(desk.side("etruria")) == (hold, tower)
        desk.rule(desk.side("etruria"), "orders", {"kept": [option(tower)]})
        assert orders_of(desk.side("etruria")) == (tower,)

    def test_orders_that_a_player_gave_meanwhile_are_not_lost(self, desk, club):
        club.order(club.roman, TO_ANTIUM)
        assert "has given new orders" in desk.refusal(desk.side("rome"), "orders", {"revision": 0})

    def test_an_order_for_a_rivals_army_is_refused(self, desk):
        typed = {"task-legions": option(Hold(army="host"))}
        assert "Select a valid choice" in desk.refusal(desk.side("rome"), "orders", typed)

    def test_the_players_own_forms_serve_for_orders_with_numbers(self, desk, club):
        etruria = desk.side("etruria")
        troops = next(it.key for it in club.state.sides["etruria"].recruiting if not it.role)
        typed = {"form": "recruit", "recruit-where": "place:clusium", f"recruit-count-{troops}": 2}
        desk.rule(etruria, "order", typed, query="?form=recruit&army=")
        assert orders_of(etruria) == (Recruit(place="clusium", troops=troops, count=2),)

    def test_none_is_taken_while_games_are_being_fought(self, club):
        club.give_battle()
        split = Split(army="legions", units={"legions-2": 1})
        with pytest.raises(Refusal, match="have closed"):
            proxies.enter_orders(club.campaign, club.umpire, "rome", [split], "By phone")


class TestResults:
    def test_a_dispute_is_settled_for_one_account(self, desk, club, dispute, log_for):
        assert "Only two" in desk.read(desk.url(dispute))
        desk.rule(dispute, typed={"report": 2}, reason="The photograph shows two")
        club.attend()
        assert spears(club) == 16 - 2
        for user in (club.roman, club.etruscan):
            assert "The photograph shows two" in log_for(user)
            assert len(club.told(user, "ruling")) == 1
        assert "No ruling" in log_for(club.samnite)

    def figures(self, engagement, destroyed):
        rome, etruria = engagement.party_of("rome"), engagement.party_of("etruria")
        return {"ending": f"beaten:{rome}", f"{etruria}-1-destroyed": destroyed}

    def test_a_result_is_entered_for_a_game_that_nobody_reported(self, desk, club):
        club.give_battle()
        desk.rule(club.engagement, "figures", self.figures(club.engagement, 5))
        club.attend()
        assert spears(club) == 16 - 5

    def test_a_decision_that_is_replaced_is_marked_as_undone(self, desk, club, dispute, log_for):
        desk.rule(dispute, typed={"report": 2}, reason="Two")
        assert "Undone" not in log_for(club.roman)
        desk.rule(dispute, "figures", self.figures(dispute, 5), reason="Five after all")
        assert log_for(club.roman).count("Undone") == 1

    def test_more_losses_than_there_are_troops_are_refused(self, desk, dispute):
        page = desk.refusal(dispute, "figures", self.figures(dispute, 17))
        assert "less than or equal to 16" in page

    def test_a_result_on_the_map_cannot_be_changed_without_a_rewind(self, desk, club, dispute):
        desk.rule(club.campaign, "resolve")
        assert "Rewind the campaign" in desk.refusal(dispute, "figures", self.figures(dispute, 1))
        assert spears(club) == 16 - 6

    def test_a_game_is_called_off_and_the_turn_goes_on_without_it(self, desk, club):
        table = club.give_battle()
        desk.rule(club.engagement, "call-off")
        club.attend()
        table.refresh_from_db()
        assert (club.campaign.turn, spears(club), table.sealed) == (2, 16, True)


def test_resolving_now_runs_the_saved_orders_and_marks_nobody_absent(desk, club, log_for):
    club.order(club.roman, TO_ANTIUM)
    assert "no orders from Etruria and Samnites" in desk.read(desk.url(club.campaign, "resolve"))
    desk.rule(club.campaign, "resolve", reason="Club night is early")
    assert (club.state.turn, club.state.phase) == (2, Phase.ORDERS)
    assert club.state.armies["legions"].place == "antium"
    assert desk.side("etruria").missed_turns == 0
    assert "Club night is early" in log_for(club.spare)


def test_the_same_page_sent_again_does_not_resolve_a_second_turn(desk, club):
    then = club.fresh().position
    desk.rule(club.campaign, "resolve")
    assert "has changed since" in desk.refusal(club.campaign, "resolve", {"position": then})


@pytest.mark.parametrize(
    "power",
    [
        lambda *who, reason: corrections.correct(*who, [DisbandArmy(army="hillmen")], reason),
        lambda *who, reason: proxies.enter_orders(*who, "rome", [], reason),
        lambda *who, reason: proxies.uphold(*who, "any", 1, reason),
        lambda *who, reason: proxies.enter_result(*who, "any", None, reason),
        lambda *who, reason: rewinding.rewind(*who, 1, reason),
        resolving.resolve_now,
        resolving.let_go_on,
    ],
)
def test_each_service_itself_demands_an_umpire_and_a_reason(club, power):
    club.organiser.is_superuser = True
    with pytest.raises(PermissionDenied):
        power(club.campaign, club.organiser, reason="Because")
    with pytest.raises(Refusal, match="Give the players a reason"):
        power(club.campaign, club.umpire, reason=" ")
