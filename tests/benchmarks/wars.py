"""Campaigns of a given size, played through the services."""

import random

from campaign import store
from campaign.accounts.models import User
from campaign.scenarios.files import from_document
from campaign.scenarios.format import Colour, Emblem
from campaign.schedule import Unscheduled
from campaign.services import campaigns, invitations, orders, seats, turns
from campaign.services.locking import changing
from rules.campaign import game
from rules.campaign.general import plan_orders
from tests.campaign.clubs import army

WIDTH = 10


def twelve_sides():
    """100 places in a square of roads. Each side has a fortified capital, and three armies."""
    chance = random.Random(12)
    capitals = [10 * row + column for row in (1, 5, 8) for column in (0, 3, 6, 9)]

    def owner(place):
        steps = [abs(place // 10 - it // 10) + abs(place % 10 - it % 10) for it in capitals]
        return f"side-{steps.index(min(steps))}"

    places = [
        {"key": f"place-{n}", "name": f"Place {n}", "lon": n % WIDTH, "lat": 43 + n // WIDTH * 0.7}
        | {"owner": owner(n), "income": 8}
        | ({"fortress": "hill-fort"} if n in capitals else {})
        for n in range(100)
    ]
    routes = [
        {"from": f"place-{n}", "to": f"place-{other}", "cost": chance.choice((1, 2))}
        for n in range(100)
        for other in (n + 1, n + WIDTH)
        if other < 100 and (other != n + 1 or other % WIDTH)
    ]
    recruits = [{"class": "Reg Bd(O)"}, {"class": "Reg Cv(O)"}]
    sides = [
        {"key": f"side-{n}", "name": f"Side {n}", "capital": f"place-{capital}", "treasury": 100}
        | {"colour": list(Colour)[n].value, "emblem": list(Emblem)[n].value, "recruiting": recruits}
        for n, capital in enumerate(capitals)
    ]
    armies = [
        army(f"army-{n}-{number}", f"side-{n}", f"place-{capital}", chance.randint(12, 30))
        for n, capital in enumerate(capitals)
        for number in range(3)
    ]
    document = {"format": "praetorium-scenario", "version": 1, "title": "Twelve sides"}
    return from_document(
        document
        | {"settings": {"last_turn": 200, "tribute": False}, "sides": sides, "armies": armies}
        | {"places": places, "routes": routes}
    )


def people(count):
    return [User.objects.get_or_create(username=f"player-{n}")[0] for n in range(count)]


def found(scenario, players):
    """The players are dealt round the sides, and the first is the organiser too."""
    campaign = campaigns.create_campaign(players[0], scenario, schedule=Unscheduled())
    sides = list(campaign.sides.all())
    for number, user in enumerate(players):
        member = invitations.add_member(campaign, players[0], user)
        with changing(campaign):
            seats.seat(member, sides[number % len(sides)])
    campaigns.start(campaign, players[0])
    return campaign


def give_orders(campaign, players):
    """What the computer would suggest, saved by a player of each side."""
    state = store.load(campaign)
    for side, user in zip(campaign.sides.all(), players, strict=False):
        suggested = plan_orders(game.view(state, side.key))
        orders.save_orders(campaign, user, suggested, turn=campaign.turn)


def play_a_turn(campaign, players):
    give_orders(campaign, players)
    with changing(campaign):
        turns.close_orders(campaign)
        if campaign.phase == "engagements":
            turns.close_engagements(campaign)
