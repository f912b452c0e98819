"""Each drill harms a site that is being played on, and sees the play go on afterwards."""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from campaign.accounts.tokens import issue_token
from campaign.models import Campaign, Record
from campaign.services import clock
from tests.campaign.clubs import Club
from tests.faults.audit import audit
from tests.faults.players import Acknowledged, Caller, Players
from tests.services.servers import wait_until

chance = random.Random(52)


def play_goes_on(phases=3):
    before = Record.objects.count()
    wait_until(lambda: Record.objects.count() >= before + phases, "play to go on", seconds=120)


def come_to_rest():
    def busy():
        return Campaign.objects.running().filter(wants_attention=True).exists()

    wait_until(lambda: not busy(), "all that was due", seconds=120)


def kill_while_resolving(start, times):
    """Starts a process and kills it, until it has died so many times with a phase half resolved."""
    kills = caught = 0
    while caught < times:
        process = start()
        process.wait_for("Resolving")
        for _ in range(chance.randrange(3)):
            process.wait_for("Resolving", since=len(process.lines))
        time.sleep(chance.uniform(0, 0.05))
        process.stop()
        begun, done = (
            sum(word in it for it in process.lines) for word in ("Resolving", "Resolved")
        )
        kills, caught = kills + 1, caught + (begun > done)
    return f"{kills} kills, {caught} of them with a phase half resolved"


def orders_across_a_deadline(site, threads=30):
    club = Club.found(ends_early=False)
    slug, token, acknowledged = club.campaign.slug, issue_token(club.roman), Acknowledged()
    clock.move_deadline(club.campaign, club.organiser, timezone.now() + timedelta(seconds=4))
    replies = Counter()

    def give_orders(number):
        caller, status = Caller(site, token), 200
        while status == 200:
            path = [("rome", "antium", "veii")[number % 3]]
            orders = {"turn": 1, "orders": [{"army": "legions", "kind": "march", "path": path}]}
            reply = caller.send("PUT", f"campaigns/{slug}/orders/", orders)
            status = reply.status_code
            replies[status] += 1
            if status == 200:
                acknowledged.orders.append((slug, "rome", 1, reply.json()["receipt"]))

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(give_orders, range(threads)))
    wait_until(lambda: club.fresh().resolved_at, "the deadline")
    assert replies.keys() == {200, 409}, replies
    audit(site, acknowledged)
    return f"{replies[200]} saved, {replies[409]} refused as closed"


def _account(players):
    noted = players.acknowledged
    return (
        f"{len(noted.orders)} orders and {len(noted.results)} results acknowledged, all kept; "
        f"{Record.objects.count()} phases, each resolved once"
    )


def embedded(site, kills):
    process = site.serve()
    yield "30 threads across a deadline", orders_across_a_deadline(site)
    process.stop()
    with Players(site, campaigns=3 + kills // 3) as players:
        yield "`up` killed", kill_while_resolving(site.start, kills)
        site.serve()
        play_goes_on()
    come_to_rest()
    audit(site, players.acknowledged)
    yield "Audit", _account(players)


def scaled(site, kills):
    site.serve("--only", "web")
    for _ in range(2):
        site.start("--only", "beat")
    with Players(site, campaigns=8 + kills // 3) as players:
        yield "Worker killed", kill_while_resolving(lambda: site.start("--only", "worker"), kills)
        for worker in [site.start("--only", "worker") for _ in range(4)]:
            worker.wait_for("is running")
        play_goes_on(phases=10)
        yield "Four workers and two beats", "play went on"
        for name, server in ("Redis emptied", site.redis), ("PostgreSQL crashed", site.postgres):
            server.stop()
            time.sleep(2)
            server.start()
            connection.close()
            play_goes_on(phases=10)
            yield name, "play went on"
    come_to_rest()
    audit(site, players.acknowledged)
    yield "Audit", _account(players)
    yield "30 threads across a deadline", orders_across_a_deadline(site)
