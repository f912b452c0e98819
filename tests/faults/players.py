"""Players who use the API as fast as it lets them, and keep a note of all that it acknowledged."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field

import requests

from campaign.accounts.tokens import issue_token
from campaign.scenarios.files import shipped
from tests.campaign.clubs import Club


@dataclass
class Acknowledged:
    orders: list = field(default_factory=list)  # (slug, side, turn, receipt)
    results: list = field(default_factory=list)  # (game, winner, ending)


class Caller:
    def __init__(self, site, token):
        self.api = f"{site.url}/api/v1/"
        self.session = requests.Session()
        self.session.headers["Authorization"] = f"Token {token}"

    def send(self, method, path, body=None):
        return self.session.request(method, self.api + path, json=body, timeout=60)

    def __call__(self, method, path, body=None):
        reply = self.send(method, path, body)
        reply.raise_for_status()
        return reply.json()


class Players:
    """Both sides of several campaigns, playing on through whatever is done to the site."""

    def __init__(self, site, campaigns):
        clubs = [Club.found(shipped("gaul-52")) for _ in range(campaigns)]
        self.tokens = [issue_token(user) for user in clubs[0].players[:2]]
        self.sides = [side.key for side in clubs[0].campaign.sides.all()]
        self.site, self.waiting = site, [club.campaign.slug for club in clubs]
        self.acknowledged, self.leaving = Acknowledged(), threading.Event()
        self.threads = [threading.Thread(target=self._play, daemon=True) for _ in range(2)]

    def __enter__(self):
        for thread in self.threads:
            thread.start()
        return self

    def __exit__(self, *error):
        self.leaving.set()
        for thread in self.threads:
            thread.join()

    def _play(self):
        callers = [Caller(self.site, token) for token in self.tokens]
        while not self.leaving.is_set():
            slug = self.waiting.pop(0)
            with suppress(requests.RequestException):  # not acknowledged, so nothing is owed
                self._take_a_phase(slug, callers)
            self.waiting.append(slug)
            time.sleep(0.1)

    def _take_a_phase(self, slug, callers):
        campaign = f"campaigns/{slug}/"
        phase = callers[0]("GET", campaign)["phase"]
        if phase == "orders":
            for side, call in zip(self.sides, callers, strict=True):
                if not call("GET", campaign + "orders/")["ready"]:
                    orders = call("GET", campaign + "orders/suggested/") | {"ready": True}
                    saved = call("PUT", campaign + "orders/", orders)
                    self.acknowledged.orders.append((slug, side, saved["turn"], saved["receipt"]))
        elif phase == "engagements":
            for fight in callers[0]("GET", campaign + "engagements/"):
                if fight["status"] != "settled":
                    self._settle(fight, callers)

    def _settle(self, fight, callers):
        battle = fight["kind"] == "battle"
        winner, ending = ("attacker", "beaten") if battle else (None, "undecided")
        figures = {"result": {"winner": winner, "ending": ending}}
        for call in callers:  # the same figures from both sides are an agreed result
            game = call("POST", f"games/{fight['game']}/report/", figures)
        if game["status"] == "settled":
            self.acknowledged.results.append((fight["game"], winner or "", ending))
