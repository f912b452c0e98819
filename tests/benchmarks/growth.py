"""What a long history costs. A ratio is the larger case over the smaller."""

import time
import tracemalloc
from functools import partial

from django.core.management import call_command
from django.test import Client

from campaign.services import history
from games import codec
from games import services as games
from rules.results import Party
from tests.benchmarks import wars
from tests.games.club import new_game, play, undo
from tests.rules.siege.armies import full_siege

PAGES = (
    *("", "orders/", "realm/", "politics/", "letters/", "reports/", "standings/", "games/"),
    *("rulings/", "members/", "organise/", "chronicle/", "chronicle/replay/"),
)


def cost(work, repeats=5):
    """The least processor time of several runs, and the most memory that one needs."""
    timings = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        timings.append(time.process_time() - started)
    tracemalloc.start()
    work()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return min(timings), peak


def ratios(small, large):
    return {"time": round(large[0] / small[0], 1), "memory": round(large[1] / small[1], 1)}


def client_for(user):
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)
    return client


def fetch(client, path):
    assert client.get(path).status_code == 200, path


def turns():
    players = wars.people(12)
    campaign, client = wars.found(wars.twelve_sides(), players), client_for(players[0])

    def play_to(turn):
        while campaign.turn < turn:
            wars.play_a_turn(campaign, players)

    def pages_in(turn):
        play_to(turn)
        home = campaign.get_absolute_url()
        return {page: cost(partial(fetch, client, home + page))[0] for page in PAGES}

    def verifying(turns):
        play_to(turns + 1)
        return cost(lambda: history.discrepancies(campaign), repeats=2)

    early, few, late, many = pages_in(2), verifying(10), pages_in(60), verifying(100)
    return {
        "milliseconds in turns 2 and 60": {
            page or "map": [round(1000 * each[page]) for each in (early, late)] for page in PAGES
        },
        "verifying 100 turns, not 10": ratios(few, many),
    }


def logged_events():
    [user] = wars.people(1)
    table, client, costs = new_game("siege", full_siege()), client_for(user), []
    games.set_access(table, {party: [user] for party in Party}, [])
    play(table, user, 20)
    action = codec.dump(table.game_kind.action, table.game_kind.rules.choose(table.state))

    def tap_and_take_back():
        for sent in action, {"kind": "undo"}:
            step = {"action": sent, "key": str(table.sequence), "sequence": table.sequence}
            reply = client.post(f"{table.get_absolute_url()}tap/", step, "application/json")
            assert reply.status_code == 200
            table.sequence += 1

    for entries in (300, 3000):
        while table.sequence < entries:
            play(table, user, 1)
            undo(table, user)
        costs.append(cost(tap_and_take_back, repeats=20))
    return {"a logger tap after 3,000 entries, not 300": ratios(*costs)}


def run(site):
    call_command("migrate", verbosity=0)
    return turns() | logged_events()
