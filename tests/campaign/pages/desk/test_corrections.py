from decimal import Decimal

import pytest

from rules.campaign.orders import March
from rules.campaign.state import Phase
from rules.siege.abandonment import Tally
from rules.siege.fortress import PRESETS, SectionKind


def counts(army):
    return [(unit.dbm_class, unit.count) for unit in army.units]


def pasted(name, text):
    return {name: "paste", f"{name}_text": text}


def next_turn(club):
    club.order(club.roman)
    club.pass_deadline()


def test_an_army_is_renamed_moved_cut_down_and_reinforced(desk, club):
    typed = {"name": "Veterans", "place": "antium", "count-legions-2": 20}
    desk.rule(desk.army("legions"), typed=typed | pasted("troops", "3 Reg Ps(O)"))
    army = club.state.armies["legions"]
    assert (army.name, army.place) == ("Veterans", "antium")
    assert counts(army) == [("Reg Cv(O)", 1), ("Reg Bd(O)", 20), ("Reg Ps(O)", 3)]


def test_only_the_side_concerned_learns_of_a_correction_to_its_army(desk, club, log_for):
    rivals_before = club.told(club.etruscan)
    desk.rule(desk.army("legions"), typed={"count-legions-2": 20}, reason="Four <b>fell</b> ill")
    assert "Four &lt;b&gt;fell&lt;/b&gt; ill" in log_for(club.roman)
    assert len(club.told(club.roman, "ruling")) == 1
    assert club.told(club.etruscan) == rivals_before
    for user in (club.etruscan, club.organiser, club.spare):
        assert "No ruling has been made" in log_for(user)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({}, "Nothing here is different"),
        ({"count-legions-1": 0, "count-legions-2": 0}, "needs some troops"),
        ({"count-legions-1": 2}, "less than or equal to 1"),
        ({"count-legions-2": -1}, "greater than or equal to 0"),
        ({"place": "atlantis"}, "Select a valid choice"),
        ({"sheltering": "on"}, "not a friendly fortress"),
        ({"name": "A\0B"}, "Null characters"),
    ],
)
def test_an_impossible_army_is_refused_and_the_reason_is_kept(desk, typed, cause):
    page = desk.refusal(desk.army("legions"), typed=typed, reason="A long explanation")
    assert cause in page
    assert "A long explanation" in page


def test_a_form_filled_in_before_the_turn_resolved_changes_nothing(desk, club):
    then = club.fresh().position
    next_turn(club)
    typed = {"position": then, "count-legions-2": 3}
    assert "has changed since" in desk.refusal(desk.army("legions"), typed=typed)


def test_an_army_with_a_game_to_play_can_be_neither_changed_nor_disbanded(desk, club):
    club.give_battle()
    assert "has a game to play" in desk.refusal(desk.army("host"), typed={"place": "clusium"})
    assert "has a game to play" in desk.refusal(desk.army("host"), "disband")


def test_an_army_is_added(desk, club):
    typed = {"name": "Allies", "side": "rome", "place": "antium"}
    troops = pasted("units", "C-in-C Reg Cv(O)\n5 Reg Ax(O)")
    desk.rule(club.campaign, "add-army", typed | troops)
    [army] = [each for each in club.state.armies.values() if each.name == "Allies"]
    assert (army.side, army.place) == ("rome", "antium")
    assert counts(army) == [("Reg Cv(O)", 1), ("Reg Ax(O)", 5)]


def test_a_second_garrison_is_refused(desk, club):
    typed = {"name": "More", "side": "etruria", "place": "clusium", "garrison": "on"}
    page = desk.refusal(club.campaign, "add-army", typed | pasted("units", "2 Reg Sp(O)"))
    assert "only one garrison" in page


def test_the_orders_of_a_disbanded_army_lapse_and_the_turn_still_resolves(desk, club):
    club.order(club.roman, March(army="legions", path=("veii",)))
    desk.rule(desk.army("legions"), "disband")
    assert "Lapses" in desk.read(desk.url(club.campaign))
    club.pass_deadline()
    assert (club.state.turn, club.state.phase) == (2, Phase.ORDERS)
    assert "legions" not in club.state.armies


def test_disbanding_the_only_besiegers_ends_the_siege(desk, club):
    club.lay_siege()
    desk.rule(desk.army("legions"), "disband")
    assert club.state.sieges == {}


def test_a_change_of_owner_is_public_and_turns_the_garrison_out(desk, club, log_for):
    desk.rule(desk.place("clusium"), typed={"owner": "samnites"})
    assert club.state.holdings["clusium"].owner == "samnites"
    assert not club.state.armies["garrison-clusium"].garrison
    assert "Clusium belongs to Samnites." in log_for(club.roman)


def test_one_form_logs_its_public_and_its_secret_parts_apart(desk, club, log_for):
    desk.rule(desk.place("veii"), typed={"fortress": "walled-town", "stores": 7})
    veii = club.state.holdings["veii"]
    assert (veii.fortress, veii.stores) == (PRESETS["walled-town"], 7)
    assert "stores for 7 turns" in log_for(club.etruscan)
    assert "defences changed" in log_for(club.roman)
    assert "stores for" not in log_for(club.roman)


def test_a_besieged_fortress_is_razed_only_if_the_position_stays_sound(desk, club):
    club.lay_siege()
    desk.rule(desk.place("clusium"), typed={"fortress": "none"})
    assert club.state.holdings["clusium"].fortress is None
    assert club.state.sieges == {}


def test_walls_are_changed_section_by_section_and_the_rest_is_kept(desk, club):
    club.lay_siege()
    before = club.state.holdings["clusium"]
    assert "Nothing here is different" in desk.refusal(desk.place("clusium"), "walls")

    typed = {"2-kind": "tower", "2-damage": 2, "3-state": "breached", "keep": "on"}
    desk.rule(desk.place("clusium"), "walls", typed)

    after = club.state.holdings["clusium"]
    assert (after.fortress.section(2).kind, after.works.at(2).damage) == (SectionKind.TOWER, 2)
    assert after.fortress.keep
    assert after.works.breaches == (3,)
    assert after.fortress.sections[2:] == before.fortress.sections[2:]
    assert after.works.gaps(after.fortress) == before.works.gaps(before.fortress)


def test_a_sieges_tally_is_corrected_and_the_siege_ended(desk, club):
    club.lay_siege()
    siege = club.campaign.sieges.get()
    assert "No more can be lost" in desk.refusal(siege, typed={"strength": 3, "lost": 4})
    desk.rule(siege, typed={"strength": 30, "lost": 4})
    assert club.state.sieges["clusium"].tally == Tally(strength=30, lost=4)
    desk.rule(siege, "end")
    assert club.state.sieges == {}


def test_a_treasury_is_secret_and_prestige_is_public(desk, club, log_for):
    desk.rule(desk.side("rome"), typed={"treasury": "12.5", "prestige": -2}, reason="Late again")
    rome = club.state.sides["rome"]
    assert rome.treasury == Decimal("12.5")
    assert [(each.prestige, each.reason) for each in rome.awards] == [(-2, "Umpire’s ruling")]
    assert "holds 12.5 AP" in log_for(club.roman)
    assert "changes by -2" in log_for(club.etruscan)
    assert "12.5" not in log_for(club.etruscan)


def test_a_treasury_cannot_be_put_in_debt(desk):
    assert "greater than or equal to 0" in desk.refusal(desk.side("rome"), typed={"treasury": -1})


class TestEvents:
    def add(self, desk, **typed):
        typed = {"text": "Gold from Carthage", "side": "rome", "money": 100} | typed
        desk.rule(desk.club.campaign, "add-event", typed, reason="For the story")

    def test_one_is_secret_until_it_happens_and_then_told_to_its_side(self, desk, club, log_for):
        self.add(desk, place="antium", army_name="Punics", **pasted("units", "4 Reg Sp(O)"))
        assert "Carthage" not in log_for(club.roman)
        assert club.told(club.roman, "ruling") == []

        next_turn(club)

        assert club.state.sides["rome"].treasury == 50 + 100
        assert [each.place for each in club.state.armies.values() if each.name == "Punics"] == [
            "antium"
        ]
        assert "For the story" in log_for(club.roman)
        assert "Carthage" not in log_for(club.etruscan)

    def test_a_cancelled_one_never_happens_and_is_never_told(self, desk, club, log_for):
        self.add(desk, public="on")
        desk.rule(club.campaign, "cancel-event", {"event": next(iter(club.state.scheduled))})
        next_turn(club)
        assert club.state.sides["rome"].treasury == 50
        assert "Carthage" not in log_for(club.roman)
        assert "will not come about" in log_for(club.umpire)

    def test_money_needs_a_side_and_troops_a_place(self, desk, club):
        page = desk.refusal(club.campaign, "add-event", {"text": "Gold", "money": 5})
        assert "Say which side" in page
        troops = {"text": "Men", "side": "rome"} | pasted("units", "4 Reg Sp(O)")
        assert "Say where" in desk.refusal(club.campaign, "add-event", troops)
