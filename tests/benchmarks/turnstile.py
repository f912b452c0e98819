"""Whether an embedded site's requests should take turns: the same pages, with and without."""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from django.test import Client, RequestFactory

from campaign.site.processes import WEB_THREADS
from campaign.site.turnstile import Turnstile
from tests.benchmarks import wars

PAGES, ROUNDS = 40, 5


def run(site):
    call_command("migrate", verbosity=0)
    players, client = wars.people(12), Client()
    path = wars.found(wars.twelve_sides(), players).get_absolute_url()
    client.force_login(players[0])
    cookie = client.cookies[settings.SESSION_COOKIE_NAME].OutputString(attrs=[])
    request = RequestFactory().get(path, headers={"Cookie": cookie, "Host": "localhost"})

    def seconds(application):
        def start_response(status, headers):
            assert status == "200 OK"

        started = time.perf_counter()
        with ThreadPoolExecutor(WEB_THREADS) as pool:
            list(
                pool.map(lambda _: application(dict(request.environ), start_response), range(PAGES))
            )
        return time.perf_counter() - started

    together = get_wsgi_application()
    seconds(together)
    ratios = [seconds(together) / seconds(Turnstile(together)) for _ in range(ROUNDS)]
    return {"together_over_in_turn": round(statistics.median(ratios), 2)}
