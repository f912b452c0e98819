import json
import re
from dataclasses import replace

import pytest
from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse

from games import codec
from games.drawing import draw
from games.field import redeploying, reference
from games.field.historical import BATTLES
from games.field.kind import KIND
from games.kinds import Table
from games.lists.services import create_list
from games.lists.shipped import shipped_lists
from games.models import Game
from rules.dice import SeededDice
from rules.field.game import BATTLE
from rules.field.settings import FieldSettings, Response
from rules.game import enforce
from rules.results import Party

START = "/games/battle/"
ARMIES = {"attacker": "shipped:caesar", "defender": "shipped:britons"}


def test_two_lists_and_some_house_rules_make_a_battle(client_for):
    rules = {"break_percent": 40, "front_line_supports": "on", "foot_v_foot-level": "retire"}
    reply = client_for().post(START, ARMIES | rules | {"ground": "defender", "turn_limit": 8})
    game = Game.objects.get()
    assert reply.url.startswith(game.get_absolute_url())
    assert (game.setup.ground, game.setup.turn_limit) == (Party.DEFENDER, 8)
    table = FieldSettings().after_combat
    table = replace(table, foot_v_foot=replace(table.foot_v_foot, level=Response.RETIRE))
    expected = FieldSettings(break_percent=40, front_line_supports=True, after_combat=table)
    assert game.setup.settings == expected


def test_a_saved_list_takes_the_field_for_its_owner_alone(client_for, person):
    saved = create_list(person("crassus"), "My legions", shipped_lists()["pompey"].units)
    armies = ARMIES | {"attacker": f"saved:{saved.pk}"}
    assert client_for(person("surena")).post(START, armies).status_code == 400
    client_for(person("crassus")).post(START, armies)
    assert Game.objects.get().names[Party.ATTACKER] == "My legions"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("2 Reg Art(O)", "no troops who fight"),
        ("250 Irr Hd(O)\n250 Irr Hd(O)", "400 bases at most"),
    ],
)
def test_an_army_that_cannot_take_the_field_comes_back_as_typed(client_for, text, reason):
    reply = client_for().post(START, ARMIES | {"attacker": "paste", "attacker_text": text})
    assert reply.status_code == 400
    assert reason in reply.text
    assert text in reply.text
    assert not Game.objects.exists()


def test_an_unknown_historical_battle_is_not_found(client_for):
    assert client_for().post(f"{START}cannae/").status_code == 404


def board(battle, picked=""):
    names = {party: battle.name(party) for party in Party}
    table = Table(
        setup=battle.setup, state=battle, names=names, picked=QueryDict(picked), can_act=True
    )
    drawn = {"table": table, **KIND.board(table)}
    return "".join(draw(it, **drawn) for it in (KIND.board_template, KIND.next_template))


@pytest.mark.parametrize("key", BATTLES)
def test_the_board_is_drawn_throughout_a_battle_and_its_buttons_carry_real_actions(key):
    steps = list(BATTLE.steps(BATTLE.start(BATTLES[key].setup), SeededDice(key)))
    kinds = set()
    for number, (_, _, battle) in enumerate(steps[::7]):
        unit = sorted(battle.units)[number % len(battle.units)]
        page = board(battle, f"unit={unit}&more=1&cover=x&bases=x&leader=a-leader-1")
        for text in re.findall(r"""<button type="button"[^>]* data-action='([^']+)'""", page):
            kinds.add(codec.parse(KIND.action, json.loads(text), strict=False).kind)
    assert {"initiative", "move-leader", "fight", "end-turn", "concede"} <= kinds


def test_every_change_offered_in_deployment_is_legal_and_keeps_every_base():
    battle = BATTLE.start(BATTLES["watling-street"].setup)
    offered = set()
    for unit in battle.units.values():
        for _, choices in redeploying.choices(battle, unit):
            for choice in choices:
                events = BATTLE.decide(battle, choice.action, SeededDice(""), enforce)
                after = BATTLE.fold(battle, events).units.values()
                assert sum(each.bases for each in after) == 58 + 26
                offered.add(choice.label)
    assert {
        "Split in two",
        "A base from Fourteenth Legion",
        "Wedge",
        "Take in Left ala",
        "Legate",
    } <= offered


def test_a_units_name_stays_text():
    setup = BATTLES["pharsalus"].setup
    first, *rest = setup.attacker.units
    army = replace(setup.attacker, units=(replace(first, name='<b onclick="x">'), *rest))
    page = board(BATTLE.start(replace(setup, attacker=army)), f"unit={first.key}")
    assert "<b onclick" not in page
    assert "&lt;b onclick" in page


def test_the_reference_sheet_follows_the_settings():
    table = FieldSettings().after_combat
    table = replace(table, any_other=replace(table.any_other, level=Response.FALL_BACK))
    sheet = reference.sheet(FieldSettings(break_percent=35, after_combat=table))
    margins = [row["margin"] for row in sheet["results"]]
    assert margins == ["+4 or more", "+1 to +3", "0", "−1 to −3", "−4 or worse"]
    assert sheet["results"][2]["moves"] == ["halt", "retire", "halt", "fall back"]
    assert "35% of its non-light bases" in render_to_string(KIND.reference.template, sheet)


def test_a_battles_log_is_worded_from_its_events_whenever_it_is_shown(client_for, api_for, person):
    host = person("host")
    client = client_for(host)
    client.post(START, ARMIES)
    game = Game.objects.get()
    step = {"action": {"kind": "initiative", "first": "defender"}, "key": "one", "sequence": 0}
    page = game.get_absolute_url()
    api_for(host).post(f"/api/v1/games/{game.pk}/actions/", step, format="json")
    assert game.entries.update(sentences=["Stale words."]) == 1
    for address in (page, reverse("games:story", args=[game.pk]) + "?all"):
        text = client.get(address).text
        assert "went first. (F5)" in text
        assert "Stale words." not in text
