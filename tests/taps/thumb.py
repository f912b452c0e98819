"""A player at a phone, who taps where things are drawn and counts the taps and the scrolling."""

from collections.abc import Callable
from dataclasses import dataclass

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SLOW_LINK_MS = 700
BETWEEN_TAPS_MS = 500

# Any scrolling counts, whether the player or the page does it, and in a panel too.
_WATCH_SCROLLING = """() => {
  const last = new Map();
  window.scrolled = 0;
  addEventListener("scroll", ({ target }) => {
    const top = target.scrollTop ?? scrollY;
    window.scrolled += Math.abs(top - (last.get(target) ?? 0));
    last.set(target, top);
  }, true);
}"""
_REACH = """(element) => {
  const middle = () => {
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const isInReach = element.contains(document.elementFromPoint(...middle()));
  if (!isInReach) element.scrollIntoView({ block: "center" });
  return middle();
}"""


@dataclass(frozen=True)
class Script:
    set_out: Callable  # given the host, it returns the game as it stands before the first tap
    play: Callable  # given a Thumb
    check: Callable  # given the game, it asserts what the position must be


class Thumb:
    def __init__(self, page, pause_ms=0, *, is_patient=False):
        self.page, self.pause_ms, self.taps, self.last = page, pause_ms, 0, None
        self.is_patient = is_patient
        page.get_by_label("My own dice").check()
        page.evaluate(_WATCH_SCROLLING)

    def tap(self, target):
        """A locator, or a selector, of which the first one that shows is tapped."""
        self._touch(self.page.locator(target) if isinstance(target, str) else target)
        self.taps += 1

    def press(self, name):
        self.tap(self.page.get_by_role("button", name=name))

    def dice(self, *values):
        """Dice or hits, which are not counted."""
        for value in values:
            self._touch(self.page.locator(f"#pad [data-die='{value}']"), is_die=True)

    def _touch(self, locator, *, is_die=False):
        """It waits until it can see the thing, as a person would, but not for the server.

        A patient one does, since on a busy machine a reply can be drawn between aim and tap.
        """
        if self.is_patient and not is_die:
            self.wait_until_all_is_sent()
        target = locator.filter(visible=True).first
        expect(target).to_be_enabled()
        self.page.wait_for_timeout(self.pause_ms)
        x, y = target.evaluate(_REACH)
        if self.last and abs(x - self.last[0]) + abs(y - self.last[1]) < 100:  # no double taps
            self.page.wait_for_timeout(max(BETWEEN_TAPS_MS - self.pause_ms, 0))
            x, y = target.evaluate(_REACH)
        self.page.touchscreen.tap(x, y)
        self.last = x, y

    def wait_until_all_is_sent(self):
        expect(self.page.locator("#logger")).to_have_attribute("aria-busy", "false")

    @property
    def screens_scrolled(self):
        return self.page.evaluate("scrolled / innerHeight")


def slow_down(page):
    link = page.context.new_cdp_session(page)
    link.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    link.send("Network.emulateNetworkConditions", {"latency": SLOW_LINK_MS, **unlimited})
