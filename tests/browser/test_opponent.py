"""A player alone, with the computer in command of the other side."""

from playwright.sync_api import expect

from tests.browser.battle_steps import BattleLogger
from tests.games.club import new_game


def test_the_computer_is_chosen_overruled_and_obeyed_with_the_tables_dice(visit, inspect):
    table = BattleLogger(visit(new_game("field").seats.get().link))
    page, orders = table.page, table.page.locator(".orders")
    page.get_by_text("Playing alone?").click()
    page.get_by_role("button", name="It commands Gaul").click()
    expect(page.locator(".alone")).to_have_count(0)
    table.use_own_dice()

    table.enter("Roll for initiative", 5, 2)
    expect(orders).to_be_hidden()
    page.get_by_text("Done", exact=True).click()
    inspect(page, "computers-orders")
    table.enter("Can’t: Put")
    expect(table.told).to_contain_text("Computer overruled Put")
    table.enter("Undo")
    table.enter("Carry it out")

    expect(table.told).to_contain_text("joined")
