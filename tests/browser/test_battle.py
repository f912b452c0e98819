import re

import pytest
from playwright.sync_api import expect

from rules.field.forming import form_battle
from rules.results import Party
from tests.browser.battle_steps import BattleLogger
from tests.games.club import new_game
from tests.rules.field.table import roster, warband
from tests.taps.battle import SCRIPTS
from tests.taps.thumb import PHONE, Thumb, slow_down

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
    page.keyboard.press("Tab")
    page.get_by_role("button", name="Take the field anyway").click()  # Rome has twice the points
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
    inspect(page, "battle-command")
    table.follow("★ Caesar")
    table.aim("Tenth")
    table.select("Tenth")
    table.enter("Inspire")

    table.enter("Next: Manoeuvre")
    table.select("Nervii")
    table.enter("+1 DP")
    table.select("Slingers")
    inspect(page, "battle-shooting")
    table.aim("Nervii", 1)
    expect(table.counter("Nervii").get_by_role("img", name="2 DPs")).to_be_visible()

    table.charge("Tenth", "Nervii")
    table.enter("Charge back")

    table.enter("Next: Combat")
    # 4 bases, grade A +2, inspired +1, two rear lines +2, formed HI +1 and charging +1,
    # against 6 bases, first charge +2 and two DPs -2.
    board.get_by_text("Tenth 11 dice").first.click()
    expect(board.get_by_text("Formed HI charging").first).to_be_visible()
    inspect(page, "battle-combat")
    table.enter("Fight: 11 dice v 6", 2, 2, 4)
    expect(table.counter("Nervii")).to_contain_text("fall back")
    inspect(page, "battle-after-combat")
    table.enter("Relieve ranks")
    table.enter("End the turn")

    table.enter("Rome first")
    table.follow("I. Command")
    table.enter("IV Combat")
    page.get_by_role("button", name="Fight").first.dblclick()
    page.locator("#pad [data-die='5']").dblclick()
    expect(page.locator("#pad")).to_contain_text("So far: 5")
    for die in 0, 3:
        page.locator(f"#pad [data-die='{die}']").click()
    table.enter("End the turn")
    expect(board).to_contain_text("Nervii routed. Which friends are within 4″?")
    inspect(page, "battle-morale")
    table.enter("These are near")
    expect(table.told).to_contain_text("Atrebates took 2 DPs")
    table.enter("Caught by Tenth", 2)
    table.enter("End the turn")
    expect(table.told).to_contain_text("Gaul broke")
    inspect(page, "battle-ended")


def test_a_turn_of_ten_units_a_side_is_within_its_taps_and_its_one_screen(visit, person):
    script, host = SCRIPTS["battle_clash"], person("host")
    game = script.set_out(host)
    thumb = Thumb(visit(game.get_absolute_url(), host, **PHONE), is_patient=True)
    script.play(thumb)
    thumb.wait_until_all_is_sent()
    game.refresh_from_db()
    script.check(game)
    assert thumb.taps <= 26
    assert thumb.screens_scrolled <= 1


def test_pharsalus_is_one_tap_away_and_can_be_moved_in_full(visit, inspect):
    page = visit("/games/battle/")
    inspect(page, "battle-start")
    page.get_by_role("button", name="Fight Pharsalus").click()
    table = BattleLogger(page)
    table.use_own_dice()
    table.enter("Caesar first")
    table.follow("Control tests")
    table.aim("Centre legions", 3)
    table.aim("New cohorts", 2)
    expect(table.counter("New cohorts")).to_contain_text("halted")
    table.follow("I. Command")
    table.enter("Log every move")
    table.enter("Next: Manoeuvre")
    table.follow("Move with Caesar")
    expect(table.sheet.get_by_label("Tenth Legion")).to_be_checked()
    table.sheet.get_by_label("Tenth Legion").uncheck()
    inspect(page, "battle-movement")
    table.enter("AvD + D6", 3, 6)
    expect(table.told).to_contain_text("Moving 9″ (3 + 6): Gallic and German horse, Fourth line.")
    table.select("Eighth and Ninth")
    table.follow("More")
    table.sheet.get_by_label("Within 8″").check()
    inspect(page, "battle-more")
    table.enter("Legion in 2")
    pebbles = table.counter("Eighth and Ninth").get_by_role("img", name="1 DP, shaken at 6")
    expect(pebbles).to_be_visible()


def test_a_support_shares_the_result_and_a_wrong_pebble_is_mended_in_two_taps(visit, inspect):
    table = start_battle(visit)
    table.use_own_dice()
    table.enter("Gaul first")
    table.enter("Next: Manoeuvre")
    table.charge("Nervii", "Tenth")
    table.select("Nervii")
    table.aim("Atrebates")
    table.enter("Next: Combat")
    table.select("Nervii")
    table.follow("More")
    table.enter("4", within=table.sheet.get_by_role("group", name="Bases engaged"))
    inspect(table.page, "battle-support")
    table.taps = 0
    # 4 bases, first charge +2, supported +1.
    table.enter("Fight: 7 dice", 1, 2)
    assert table.taps == 3
    expect(table.counter("Atrebates").get_by_role("img", name="2 DPs")).to_be_visible()

    table.select("Atrebates")
    table.enter("1", within=table.sheet.get_by_role("group", name="DPs"))
    expect(table.told).to_contain_text("Atrebates on the table: 1 DP, not 2.")


def test_what_is_ticked_goes_with_a_tap_on_the_target_however_soon_it_follows(visit):
    table = start_battle(visit)
    table.enter("Rome first")
    slow_down(table.page)
    table.select("Slingers")
    table.sheet.get_by_label("In cover").check()
    table.aim("Nervii")
    expect(table.told).to_contain_text("shot at Nervii with 2 dice")
    table.enter("Next: Charge")
    table.select("Tenth")
    table.sheet.get_by_label("Rear").check()
    table.aim("Nervii")
    expect(table.told).to_contain_text("Tenth charged Nervii in the rear")


def test_the_far_end_of_twenty_five_units_a_side_stays_under_the_thumb(visit, person, inspect):
    host = person("host")
    armies = (roster(**{f"{it} {n}": warband() for n in range(1, 26)}) for it in ("Nervii", "Remi"))
    game = new_game("field", form_battle(*armies), creator=host)
    table = BattleLogger(visit(game.get_absolute_url(), host))
    table.enter("Attacker first")
    table.enter("Next: Manoeuvre")
    unit, target = (table.page.locator(f".counter.{party}").last for party in Party)
    unit.click()
    before = unit.bounding_box()["y"]
    target.click()
    expect(unit).to_contain_text("fighting Remi")
    assert unit.bounding_box()["y"] == pytest.approx(before, abs=2)
    expect(table.page.get_by_role("button", name="Next: Combat")).to_be_in_viewport()
    inspect(table.page, "battle-crowded")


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
