"""Cases that an umpire can read: a position, the orders, and the position expected.

    case = Case('''
        A -2- B -1- C                       roads and their costs; A ~ D is a sea route
        rome holds A, B                     the first is its capital; the rest are neutral
        C is a fortress                     a hill fort of ten sections, with full stores
        caesar of rome at A: general, 19 Bd
        garrison at C: 6 Wb                 it is called garrison-C
        rome and aedui are allied           or "at peace"; otherwise sides are at war
        rome has 100 AP
        turn 6
    ''')
    case.orders("caesar marches to B, C and assaults")
    case.expect("caesar at C", "assault at C")

Every element costs 5 AP, a general too, so that strengths can be counted on the fingers.
A unit's key is its army's and its type, as in caesar-Bd or caesar-general.
"""

import re
from dataclasses import replace
from decimal import Decimal

import pytest

from rules.campaign import game, orders
from rules.campaign.map import CampaignMap, Place, Route, RouteKind
from rules.campaign.orders import OnArrival, Relation, Stance
from rules.campaign.position import is_inside
from rules.campaign.reports import report
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Army, EngagementKind, Holding, Side, State, Treaty
from rules.dice import D6, Dice, SeededDice
from rules.muster import muster
from rules.reasons import Refusal
from rules.results import Ending, Fate, Party, Result
from rules.siege.fortress import PRESETS
from rules.siege.works import Frontage, Works
from rules.troops import Role, TroopType, elements

PRICE = Decimal(5)
HILL_FORT = PRESETS["hill-fort"]
SEEDS = [str(number) for number in range(24)]


class Loaded(Dice):
    """Every die shows the same number, or its highest face if it has fewer."""

    def __init__(self, number):
        self.number = number

    def roll(self, purpose, count=1, faces=D6, label=""):
        return (min(self.number, max(faces)),) * count


def troops(owner, text):
    """ "general, 10 Bd, deputy, 4 Cv": a deputy commands the troops that follow him."""
    units, command = [], 1
    for words in (each.split() for each in text.split(",")):
        key, command = f"{owner}-{words[-1]}", command + (words == ["deputy"])
        role = {"general": Role.COMMANDER_IN_CHIEF, "deputy": Role.SUB_GENERAL}.get(words[0])
        count, kind = (1, "Cv") if role else (int(words[0]), words[1])
        units.append(
            muster(key, count, TroopType(kind), name=key, role=role, command=command, price=PRICE)
        )
    return tuple(units)


def _map(lines, income):
    routes = []
    for words in (line.split() for line in lines if re.search(r" (-\d+-|~) ", line)):
        for start, link, end in zip(words[::2], words[1::2], words[2::2], strict=False):
            way = {"kind": RouteKind.SEA} if link == "~" else {"cost": int(link.strip("-"))}
            routes.append(Route(start=start, end=end, **way))
    keys = dict.fromkeys(key for route in routes for key in (route.start, route.end))
    ports = {key for it in routes if it.kind is RouteKind.SEA for key in (it.start, it.end)}
    places = (
        Place(key=key, name=key, lon=0, lat=0, port=key in ports, income=Decimal(income))
        for key in keys
    )
    return CampaignMap(places=tuple(places), routes=tuple(routes))


def position(text, pays=0, **settings):
    """Every place `pays` the same income."""
    lines = [line.strip() for line in text.strip().splitlines()]

    def said(pattern):
        return [match.groups() for line in lines if (match := re.fullmatch(pattern, line))]

    campaign_map, rules = _map(lines, pays), CampaignSettings(**settings)
    lands = {side: places.split(", ") for side, places in said(r"(\w+) holds (.+)")}
    owners = {place: side for side, places in lands.items() for place in places}
    walled = {place for (place,) in said(r"(\w+) is a fortress")}
    money = dict(said(r"(\w+) has (\d+) AP"))
    armies = [
        Army(key=key, name=key, side=side, place=place, units=troops(key, roster))
        for key, side, place, roster in said(r"(\w+) of (\w+) at (\w+): (.+)")
    ]
    for place, roster in said(r"garrison at (\w+): (.+)"):
        key, side = f"garrison-{place}", owners.get(place)
        units = troops(key, roster)
        armies.append(Army(key=key, name=key, side=side, place=place, units=units, garrison=True))
    treaties = [
        Treaty(sides=tuple(sorted(sides)), relation=Relation.PEACE if peace else Relation.ALLIANCE)
        for *sides, peace in said(r"(\w+) and (\w+) are (?:allied|(at peace))")
    ]
    turns = said(r"turn (\d+)")
    understood = sum(map(len, (lands, walled, money, armies, treaties, turns)))
    assert understood == sum(not re.search(r" (-\d+-|~) ", line) for line in lines)
    return State(
        map=campaign_map,
        settings=rules,
        turn=int(turns[0][0]) if turns else 1,
        sides={
            side: Side(
                key=side,
                name=side,
                colour="red",
                emblem="eagle",
                capital=places[0],
                treasury=Decimal(money.get(side, 0)),
                recruiting=troops(side, "1 Sp, 1 LH"),
            )
            for side, places in lands.items()
        },
        holdings={
            key: Holding(
                place=key,
                owner=owners.get(key),
                homeland=owners.get(key),
                fortress=HILL_FORT if key in walled else None,
                stores=rules.stores if key in walled else 0,
            )
            for key in campaign_map.place
        },
        armies={army.key: army for army in armies},
        treaties=tuple(treaties),
    )


_PLAIN_ORDERS = {
    "holds": orders.Hold,
    "blockades": orders.Blockade,
    "assaults": orders.Assault,
    "lifts the siege": orders.LiftSiege,
    "holds out": orders.HoldOut,
    "sallies": orders.Sally,
    "surrenders": orders.Surrender,
    "avoids battle": lambda army: orders.SetStance(army=army, stance=Stance.AVOID_BATTLE),
    "sits before the walls": lambda army: orders.Blockade(army=army, priorities=()),
    "joins the relief": lambda army: orders.HoldOut(army=army, join_relief=True),
}


def _order(given):
    if not isinstance(given, str):
        return given
    army, words = given.split(" ", 1)
    if march := re.fullmatch(r"marches to (.+?)(?: and (\w+)s)?", words):
        then = OnArrival(march[2]) if march[2] else None
        return orders.March(army=army, path=tuple(march[1].split(", ")), on_arrival=then)
    return _PLAIN_ORDERS[words](army=army)


class Case:
    """Orders are sentences or objects. Those that name no army are given as side=order."""

    def __init__(self, start, dice="seed", **settings):
        self.state = game.begin(position(start, **settings)) if isinstance(start, str) else start
        self.dice = SeededDice(dice) if isinstance(dice, str) else dice
        self.events = []
        self._ever = set(self.state.armies)

    def change(self, table, key, **changes):
        """For what the sentences cannot say: change("holdings", "B", stores=0)."""
        rows = getattr(self.state, table)
        self.state = replace(self.state, **{table: {**rows, key: replace(rows[key], **changes)}})

    def close_the_lines(self, place):
        works = Works(frontages=dict.fromkeys(HILL_FORT.ring, Frontage(line=True)))
        self.change("holdings", place, works=works)

    def by_side(self, given, others):
        by_side = {side: list(it) if isinstance(it, list) else [it] for side, it in others.items()}
        for order in map(_order, given):
            by_side.setdefault(self.state.armies[order.army].side, []).append(order)
        return by_side

    def check(self, *given, **others):
        for side, own in self.by_side(given, others).items():
            game.check_orders(self.view(side), own)

    def refuses(self, *given, because, **others):
        with pytest.raises(Refusal, match=because) as refused:
            self.check(*given, **others)
        return refused.value

    def orders(self, *given, **others):
        self.check(*given, **others)
        return self.happen(game.resolve_orders(self.state, self.by_side(given, others), self.dice))

    def aftermath(self, result=None):
        """The result is for every engagement there is. Without one, they are held over."""
        results = {key: result(each) for key, each in self.state.engagements.items() if result}
        return self.happen(game.resolve_aftermath(self.state, results, self.dice))

    def turn(self, *given, result=None, **others):
        return self.orders(*given, **others).aftermath(result)

    def happen(self, events):
        self.events += events
        self.state = game.fold(self.state, events)
        self._ever |= self.state.armies.keys()
        game.check_state(self.state)
        return self

    def view(self, side):
        return game.view(self.state, side)

    def told(self, side):
        return " ".join(line.text for line in report(self.state, self.events, side))

    def units(self, army):
        return {unit.key: unit.count for unit in self.state.armies[army].units}

    def newcomer(self, side, place):
        """The one army of a side at a place, whatever key it was given."""
        [army] = [it for it in self.state.armies.values() if (it.side, it.place) == (side, place)]
        return army

    @property
    def engagement(self):
        [engagement] = self.state.engagements.values()
        return engagement

    def expect(self, *facts):
        true = set(self._facts())
        assert set(facts) <= true, f"Not so: {set(facts) - true}. The position: {sorted(true)}"

    def _facts(self):
        state, whole = self.state, game.umpire_view(self.state)
        yield from (f"turn {state.turn}", f"{state.phase} phase", f"{state.winner} won")
        yield from (f"{key} is gone" for key in self._ever - state.armies.keys())
        for key, army in state.armies.items():
            yield f"{key} {'inside' if is_inside(whole, army) else 'at'} {army.place}"
            yield f"{key} has {elements(army.units)}"
        for key, holding in state.holdings.items():
            yield f"{holding.owner or 'nobody'} holds {key}"
            yield f"{key} has stores for {holding.stores}"
        for key, side in state.sides.items():
            yield f"{key} has {side.treasury} AP"
            yield f"{key} has {sum(award.prestige for award in side.awards)} prestige"
            yield f"{key} serves {side.overlord}" if side.overlord else f"{key} is free"
            for other in state.sides:
                yield f"{key} and {other}: {whole.politics.relation(key, other)}"
        fights = [f"{each.kind} at {each.place}" for each in state.engagements.values()]
        sieges = [f"{each.besieger} besieges {each.place}" for each in state.sieges.values()]
        yield from (fights or ["no engagement"]) + (sieges or ["no siege"])


def outcome(winner=None, ending=None, **fates):
    """A reported result: outcome("rome", destroyed={"brennus-Wb": 4}). No winner is a draw."""

    def of(engagement):
        party = next((it for it in Party if winner in engagement.force(it).sides), None)
        usual = Ending.BEATEN if winner else Ending.DRAWN
        units = sorted({unit for counts in fates.values() for unit in counts})
        return Result(
            winner=party,
            ending=ending
            or (usual if engagement.kind is EngagementKind.BATTLE else Ending.UNDECIDED),
            fates=tuple(
                Fate(unit=unit, **{fate: counts.get(unit, 0) for fate, counts in fates.items()})
                for unit in units
            ),
        )

    return of
