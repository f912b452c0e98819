import time

import pytest
from playwright.sync_api import expect

WATCH = "window.firstDrawn = new Promise(requestAnimationFrame).then(() => performance.now())"


def test_a_member_signs_in_on_a_phone(visit, inspect, person):
    caesar = person("caesar")
    caesar.set_password("veni vidi vici")
    caesar.save()
    page = visit("/accounts/login/")
    inspect(page, "sign-in")

    page.locator("[name=login]").fill("Caesar")
    page.get_by_label("Password").fill("veni vidi vici")
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Menu").click()

    expect(page.get_by_role("navigation", name="Site")).to_contain_text("caesar")


@pytest.mark.parametrize(
    ("path", "script"),
    [
        ("/games/", "site/site.js"),
        ("/games/calculators/field/combat/", "htmx-2.min.js"),
        ("/games/battle/", "setup/draft.js"),
    ],
)
def test_on_a_slow_link_a_page_is_not_shown_before_its_controls_work(visit, path, script):
    def delay(route):
        time.sleep(0.5)
        route.continue_()

    page = visit("/healthz")
    page.route(f"**/{script}", delay)
    page.add_init_script(WATCH)
    page.goto(path)
    files = page.evaluate("performance.getEntriesByType('resource').map((it) => it.toJSON())")
    (arrived,) = (it["responseEnd"] for it in files if it["name"].endswith(script))
    assert arrived < page.evaluate("firstDrawn")
