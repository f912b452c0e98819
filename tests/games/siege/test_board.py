"""What the logger's screen says and offers, by clause."""

import json
import random
import re
from dataclasses import replace
from html.parser import HTMLParser
from itertools import islice

import pytest
from django.http import QueryDict

from games import codec
from games.drawing import draw
from games.kinds import Table as Screen
from games.siege.board.controls import CAMP
from games.siege.kind import KIND
from rules.dice import SeededDice
from rules.game import enforce
from rules.reasons import Refusal
from rules.siege import actions
from rules.siege.factors import Approach
from rules.siege.fortress import Ditch
from rules.siege.game import SIEGE
from rules.siege.likely import ROLLS
from rules.siege.state import Step, Zone
from tests.games.club import NAMES
from tests.rules.siege.armies import CINC, LEGIONARY, Table, any_siege, ring, unit


class Shown(HTMLParser):
    """The words that a page shows, and the actions on its buttons that no rule objects to."""

    def __init__(self, text, is_thrown):
        super().__init__()
        self.words, self.actions, self.open = [], [], [(False, {})]
        self.unseen = set() if is_thrown else {"after-throw"}
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        it, (hidden, around) = dict(attributes), self.open[-1]
        classes = set(it.get("class", "").split())
        hidden = hidden or "hidden" in it or bool(classes & self.unseen)
        if "detail" in classes:
            self.unseen.add("section")
        action = around | json.loads(it.get("data-action", "{}"))
        if tag != "input":
            self.open.append((hidden, action))
        if tag == "button" and not (hidden or "disabled" in it or "barred" in classes):
            own = action | ({it["name"]: it["value"]} if "name" in it else {})
            sent = [each["action"] for each in json.loads(it.get("data-steps", "[]"))] or [own]
            self.actions += [codec.parse(KIND.action, each, strict=False) for each in sent if each]

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, text):
        self.words += [] if self.open[-1][0] else text.split()


def context(state, query="", can_act=True, log=()):
    screen = Screen(
        setup=state.setup,
        state=state,
        names=NAMES,
        picked=QueryDict(query),
        can_act=can_act,
        recent=lambda: log,
    )
    return {"table": screen, **KIND.board(screen)}


def page(state, query="", can_act=True, log=()):
    drawn = context(state, query, can_act, log)
    templates = [KIND.board_template, *[KIND.next_template] * can_act]
    return "".join(draw(each, **drawn) for each in templates)


def shown(state, query="", **options):
    is_thrown = state.step not in (Step.DEPLOYMENT, Step.PIPS)
    return Shown(page(state, query, **options), is_thrown)


def words(state, query="", **options):
    return " ".join(shown(state, query, **options).words)


def offered(state, query="", **options):
    return shown(state, query, **options).actions


def factors(roll):
    return [sum(each.value for each in side.modifiers) for side in roll.sides]


def ram_down(table, site):
    for _ in range(3):
        table.do(actions.Bombard(engine="ram#1", site=site), 6, 1, override=True)


def test_s5_a_roman_command_is_offered_two_frontages_of_line_for_each_pip():
    table = Table(attackers=(unit("legion", 12, "Bd", traits=LEGIONARY),))
    table.do(actions.Move(elements=("legion#1",), zone=Zone.LINES, site=7))
    assert actions.BuildLines(sites=(7, 8, 1, 2)) in offered(table.throw(2).state, "site=7")


def test_s6_s7_a_ditch_is_offered_for_filling_and_bars_the_ramp():
    state = Table(fortress=ring("Gwww", ditch=Ditch.MOAT)).throw().state
    assert actions.FillDitch(site=2) in offered(state, "site=2")
    assert actions.BuildRamp(site=2) not in offered(state, "site=2")
    assert "must be filled first" in words(state, "site=2")


def test_s8_a_collapse_offers_the_temporary_wall_and_nothing_else_but_the_endings():
    table = Table().throw()
    ram_down(table, 3)
    kinds = {action.kind for action in offered(table.state)}
    assert kinds == {"build-temporary-wall", "leave-breach", "surrender", "give-up", "call-off"}
    assert "Wall 3 has collapsed" in words(table.state)


def test_s10_a_wall_that_cannot_be_hurt_is_said_to_be_before_the_game_and_the_roll():
    assert "Artillery cannot hurt" in words(Table().state)
    assert "This cannot be hurt" in words(Table().throw().state, "do=bombard&site=3")
    assert "cannot be hurt" not in words(Table().throw().state, "do=bombard&site=3&engine=ram%231")


def test_s14_the_plan_supplies_overlaps_and_towers_and_the_table_can_correct_them():
    state = Table().throw().state
    assert factors(context(state, "do=assault&site=4")["roll"]) == [5 - 1 - 2, 3 + 2 + 1]
    corrected = "do=assault&site=4&adjusted=yes&overlaps=1&upslope=on&stoned=on&striker_other=2"
    roll = context(state, corrected)["roll"]
    assert factors(roll) == [5 - 1 - 1 + 2, 3 + 1]
    assert Table().throw().do(roll.button.deeds[0].offer.action, 1, 1).throw.factors == (5, 4)


def test_s15_the_odds_are_exact_and_the_stakes_are_told():
    text = words(Table().throw().state, "do=assault&site=3&adjusted=yes")
    assert re.findall(r"(\d+)/36", text) == ["0", "10", "5", "19", "2"]
    assert "it flees to the lines" in text


def test_s12_a_finished_ramp_is_the_way_in_unless_another_is_picked():
    table = Table().throw()
    for _ in range(3):
        table.do(actions.BuildRamp(site=3), override=True)
    by_ramp = actions.Assault(attacker="blades", site=3, approach=Approach.RAMP)
    assert by_ramp in offered(table.state, "site=3")
    by_ladder = "do=assault&site=3&approach=blades%231+ladder"
    assert replace(by_ramp, approach=Approach.LADDER) in offered(table.state, by_ladder)
    by_tower = replace(by_ramp, attacker="tower", approach=Approach.WAR_WAGON)
    assert by_tower in offered(table.state, f"{by_ladder}&attacker=tower%231")


@pytest.mark.parametrize("thrown", [False, True])
def test_s16_a_gate_offers_a_sally_in_the_attackers_go_before_the_throw_or_after(thrown):
    table = Table().throw().next_go()
    table.do(actions.EndGo())
    state = table.throw().state if thrown else table.state
    assert "sally" in {action.kind for action in offered(state, "do=sally&site=7")}
    assert "sally" not in {action.kind for action in offered(state, "do=sally&site=3")}


def test_s20_the_losses_still_bearable_count_down_and_a_ruling_at_the_table_counts_too():
    table = Table().throw()
    assert "can bear 4 more losses" in words(table.state)
    lost = actions.Move(elements=tuple(f"blades#{n}" for n in (1, 2, 3)), zone=Zone.DEAD, pips=0)
    with pytest.raises(Refusal, match="only by a roll"):
        table.do(lost)
    table.do(lost, override=True)
    assert "can bear 1 more loss " in words(table.state)
    assert table.log[-1] == "3 × Blades taken off the table as lost."


def test_s18_the_die_of_each_command_says_how_many_to_pick():
    table = Table()
    table.do(actions.Surrender(), 4)
    assert "Chief: pick 4" in words(table.state)


def test_a_units_name_stays_text():
    nasty = unit("<script>x", 3, "Bd")
    state = Table(attackers=(unit("consul", 1, "Cv", role=CINC), nasty)).throw().state
    assert "<script" not in page(state, "do=assault&site=3").lower()


def test_a_spectator_is_offered_nothing():
    assert "data-action" not in page(Table().throw().state, "site=3", can_act=False)


@pytest.mark.parametrize("seed", range(8))
def test_any_position_can_be_drawn_and_what_it_offers_can_be_done(seed):
    chance, dice = random.Random(seed), SeededDice(str(seed))
    opening = SIEGE.start(any_siege(chance))
    states = [opening, *(state for _, _, state in islice(SIEGE.steps(opening, dice), 300))]
    for state in [opening, *chance.choices(states, k=8), *states[-2:]]:
        site = chance.choice([CAMP, *range(len(state.fortress.sections) + 2)])
        kind = chance.choice(["", "", "", "", "move", "sally", *ROLLS])
        query = f"site={site}&do={kind}&attacker=nobody&size=99&overlaps=x"
        if state.result:
            assert "After" in words(state, query, can_act=False)
            continue
        buttons = offered(state, query)
        assert buttons or state.step is Step.HONOURS
        for action in buttons:
            assert SIEGE.decide(state, action, dice, enforce)


def test_s9_a_ram_that_has_battered_in_this_go_is_not_the_likeliest_attacker():
    table = Table().throw()
    table.do(actions.Bombard(engine="ram#1", site=3), 1, 6)
    assaults = [each for each in offered(table.state, "site=3") if each.kind == "assault"]
    assert [each.attacker for each in assaults] == ["blades"]


def test_like_engines_bombard_together_and_the_last_bound_is_offered_again():
    volley = [actions.Bombard(engine="onagers", site=3)] * 2
    assert [each for each in offered(Table().throw().state, "site=3") if each in volley] == volley
    table, ramp = Table().throw(), actions.BuildRamp(site=2)
    table.do(ramp)
    log = [ramp, *volley, actions.EndGo(), actions.EndGo(), actions.ThrowPips()]
    again = offered(table.next_bound().state, log=log)
    assert [each for each in again if each in (ramp, *volley)] == [ramp, *volley] * 2


def test_what_follows_the_pips_is_drawn_before_they_are_thrown_but_not_shown():
    assert "build-ramp" in page(Table().state)
    assert "build-ramp" not in {each.kind for each in offered(Table().state, "site=3")}


def test_troops_in_camp_and_field_can_fight_and_be_moved():
    table = Table(field_army=("horse",), defenders=(unit("gauls", 9, "Wb"), unit("horse", 2, "Cv")))
    fights = [each for each in offered(table.throw().state, "site=camp") if each.kind == "fight"]
    assert fights == [actions.Fight(striker="blades#1", target="horse#1")]
    home = actions.Move(elements=("onagers#1",), zone=Zone.CAMP)
    assert home in offered(table.state, "site=camp&do=move&group=onagers%231")


def test_a_section_its_troops_the_pips_and_a_loss_are_each_corrected_from_one_selection():
    table = Table().throw()
    table.do(actions.Correct(elements=("blades#2",), zone=Zone.DEAD))
    holder = table.state.holder(3).key
    for query, correction in [
        ("site=3", actions.Correct(site=3, damage=4)),
        ("site=3", actions.Correct(site=3, collapsed=True)),
        ("site=3", actions.Correct(site=3, elements=(holder,), zone=Zone.DEAD)),
        ("command=1", actions.Correct(command=1, pips=2)),
        ("show=armies", actions.Correct(elements=("blades#2",), zone=Zone.CAMP)),
    ]:
        assert correction in offered(table.state, query)


def test_s16_a_sally_against_an_engine_is_told_that_a_recoil_burns_it():
    table = Table().throw().next_go()
    table.do(actions.Sally(elements=("gauls#12",), gate=1))
    text = words(table.state, f"do=fight&site={table.state.weak_point}&target=onagers%231")
    assert "Besieger recoils" in text
    assert "it is burnt" in text


def test_s21_gaps_are_counted_and_drawn_only_where_flight_is_allowed():
    assert "6 gaps" in words(Table(flight_through_gaps=True).throw().state)
    assert "gap" not in page(Table(flight_through_gaps=False).throw().state, "site=2")
