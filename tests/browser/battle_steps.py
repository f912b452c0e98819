"""A player's taps on the battle logger."""

from playwright.sync_api import expect


class BattleLogger:
    """Counts its `taps`, each of which waits for the page to answer."""

    def __init__(self, page):
        self.page = page
        self.board = page.locator("#board")
        self.panel = page.locator(".panel")
        self.told = page.locator(".latest .told").first
        self.taps = 0

    def card(self, name):
        return self.page.locator(
            ".unit", has=self.page.get_by_role("heading", name=name, exact=True)
        )

    def use_own_dice(self):
        self.page.get_by_label("My own dice").check()

    def select(self, name):
        self._click(self.card(name).get_by_role("link"))
        expect(self.panel).to_have_attribute("aria-label", name)

    def enter(self, button, *dice, within=None):
        """Taps a button, then the dice or hits that it asks for."""
        sequence = int(self.page.locator(".live").get_attribute("data-sequence"))
        self._click((within or self.board).get_by_role("button", name=button).first)
        for number, die in enumerate(dice):
            if number:
                typed = ", ".join(map(str, dice[:number]))
                expect(self.page.locator("#pad")).to_contain_text(f"So far: {typed}")
            self._click(self.page.locator(f"#pad[open] [data-die='{die}']"))
        expect(self.page.locator(".live")).to_have_attribute("data-sequence", str(sequence + 1))

    def charge(self, unit, target):
        self.select(unit)
        self.enter(target, within=self.panel)

    def answer_alarms(self):
        """Nobody is within 4 inches."""
        while self.board.get_by_role("button", name="None is").count():
            self.enter("None is")

    def _click(self, control):
        self.taps += 1
        control.click()
