"""An army as its commander sees it: what it is doing, where it can go, what it can be told."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

from django.http import QueryDict

from campaign.models import Member
from campaign.pages.play.forms import ArmyForm
from campaign.pages.play.journeys import destination_label
from campaign.pages.play.order_sheet import Choice, Given, OrderSheet
from rules.campaign import orders, outlook
from rules.campaign.advice import order_kinds
from rules.campaign.marches import LOOK_AHEAD, Destination, destinations, supply_warnings
from rules.campaign.orders import OnArrival, Stance
from rules.campaign.pace import as_it_sets_off
from rules.campaign.position import (
    engaged_armies,
    is_besieged,
    is_closed_to,
    is_inside,
    legs,
    may_be_summoned,
    speed,
)
from rules.campaign.state import Army, Phase
from rules.campaign.wording import describe_order
from rules.troops import elements
from rules.words import with_capital

_ARRIVALS = {
    OnArrival.BLOCKADE: ("March and blockade", "Dig in and starve it."),
    OnArrival.ASSAULT: ("March and assault", "A game at the walls."),
}
_AT_THE_TABLE = (
    "Offer a game at the walls",
    "If there are troops inside and both sides offer, the siege rules take the die’s place.",
)
_FORLORN_GAMES = {False: "The computer plays it", True: "Set out a game"}
_STANCES = {Stance.GIVE_BATTLE: "Give battle", Stance.AVOID_BATTLE: "Avoid battle"}


class Command:
    """`to` is a place that the player is thinking of sending it to."""

    def __init__(self, order_sheet: OrderSheet, army: Army, to: str = "") -> None:
        self.order_sheet, self.view, self.army = order_sheet, order_sheet.view, army
        self.to = to if to in self.view.holdings and to != army.place else ""
        self.place_name = self.view.map.name(army.place)
        self.banner = self.view.sides.get(army.side or "")
        self.marching = as_it_sets_off(self.view, army, order_sheet.orders)
        self.elements, self.speed = elements(army.units), speed(self.view, self.marching)
        self.takes_orders = order_sheet.is_open and order_sheet.may_order(army)
        self.task = order_sheet.task_of(army)
        self.is_ordered = army.key in order_sheet.tasks

    @cached_property
    def kinds(self) -> tuple[str, ...]:
        return order_kinds(self.view, self.army) if self.takes_orders else ()

    @property
    def commanders(self) -> list[Member]:
        return [each for each in self.order_sheet.staff.members if each.army == self.army.key]

    @property
    def is_engaged(self) -> bool:
        return self.army.key in engaged_armies(self.view)

    @property
    def doing(self) -> str:
        """Its orders, less its own name, which the page has just given."""
        if self.view.phase is Phase.FINISHED:
            return f"Ended the campaign at {self.place_name}."
        if self.is_engaged:
            return f"Waits for the game at {self.place_name}."
        if self.army.resting_on == self.view.turn:
            return f"Must stay a turn at {self.place_name}, under safe conduct."
        sentence = describe_order(self.view, self.task)
        words = re.sub(f"(?i)^{re.escape(self.army.name)} ", "", sentence)
        return with_capital(words)

    @cached_property
    def warnings(self) -> tuple[str, ...]:
        """C13: what its present orders would cost it, this turn or at the end of its march."""
        if self.is_engaged or self.army.side is None or self.view.phase is not Phase.ORDERS:
            return ()
        return self._hardships(self.task.path if isinstance(self.task, orders.March) else ())

    def _hardships(self, path: tuple[str, ...]) -> tuple[str, ...]:
        halts = [self.army.place, *(place for _, place in legs(self.view, self.marching, path))]
        tonight = supply_warnings(self.view, self.army, halts[-1])
        if not path or path[-1] == halts[-1]:
            return tonight
        way = self.ways.get(path[-1])
        return tonight + (way.warnings if way else ())

    @property
    def given(self) -> list[Given]:
        return self.order_sheet.given_with("army", self.army.key)

    @cached_property
    def ways(self) -> Mapping[str, Destination]:
        return destinations(self.view, self.marching) if "march" in self.kinds else {}

    @property
    def way_labels(self) -> list[tuple[str, str]]:
        return [(key, destination_label(self.view, way)) for key, way in self.ways.items()]

    @property
    def way(self) -> Destination | None:
        return self.ways.get(self.to)

    @property
    def why_not(self) -> str:
        """Why there is no way to the place that was picked."""
        if not self.ways:
            return f"{self.army.name} cannot march now."
        if is_closed_to(self.view, self.army, self.to):
            return "That place is closed to you: nobody marches into a land at peace with them."
        return (
            f"There is no way there within {LOOK_AHEAD} turns that does not pass an enemy army "
            "or fortress. Choose a place on the way."
        )

    @property
    def way_warnings(self) -> tuple[str, ...]:
        return self._hardships(self.way.path) if self.way else ()

    @property
    def prospects(self) -> str:
        """Of the march that is being thought of."""
        reckonings = outlook.of_battle, outlook.of_assault
        return " ".join(filter(None, (it(self.view, self.marching, self.to) for it in reckonings)))

    @property
    def by_way_of(self) -> list[str]:
        return [self.view.map.name(key) for key in self.way.path[:-1]] if self.way else []

    @property
    def marches(self) -> list[Choice]:
        if self.way is None:
            return []
        key, path = self.army.key, self.way.path
        if not self.way.hostile_fortress:
            label = f"{'Sail' if self.way.by_sea else 'March'} to {self.view.map.name(self.to)}"
            return self.order_sheet.choices([Choice(orders.March(army=key, path=path), label)])
        if self.view.settings.by_one_die:
            march = orders.March(army=key, path=path, on_arrival=OnArrival.BLOCKADE)
            return self.order_sheet.choices([Choice(march, "March and besiege")])
        return self.order_sheet.choices(
            Choice(orders.March(army=key, path=path, on_arrival=then), label, hint)
            for then, (label, hint) in _ARRIVALS.items()
        )

    @property
    def tasks(self) -> list[Choice]:
        return self.order_sheet.choices(self._tasks()) if self.takes_orders else []

    def _tasks(self) -> Iterator[Choice]:
        key = self.army.key
        if not (
            self.army.garrison or "blockade" in self.kinds or is_besieged(self.view, self.army)
        ):
            yield Choice(orders.Hold(army=key), "Hold here")
        blockade = (
            self.task if isinstance(self.task, orders.Blockade) else orders.Blockade(army=key)
        )
        assault = outlook.of_assault(self.view, self.army, self.army.place)
        if by_one_die := self.view.settings.by_one_die:
            yield Choice(blockade, "Besiege", assault)
            yield Choice(orders.Assault(army=key), *_AT_THE_TABLE)
        else:
            yield Choice(blockade, "Blockade", "Dig, build and bombard.")
            yield Choice(orders.Assault(army=key), "Assault", assault)
        yield Choice(orders.LiftSiege(army=key), "Lift the siege", "The works are lost.")
        yield from self._answers_to_a_summons()
        if is_besieged(self.view, self.army):
            relief = orders.HoldOut(army=key, join_relief=True)
            yield Choice(relief, "Await relief", "Hold out, and join the battle if help comes.")
            sally = "Sally out", outlook.of_sally(self.view, self.army)
            yield Choice(orders.Sally(army=key), *(_AT_THE_TABLE if by_one_die else sally))

    def _answers_to_a_summons(self) -> Iterator[Choice]:
        hold, hold_out = orders.Hold(army=self.army.key), orders.HoldOut(army=self.army.key)
        if not (is_inside(self.view, self.army) and may_be_summoned(self.view, self.army.place)):
            yield Choice(hold_out, "Hold out", "Stay behind the walls.")
            return
        odds = f"{self.view.settings.summons_odds} to 1"
        terms = f"At {odds}, with no relief in sight, march out with honours."
        yield Choice(hold, "Take terms if outmatched", terms, chosen=self.task == hold)
        defiance = f"Refuse a summons, even at {odds}."
        yield Choice(hold_out, "Hold out", defiance, chosen=self.task == hold_out)

    @property
    def forlorn_games(self) -> list[Choice]:
        """C19: offered only to those who could soon be in such an assault."""
        task, place = self.task, self.army.place
        if isinstance(task, orders.March) and task.on_arrival is OnArrival.ASSAULT:
            place = task.path[-1]
        elif not isinstance(task, orders.Assault | orders.HoldOut):
            return []
        if not (self.takes_orders and may_be_summoned(self.view, place)):
            return []
        wanted = self.army.wants_game
        for each in self.given:
            if isinstance(each.order, orders.AskForGame):
                wanted = each.order.wanted
        return self.order_sheet.choices(
            Choice(orders.AskForGame(army=self.army.key, wanted=it), label, chosen=it == wanted)
            for it, label in _FORLORN_GAMES.items()
        )

    @property
    def stances(self) -> list[Choice]:
        if "stance" not in self.kinds:
            return []
        stance = self.army.stance
        for each in self.given:
            if isinstance(each.order, orders.SetStance):
                stance = each.order.stance
        return self.order_sheet.choices(
            Choice(orders.SetStance(army=self.army.key, stance=each), label, chosen=each is stance)
            for each, label in _STANCES.items()
        )

    @property
    def mergers(self) -> list[Choice]:
        others = self.view.armies_at(self.army.place) if "merge" in self.kinds else []
        return self.order_sheet.choices(
            Choice(orders.Merge(army=self.army.key, into=other.key), f"Join {other.name}")
            for other in others
        )

    def forms(self, kinds: Iterable[type[ArmyForm]], sent: QueryDict) -> list[ArmyForm]:
        # A siege by one die has no works to put in order.
        wanted = set(self.kinds) - ({"blockade"} if self.view.settings.by_one_die else set())
        return [each(self.order_sheet, sent, self.army) for each in kinds if each.prefix in wanted]


def commands_of(order_sheet: OrderSheet) -> list[Command]:
    """The armies that want a commander's eye: those in the field, and garrisons under siege."""
    view = order_sheet.view
    armies = [each for each in view.armies.values() if not each.garrison or is_besieged(view, each)]
    armies.sort(
        key=lambda army: (
            army.key != order_sheet.own_army,
            not order_sheet.owns(army),
            army.side or "",
            -army.ap,
        )
    )
    return [Command(order_sheet, army) for army in armies]
