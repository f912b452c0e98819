import re

import pytest
from playwright.sync_api import expect

from tests.browser.battle_steps import BattleLogger

ROMANS = """Army: Rome
C-in-C Reg Cv(O) "Caesar"
10 Reg Bd(S) "Tenth" [legionary]
4 Reg Ps(O) "Slingers"
"""
GAULS = """Army: Gaul
C-in-C Irr Cv(O) "Boduognatus"
6 Irr Wb(O) "Nervii"
4 Irr Wb(O) "Atrebates"
2 Irr LH(O) "Scouts"
"""


def start_battle(visit):
    page = visit("/games/battle/")
    for army, text in (("attacker", ROMANS), ("defender", GAULS)):
        page.locator(f"#id_{army}").select_option("paste")
        page.locator(f"#id_{army}_text").fill(text)
    page.get_by_role("button", name="Take the field").click()
    return BattleLogger(page)


def test_a_battle_of_two_pasted_lists_is_deployed_and_fought_with_leaders_and_reliefs(
    visit, inspect
):
    table = start_battle(visit)
    page, board = table.page, table.board
    table.use_own_dice()
    table.select("Atrebates")
    table.enter("Further right")
    expect(table.told).to_contain_text("Atrebates, Nervii")
    inspect(page, "battle-deployment")

    table.enter("Roll for initiative", 5, 2)
    board.get_by_role("link", name="Move Caesar").click()
    table.enter("Join Tenth")
    table.enter("Inspire")
    inspect(page, "battle-command")

    table.enter("Next: Manoeuvre")
    table.enter("+1 DP from moving for Nervii")
    table.select("Slingers")
    page.get_by_label("Nearest enemy").select_option(label="Nervii")
    expect(table.panel).to_contain_text("Shoot at Nervii")
    inspect(page, "battle-shooting")
    table.enter("Shoot at Nervii", 1)
    expect(table.card("Nervii").get_by_role("img", name="2 DPs")).to_be_visible()

    table.enter("Next: Charge")
    table.select("Tenth")
    inspect(page, "battle-charge")
    table.enter("Nervii", within=table.panel)
    table.enter("Charge back", within=table.card("Nervii"))

    table.enter("Next: Combat")
    # 4 bases, grade A +2, inspired +1, two rear lines +2, formed HI +1 and charging +1.
    expect(board.locator(".fighter.attacker")).to_contain_text("11 dice")
    # 6 bases, first charge +2, two DPs -2.
    expect(board.locator(".fighter.defender")).to_contain_text("6 dice")
    inspect(page, "battle-combat")
    table.enter("Fight", 2, 2, 4)
    expect(board).to_contain_text("Set-back: fall back")
    table.enter("Relieve ranks")
    table.enter("V: go on to After-combat")
    inspect(page, "battle-after-combat")
    table.enter("end the turn")

    table.enter("Rome first")
    table.enter("IV: go on to Combat")
    table.enter("Fight", 5, 0, 3)
    table.enter("end the turn")
    expect(board).to_contain_text("Nervii routed. Which friends are within 4″?")
    inspect(page, "battle-morale")
    table.enter("These are within 4″")
    expect(table.told).to_contain_text("Atrebates took 2 DPs")
    table.enter("Caught by Tenth", 2)
    table.enter("End the turn")
    expect(table.told).to_contain_text("Gaul broke")
    inspect(page, "battle-ended")


def test_a_continuing_combat_takes_three_taps_with_the_tables_own_dice(visit):
    table = start_battle(visit)
    table.use_own_dice()
    table.enter("Rome first")
    table.enter("III: go on to Charge")
    table.charge("Tenth", "Nervii")
    table.enter("Next: Combat")
    table.enter("Fight", 1, 1)
    table.enter("end the turn")
    table.enter("Gaul first")
    table.enter("IV: go on to Combat")
    table.taps = 0
    table.enter("Fight", 2, 2)
    assert table.taps == 3
    expect(table.told).to_contain_text("Tenth: Level")


def test_pharsalus_is_one_tap_away_and_can_be_moved_in_full(visit, inspect):
    page = visit("/games/battle/")
    inspect(page, "battle-start")
    page.get_by_role("button", name="Fight Pharsalus").click()
    table = BattleLogger(page)
    table.use_own_dice()
    table.enter("Caesar first")
    page.get_by_text("Control tests").click()
    page.get_by_label("New cohorts").check()
    page.get_by_label("Centre legions").check()
    table.enter("Test these of Caesar", 3, 2)
    expect(table.card("New cohorts")).to_contain_text("halted")
    page.get_by_text("Movement, conceding and draws").click()
    table.enter("Log every move")
    table.enter("Next: Manoeuvre")
    page.get_by_role("link", name="Move with Caesar").click()
    table.panel.get_by_label("Tenth Legion").uncheck()
    inspect(page, "battle-movement")
    table.enter("AvD + D6", 3, 6)
    expect(table.told).to_contain_text("Moving 9″ (3 + 6): Gallic and German horse, Fourth line.")
    table.select("Eighth and Ninth")
    table.panel.get_by_text("Manoeuvre or change formation").click()
    table.panel.get_by_label("Within 8″").check()
    table.enter("Legion in 2")
    expect(
        table.card("Eighth and Ninth").get_by_role("img", name="1 DP, shaken at 6")
    ).to_be_visible()


def test_a_support_is_one_tap_beside_the_odds_and_shares_the_result(visit, inspect):
    table = start_battle(visit)
    table.use_own_dice()
    table.enter("Gaul first")
    table.enter("III: go on to Charge")
    table.charge("Nervii", "Tenth")
    table.enter("Next: Combat")
    table.page.get_by_role("link", name="Bases, support, ground of Nervii").click()
    table.enter("Atrebates")
    table.enter("4", within=table.board.locator(".measures"))
    # 4 bases, first charge +2, supported +1.
    expect(table.board.locator(".fighter.defender")).to_contain_text("7 dice")
    inspect(table.page, "battle-support")
    table.enter("Fight", 1, 2)
    expect(table.card("Atrebates").get_by_role("img", name="2 DPs")).to_be_visible()


def test_a_card_far_down_a_long_line_stays_under_the_thumb(visit):
    page = visit("/games/battle/")
    page.get_by_role("button", name="Take the field").click()
    table = BattleLogger(page)
    table.enter("Gauls first")
    table.enter("III: go on to Charge")
    table.select("Twelfth Legion")
    card = table.card("Twelfth Legion")
    card.evaluate("card => card.scrollIntoView({behavior: 'instant'})")
    before = card.bounding_box()["y"]
    table.panel.locator("[name='targets[]']").first.dispatch_event("click")
    expect(card).to_contain_text("Fighting")
    assert card.bounding_box()["y"] == pytest.approx(before, abs=2)
    expect(page.get_by_role("list", name="Phases")).to_be_in_viewport()


def test_the_combat_calculator_and_the_reference_sheet_need_no_account(visit, inspect):
    page = visit("/games/calculators/field/combat/")
    expect(page.locator("#answer")).to_contain_text("You roll 8 dice")
    page.get_by_label("DPs").first.fill("3")
    expect(page.locator("#answer")).to_contain_text("You roll 6 dice")
    expect(page.locator("#answer").get_by_text("Defeat")).to_be_in_viewport()
    inspect(page, "battle-calculator")
    page.goto("/games/reference/")
    expect(page.get_by_role("row", name="Set-back")).to_contain_text("−1 to −3")
    inspect(page, "battle-reference")
    printed_pages = re.findall(rb"/Type /Page\b", page.pdf(format="A4"))
    assert len(printed_pages) == 2
