"""Twenty people at once on an embedded site, with a forecast running."""

import json
import random
import re
import statistics
import threading
import time
import uuid
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import requests
from django.conf import settings
from django.test import Client

from campaign import store
from games import codec
from games import services as games
from games.forecast import make_forecast
from games.jobs.queue import start_job
from games.models import Job
from games.services.throws import Throws
from rules.field.forming import form_battle
from rules.game import enforce
from rules.results import Party
from tests.benchmarks import battle, wars
from tests.benchmarks.idle import processor_seconds
from tests.games.club import new_game
from tests.rules.siege.armies import full_siege
from tests.services.servers import wait_until

PEOPLE, TURN, SECONDS = 20, 18, 40
SECONDS_BETWEEN_TAPS = (10, 5, 2)
SECONDS_BETWEEN_POLLS = 1.2
CSRF = "a" * 32


class Person:
    """Looks at the map, gives an order and taps a logger, by turns, as their browser would."""

    def __init__(self, site, campaign, user, table):
        client = Client()
        client.force_login(user)
        self.session = requests.Session()
        self.session.trust_env = False  # looking for a proxy would be timed with every request
        self.session.headers["X-CSRFToken"] = CSRF
        name = settings.SESSION_COOKIE_NAME
        self.session.cookies.update({name: client.cookies[name].value, "csrftoken": CSRF})
        self.map, self.logger = (site.url + it.get_absolute_url() for it in (campaign, table))
        self.stamp = {"turn": campaign.turn, "epoch": campaign.epoch}
        side = campaign.members.get(user=user).side.key
        armies = store.load(campaign).armies.values()
        self.armies = [it.key for it in armies if it.side == side and not it.garrison]
        self.taps, self.chance = taps_for(table), random.Random(user.pk)
        self.revision = self.chart = ""

    def open_the_map(self):
        reply = self.session.get(self.map)
        [self.chart] = re.findall(r'"digest": "(\w+)"', reply.text)
        return reply

    def save_an_order(self):
        """The reply is a redirect, so this includes drawing the map again."""
        stance = self.chance.choice(["give-battle", "avoid-battle"])
        orders = [{"kind": "stance", "army": key, "stance": stance} for key in self.armies[:1]]
        form = self.stamp | {"give": list(map(json.dumps, orders))}
        return self.session.post(self.map, form, headers={"Chart-Held": self.chart})

    def tap_the_logger(self):
        return self.session.post(f"{self.logger}tap/", json=self.taps.pop(0))

    def poll(self):
        """As the opponent's phone does, so every tap costs a second drawing of the table."""
        reply = self.session.get(f"{self.logger}live/", headers={"Game-Revision": self.revision})
        if reply.status_code != 204:
            [self.revision] = re.findall(r'data-revision="(\d+)"', reply.text)


def taps_for(table, count=40):
    """The computer's choices, worked out beforehand with the game's own dice."""
    kind, state, taps = table.game_kind, table.state, []
    for sequence in range(count):
        action = kind.rules.choose(state)
        for event in kind.rules.decide(state, action, Throws(table.seed), enforce):
            state = kind.rules.apply(state, event)
        sent = codec.dump(kind.action, action)
        taps.append({"action": sent, "key": str(uuid.uuid4()), "sequence": sequence})
    return taps


def table_for(user, number):
    if number % 2:
        table = new_game("siege", full_siege())
    else:
        gauls = [replace(unit, key=f"gauls-{unit.key}") for unit in battle.shipped("gauls")]
        table = new_game("field", form_battle(battle.shipped("caesar"), gauls))
    games.set_access(table, {party: [user] for party in Party}, [])
    return table


def keep_forecasting(table):
    arguments = {"kind": table.kind, "setup": table.setup_json, "state": table.state_json}
    job = start_job(make_forecast, arguments | {"seed": "bench", "runs": 100_000})
    wait_until(lambda: Job.objects.get(pk=job.pk).done, "the forecast")


def run(site):
    server = site.serve()
    players = wars.people(PEOPLE)
    campaign = wars.found(wars.twelve_sides(), players)
    while campaign.turn < TURN:
        wars.play_a_turn(campaign, players)
    tables = [table_for(user, number) for number, user in enumerate(players)]
    people = [Person(site, campaign, *each) for each in zip(players, tables, strict=True)]
    for person in people:  # everybody has arrived, and has both pages open
        person.open_the_map()
        person.poll()
    polling = polls_alone(server, people)
    keep_forecasting(tables[1])
    figures = {
        f"{name}, acting every {pace} s": measured
        for pace in SECONDS_BETWEEN_TAPS
        for name, measured in measure(people, pace).items()
    }
    names = {"map": "open_the_map", "order": "save_an_order", "tap": "tap_the_logger"}
    busiest = {it: figures[f"{name}, acting every 2 s"]["p95_ms"] for it, name in names.items()}
    return figures | {"p95_ms": busiest, "polls_percent_of_a_core": polling}


def polls_alone(server, people, rounds=10):
    """Of the server's processor, while nothing changes."""
    before = processor_seconds(server)
    for person in people * rounds:
        person.poll()
    return round(100 * (processor_seconds(server) - before) / (rounds * SECONDS_BETWEEN_POLLS), 1)


def measure(people, pace):
    timings, over = defaultdict(list), threading.Event()
    threading.Timer(SECONDS, over.set).start()

    def act(person):
        things = [person.open_the_map, person.save_an_order, person.tap_the_logger]
        while not over.wait(person.chance.expovariate(1 / pace)):
            thing, started = person.chance.choice(things), time.perf_counter()
            thing().raise_for_status()
            timings[thing.__name__].append(1000 * (time.perf_counter() - started))

    def poll(person):
        while not over.wait(SECONDS_BETWEEN_POLLS * person.chance.uniform(0.9, 1.1)):
            person.poll()

    with ThreadPoolExecutor(2 * PEOPLE) as pool:
        for done in [pool.submit(job, person) for job in (act, poll) for person in people]:
            done.result()
    return {
        name: {
            "requests": len(taken),
            "median_ms": round(statistics.median(taken)),
            "p95_ms": round(statistics.quantiles(taken, n=20)[-1]),
        }
        for name, taken in sorted(timings.items())
    }
