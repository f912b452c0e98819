"""The taps that a bound or a turn takes on a phone, with the table's own dice."""

import os
from collections import Counter
from contextlib import suppress

from django.conf import settings
from django.test import Client
from playwright.sync_api import expect, sync_playwright

from campaign.accounts.models import User
from tests.browser.chromium import find_chromium
from tests.taps import battle, siege
from tests.taps.thumb import BETWEEN_TAPS_MS, PHONE, Thumb, slow_down


def run(site):
    site.serve()
    expect.set_options(timeout=30_000)
    # Playwright leaves an event loop running in this thread, which Django would object to.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        figures, lost = {}, 0
        for name, script in (siege.SCRIPTS | battle.SCRIPTS).items():
            game, thumb = _sit_down(site, browser, script)
            _play(script, game, thumb)
            figures[name] = thumb.taps
            if name in battle.SCRIPTS:
                figures["screens_scrolled"] = round(thumb.screens_scrolled, 2)
            thumb.page.close()
            lost += _lost_on_a_slow_link(site, browser, script, _entered(game))
        return figures | {"lost": lost}


def _sit_down(site, browser, script, pause_ms=0):
    host, _ = User.objects.get_or_create(username="host")
    client, name = Client(), settings.SESSION_COOKIE_NAME
    client.force_login(host)
    game, phone = script.set_out(host), browser.new_context(base_url=site.url, **PHONE)
    phone.add_cookies([{"name": name, "value": client.cookies[name].value, "url": site.url}])
    page = phone.new_page()
    page.goto(game.get_absolute_url())
    return game, Thumb(page, pause_ms)


def _play(script, game, thumb):
    script.play(thumb)
    thumb.wait_until_all_is_sent()
    game.refresh_from_db()
    script.check(game)


def _lost_on_a_slow_link(site, browser, script, wanted):
    """The entries that the same taps fail to make. A script that goes astray loses all the rest."""
    game, thumb = _sit_down(site, browser, script, BETWEEN_TAPS_MS)
    slow_down(thumb.page)
    with suppress(AssertionError):
        script.play(thumb)
        thumb.wait_until_all_is_sent()
    thumb.page.close()
    if not (missing := wanted - _entered(game)):
        game.refresh_from_db()
        script.check(game)
    return missing.total()


def _entered(game):
    return Counter(game.entries.values_list("action_json", "events_json"))
