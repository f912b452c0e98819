"""C21, with Gaul's own generals."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaign import store
from campaign.models import Campaign
from campaign.scenarios.files import shipped
from campaign.services import campaigns, commands, invitations, orders, reminders, seats
from campaign.services.attendance import tell_the_fallen
from campaign.services.planning import Plan
from games import codec
from games import services as games
from rules.campaign.orders import Hold, March, Merge, Order, Recruit, Split
from rules.reasons import Refusal
from rules.results import Ending, Party, Result
from tests.campaign.clubs import Club

NORTH = March(army="labienus", path=("agedincum",))
SOUTH = March(army="caesar", path=("decetia",))


class War(Club):
    def command(self, user, side, army):
        link = invitations.invite(self.campaign, self.organiser, side and self.side(side), army)
        invitations.accept(link, user)
        return user

    def side(self, key):
        return self.campaign.sides.get(key=key)

    def saved(self):
        return set(
            map(repr, orders.current_submission(self.side("rome"), self.fresh().turn).orders)
        )


@pytest.fixture
def war(person):
    """`roman` is Caesar, `samnite` Labienus, and `etruscan` holds the Gauls."""
    people = map(person, ("organiser", "umpire", "caesar", "gaul", "labienus", "spare"))
    war = War(None, *people)
    war.campaign = campaigns.create_campaign(war.organiser, shipped("gaul-52"))
    war.command(war.samnite, "rome", "labienus")
    war.command(war.roman, "rome", "caesar")
    war.command(war.etruscan, "gauls", "vercingetorix")
    campaigns.start(war.campaign, war.organiser)
    return war


def test_an_invitation_leads_straight_to_a_command_and_its_own_briefing(war, client_for):
    link = invitations.invite(war.campaign, war.organiser, war.side("rome"), "lucius-caesar")
    client = client_for(war.spare)
    assert "You would play Lucius Caesar, for Rome" in client.get(link.get_absolute_url()).text
    opened = client.post(link.get_absolute_url(), follow=True)
    assert opened.context["command"].army.key == "lucius-caesar"
    briefing = client.get(f"{war.campaign.get_absolute_url()}briefing/").text
    assert "You have raw cohorts" in briefing
    assert "best lieutenant" not in briefing


def test_no_save_overwrites_another_commanders(war):
    war.order(war.samnite, NORTH)
    war.order(war.roman, SOUTH)
    assert war.saved() == {repr(NORTH), repr(SOUTH)}
    war.order(war.samnite)
    assert war.saved() == {repr(SOUTH)}


def test_the_leader_orders_an_army_only_until_its_commander_does(war):
    war.order(war.roman, Hold(army="labienus"))
    war.order(war.samnite, NORTH)
    with pytest.raises(Refusal, match="That is for labienus to order"):
        war.order(war.roman, Hold(army="labienus"))
    assert war.saved() == {repr(NORTH)}


@pytest.mark.parametrize("order", [SOUTH, Recruit(place="narbo", troops="recruit-rome-1")])
def test_a_commander_orders_no_other_army_and_spends_nothing(war, order):
    with pytest.raises(Refusal, match="That is for caesar to order"):
        war.order(war.samnite, order)


def test_a_commander_cannot_withdraw_the_leaders_order_on_the_page(war, client_for):
    war.order(war.roman, SOUTH)
    sent = {"turn": 1, "epoch": 0, "withdraw": codec.to_json(Order, SOUTH)}
    assert client_for(war.samnite).post(war.campaign.get_absolute_url(), sent).status_code == 400
    assert war.saved() == {repr(SOUTH)}


def test_the_turn_waits_for_every_commander(war):
    war.order(war.etruscan, ready=True)
    war.order(war.roman, ready=True)
    war.attend()
    assert war.fresh().turn == 1
    war.order(war.samnite, ready=True)
    war.attend()
    assert war.fresh().turn == 2
    assert not war.campaign.members.filter(ready=True).exists()


def test_a_silent_commander_is_reminded_then_passed_over_and_can_come_back(war):
    war.order(war.roman)
    soon, long_ago = timezone.now() + timedelta(hours=1), timezone.now() - timedelta(days=3)
    Campaign.objects.update(deadline=soon, started_at=long_ago)
    reminders.remind()
    assert [len(war.told(it, "reminder")) for it in (war.roman, war.samnite)] == [0, 1]
    for _ in range(2):
        war.order(war.etruscan)
        war.order(war.roman)
        war.pass_deadline()
    assert "labienus is no longer waited for" in war.told(war.roman, "seats")[-1]
    war.order(war.roman, ready=True)
    assert war.side("rome").ready
    assert {order.army for order in Plan(war.fresh()).orders["rome"]} == {"labienus"}
    war.order(war.samnite)
    assert not war.side("rome").ready


def test_while_the_leader_is_away_a_commander_leads(war):
    seats.go_on_holiday(war.campaign, war.roman, 3)
    war.order(war.samnite, SOUTH, ready=True)
    assert war.side("rome").ready


def test_a_commander_whose_army_merges_takes_a_free_one_and_then_one_that_is_split_off(war):
    war.command(war.spare, "rome", "lucius-caesar")
    war.order(war.samnite, NORTH)
    war.pass_deadline()
    war.order(war.samnite, Merge(army="labienus", into="caesar"))
    war.pass_deadline()
    assert war.member(war.samnite).army == "caesar"
    war.order(war.roman, Split(army="caesar", units={"caesar-7": 1, "caesar-8": 4}))
    war.pass_deadline()
    assert store.load(war.fresh()).armies[war.member(war.samnite).army].name == "Army of Fabius"
    assert war.told(war.samnite, "seats")[-2:].count("You now command Army of Fabius.") == 1
    assert war.member(war.samnite).general == "Labienus"


def test_a_game_is_its_commanders_to_fight_and_goes_on_their_record_alone(war, client_for):
    war.order(war.roman, March(army="caesar", path=("lutetia",)))
    war.pass_deadline()
    assert [len(war.told(it, "game")) for it in (war.roman, war.samnite)] == [1, 0]
    table = war.engagement.table
    assert client_for(war.samnite).get(table.get_absolute_url()).status_code == 200
    report = war.report(war.roman, Result(winner=Party.ATTACKER, ending=Ending.BEATEN))
    games.confirm(table, games.Person(war.etruscan), report.number)
    assert {each.user for each in table.credits.all()} == {war.roman, war.etruscan}
    briefing = client_for(war.roman).get(f"{war.campaign.get_absolute_url()}briefing/")
    assert briefing.context["record"] == [(table, "won")]


def test_the_leader_gives_armies_and_leaves_a_plan_that_no_rival_reads(war, client_for):
    field, page = f"army-{war.member(war.samnite).pk}", f"{war.campaign.get_absolute_url()}orders/"
    own = f"army-{war.member(war.roman).pk}"
    sent = {"direct": "yes", "plan": "Meet at Alesia", "initial-plan": "", field: "lucius-caesar"}
    sent |= {f"initial-{field}": "labienus", own: "caesar", f"initial-{own}": "caesar"}
    assert client_for(war.samnite).post(page, sent).status_code == 403
    assert client_for(war.roman).post(page, sent).status_code == 302
    assert war.member(war.samnite).army == "lucius-caesar"
    readers = [it for it in war.players if "Meet at Alesia" in client_for(it).get(page).text]
    assert readers == [war.roman, war.samnite]


def test_a_successor_inherits_the_command(war):
    successor = invitations.add_member(war.campaign, war.organiser, war.spare)
    seats.hand_over(war.campaign, war.samnite, successor)
    heir = war.member(war.spare)
    assert (heir.general, heir.army, heir.leads) == ("Labienus", "labienus", False)


def test_a_campaign_without_the_setting_has_no_commands(club):
    assert commands.parts_of(club.campaign, club.campaign.sides.get(key="rome")) == []


def test_a_leader_who_shared_an_army_moves_on_and_its_own_general_keeps_it(war):
    war.campaign.members.filter(user=war.roman).update(army="labienus")

    commands.find_commands(war.campaign)

    assert [war.member(it).army for it in (war.roman, war.samnite)] == ["caesar", "labienus"]


def test_a_late_joiner_is_told_to_ask_and_the_organiser_gives_them_a_command(war, client_for):
    war.command(war.spare, None, "")
    assert "You have no seat yet" in client_for(war.spare).get(war.campaign.get_absolute_url()).text
    client = client_for(war.organiser)
    here = f"{war.campaign.get_absolute_url()}members/{war.member(war.spare).pk}/"
    seats = {label: key for key, label in client.get(here).context["form"].fields["seat"].choices}
    assert "Plays Labienus, for Rome" not in seats

    client.post(here, {"seat": seats["Plays Camulogenus, for the Gauls"]})

    member = war.member(war.spare)
    assert (member.side.key, member.general, member.leads) == ("gauls", "Camulogenus", False)


@pytest.mark.parametrize("is_counted", [False, True])
def test_an_umpire_who_closes_the_orders_is_told_who_is_silent(war, client_for, is_counted):
    war.command(war.umpire, None, "")
    war.seat(war.umpire, umpire=True)
    war.order(war.roman)
    war.order(war.etruscan)
    client = client_for(war.umpire)
    here = reverse("admin:campaign_campaign_resolve", args=[war.campaign.pk])
    page = client.get(here)
    assert "There are no orders from labienus," in page.text

    drawn = {it.name: it.value() for it in page.context["form"] if it.value()}
    client.post(here, drawn | {"reason": "Time"} | ({"count_absences": "on"} if is_counted else {}))

    assert war.fresh().resolved_at
    assert war.member(war.samnite).missed_turns == is_counted


def test_a_side_that_has_lost_everything_is_told_so(war):
    before = store.load(war.campaign)
    after = replace(
        before,
        armies={key: it for key, it in before.armies.items() if it.side != "gauls"},
        holdings={key: replace(it, owner="rome") for key, it in before.holdings.items()},
    )

    tell_the_fallen(war.campaign, before, after)

    assert "is out of the war" in war.told(war.etruscan, "seats")[-1]
    assert "is out of the war" not in war.told(war.roman, "seats")[-1]
