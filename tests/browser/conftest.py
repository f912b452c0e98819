import os
import threading
import time
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect

from tests.browser.chromium import find_chromium

PHONE = {"width": 390, "height": 844}
DESKTOP = {"width": 1280, "height": 800}
PATIENCE_MS = 60_000  # spent only by a test that fails, or on a very busy machine

# Playwright types sooner than any person could: even in a page that has not been drawn yet.
# It does wait for a control to be enabled.
AWAIT_SCRIPTS = """new MutationObserver((_, observer) => {
  if (!document.documentElement) return;
  observer.disconnect();
  document.documentElement.ariaDisabled = "true";
}).observe(document, { childList: true });
addEventListener("DOMContentLoaded", () => (document.documentElement.ariaDisabled = null));"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = find_chromium()
    if not chromium:
        pytest.skip("Chromium is not on PATH")
    return {**browser_type_launch_args, "executable_path": chromium}


@pytest.fixture
def _requests_answered(transactional_db):
    """A request that outlives its page would deadlock with the emptying of the tables."""
    busy = set()

    def started(**_):
        busy.add(threading.get_ident())

    def finished(**_):
        busy.discard(threading.get_ident())

    request_started.connect(started)
    request_finished.connect(finished)
    yield
    for _ in range(50):
        time.sleep(0.1)
        if not busy:
            break
    request_started.disconnect(started)
    request_finished.disconnect(finished)


@pytest.fixture
def visit(browser, live_server, client_for, _requests_answered):
    """visit(path, user) opens a page on a phone of its own. A script error fails the test."""
    contexts, faults = [], []

    def note_policy_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def visit(path="/", user=None, viewport=PHONE, **options):
        options.setdefault("service_workers", "block")  # or a test could not slow or cut a request
        context = browser.new_context(base_url=live_server.url, viewport=viewport, **options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(AWAIT_SCRIPTS)
        if user:
            name = settings.SESSION_COOKIE_NAME
            value = client_for(user).cookies[name].value
            context.add_cookies([{"name": name, "value": value, "url": live_server.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_policy_breach)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def inspect():
    """inspect(page, name) checks the page with axe and for sideways scrolling.

    With PRAETORIUM_SCREENSHOTS set to a folder, it does so in both themes, and saves each there
    at both widths.
    """

    def inspect(page, name):
        if not (folder := os.environ.get("PRAETORIUM_SCREENSHOTS")):
            _check(page, name)
            return
        is_dark = page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
        for theme in ("light", "dark") if is_dark else ("dark", "light"):  # ending as it began
            page.emulate_media(color_scheme=theme)
            _photograph(page, Path(folder), f"{name}-{theme}")
            _check(page, f"{name}, {theme}")

    return inspect


def _check(page, name):
    results = Axe().run(page, options={"preload": False, "resultTypes": ["violations"]})
    assert results.violations_count == 0, f"{name}: {results.generate_report()}"
    overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
    assert overflow <= 0, f"{name} scrolls sideways by {overflow} px"


def _photograph(page, folder, name):
    original = page.viewport_size
    for viewport in (DESKTOP, PHONE):
        page.set_viewport_size(viewport)
        page.wait_for_timeout(400)
        path = folder / f"{name}-{viewport['width']}.png"
        # Hiding the caret leaves style attributes, which htmx would copy against the policy.
        page.screenshot(path=path, full_page=True, caret="initial")
    page.set_viewport_size(original)
