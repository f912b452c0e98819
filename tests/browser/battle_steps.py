"""A player's taps on the battle logger."""

from playwright.sync_api import expect

from tests.taps.battle import counter


class BattleLogger:
    """Counts its `taps`, and waits for each entry to be drawn."""

    def __init__(self, page):
        self.page = page
        self.board = page.locator("#board")
        self.sheet = page.locator(".sheet:visible")
        self.told = page.locator(".latest .told").first
        self.taps = 0

    def counter(self, name):
        return counter(self.page, name)

    def use_own_dice(self):
        self.page.get_by_label("My own dice").check()

    def select(self, name):
        self._click(self.counter(name))
        expect(self.sheet).to_have_attribute("aria-label", name)

    def follow(self, link):
        self._click(self.page.locator(".live").get_by_role("link", name=link).first)

    def enter(self, button, *dice, within=None):
        """Taps a button, then the dice or hits that it asks for."""
        buttons = (within or self.page.locator(".live")).get_by_role("button", name=button)
        self._enter(buttons.first, dice)

    def aim(self, target, *dice):
        """Taps the target of whatever is selected."""
        self._enter(self.counter(target).and_(self.page.locator(".aimed")), dice)

    def charge(self, unit, target):
        self.select(unit)
        self.aim(target)

    def _enter(self, control, dice):
        expect(self.page.locator("#logger")).to_have_attribute("aria-busy", "false")
        live = self.page.locator(".live")
        sequence = int(live.get_attribute("data-sequence"))
        self._click(control)
        for die in dice:
            self._click(self.page.locator(f"#pad [data-die='{die}']"))
        expect(live).to_have_attribute("data-sequence", str(sequence + 1))

    def _click(self, control):
        self.taps += 1
        control.click()
