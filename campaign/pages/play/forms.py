"""The orders that need something filled in. The rules judge them; these only gather them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.pages.play.journeys import detachment_labels
from campaign.pages.play.order_sheet import OrderSheet
from games.files.numbers import plain
from rules.campaign import orders
from rules.campaign.conditions import LONGEST_NAME, MOST_BOUGHT_AT_ONCE, surrendering_units
from rules.campaign.marches import LOOK_AHEAD, destinations
from rules.campaign.orders import Engine, Order
from rules.campaign.outlook import of_surrender
from rules.campaign.position import detachment, garrison_of, is_depot
from rules.campaign.state import Army
from rules.campaign.wording import PRIORITY_WORDS, describe_order
from rules.dice import D6
from rules.reasons import Refusal
from rules.siege.blockade import Priority
from rules.siege.honours import commands
from rules.siege.roster import command_name, engines
from rules.troops import Unit

_ON_ONE_LINE: dict[str, Any] = {"template_name": "campaign/pages/play/count.html"}
_RANKS = ("First", "Second", "Third", "Fourth", "Fifth")


class TurnForm(forms.Form):
    """Sent with every order, so that a page left open never writes to a later turn."""

    turn = forms.IntegerField()
    epoch = forms.IntegerField()


class OrderForm(forms.Form):
    """Its `prefix` is the kind of order. Of a page's forms, only the one that was sent is bound."""

    title: str
    button: str
    advice = ""
    confirm = ""
    instead_of: Order | None = None

    def __init__(self, order_sheet: OrderSheet, sent: QueryDict) -> None:
        super().__init__(sent if sent.get("form") == self.prefix else None)
        self.order_sheet, self.view = order_sheet, order_sheet.view
        self.lay_out()

    def lay_out(self) -> None:
        raise NotImplementedError

    def orders(self) -> Sequence[Order]:
        raise NotImplementedError

    def ask_count(self, key: str, unit: Unit, hint: str, most: int) -> None:
        terms = self.view.settings.terms
        attributes = {"placeholder": "0", "inputmode": "numeric", "data-measure": terms.measure}
        attributes["data-price"] = plain(terms.number(unit.price))
        self.fields[f"count-{key}"] = forms.IntegerField(
            label=unit.name,
            help_text=hint,
            required=False,
            min_value=0,
            max_value=most,
            widget=forms.NumberInput(attributes),
            **_ON_ONE_LINE,
        )

    def price_of(self, unit: Unit) -> str:
        return f"{unit.shown_class}, {self.view.settings.terms.amount(unit.price)} each"

    def counts(self) -> dict[str, int]:
        typed = self.cleaned_data.items()
        counts = {
            name.removeprefix("count-"): count
            for name, count in typed
            if name.startswith("count-") and count
        }
        if not counts:
            raise Refusal("Give a number for at least one of them.")
        return counts

    def ask_ranking(self, options: Iterable[tuple[str, str]], now: Sequence[str]) -> None:
        choices = list(options)
        for index, rank in enumerate(_RANKS[: len(choices)]):
            self.fields[rank.lower()] = forms.ChoiceField(
                label=rank,
                choices=[("", "—"), *choices],
                required=False,
                initial=now[index] if index < len(now) else "",
                **_ON_ONE_LINE,
            )

    def ranking(self) -> tuple[str, ...]:
        """One that is named twice keeps its higher place."""
        picked = (self.cleaned_data.get(rank.lower()) for rank in _RANKS)
        return tuple(dict.fromkeys(filter(None, picked)))


class ArmyForm(OrderForm):
    def __init__(self, order_sheet: OrderSheet, sent: QueryDict, army: Army) -> None:
        self.army = army
        super().__init__(order_sheet, sent)

    def ask_units(self, units: Iterable[Unit]) -> None:
        for unit in units:
            has = "a general" if unit.role else self.view.settings.terms.so_many(unit.count)
            self.ask_count(unit.key, unit, f"{unit.shown_class}, {has}", unit.count)

    def saved(self) -> Any:
        """The order of this kind that the army has now, if any."""
        own = (each.order for each in self.order_sheet.given_with("army", self.army.key))
        return next((order for order in own if order.kind == self.prefix), None)


class BlockadeForm(ArmyForm):
    prefix, title, button = "blockade", "Set the works in order", "Blockade in this order"
    advice = "The troops take these up in turn, paid from the treasury. What is left out waits."

    def lay_out(self) -> None:
        task = self.order_sheet.task_of(self.army)
        now = task.priorities if isinstance(task, orders.Blockade) else orders.EVERY_PRIORITY
        self.ask_ranking(((key, words.capitalize()) for key, words in PRIORITY_WORDS.items()), now)

    def orders(self) -> Sequence[Order]:
        priorities = tuple(map(Priority, self.ranking()))
        return [orders.Blockade(army=self.army.key, priorities=priorities)]


class SurrenderForm(ArmyForm):
    prefix, title, button = "surrender", "Surrender with honours", "Surrender"
    advice = (
        "Each command throws a die, and that many of its elements march out to the nearest "
        "friendly place. The rest are prisoners (S18)."
    )
    confirm = "Give up the fortress when this turn’s orders close?"

    def lay_out(self) -> None:
        units, saved = surrendering_units(self.view, self.army), self.saved()
        self.advice = f"{of_surrender(self.view, self.army)} {self.advice}"
        self.dice = [f"die-{command}" for command in commands(units)]
        thrown = dict(zip(self.dice, saved.dice, strict=False)) if saved else {}
        for name, command in zip(self.dice, commands(units), strict=True):
            self.fields[name] = forms.TypedChoiceField(
                label=f"Die for {command_name(units, command)}",
                choices=[("", "The server throws"), *((die, f"I threw {die}") for die in D6)],
                coerce=int,
                required=False,
                initial=thrown.get(name),
            )
        self.fields["first"] = forms.MultipleChoiceField(
            label="Who marches out first",
            help_text="After those you tick come the generals, then the dearest troops.",
            choices=[(it.key, f"{it.name} ({it.count})") for it in units if it.type.fights],
            widget=forms.CheckboxSelectMultiple,
            required=False,
            initial=saved and saved.first,
        )

    def orders(self) -> Sequence[Order]:
        dice = tuple(filter(None, (self.cleaned_data[name] for name in self.dice)))
        first = tuple(self.cleaned_data["first"])
        return [orders.Surrender(army=self.army.key, dice=dice, first=first)]


class SplitForm(ArmyForm):
    prefix, title, button = "split", "Split off a new army", "Split"
    advice = "Say how many elements go. The new army needs a general, and may march at once."

    def lay_out(self) -> None:
        self.ask_units(self.army.units)
        places = detachment_labels(self.view, self.army)
        self.fields["name"] = forms.CharField(
            label="Its name (optional)", required=False, max_length=LONGEST_NAME
        )
        self.fields["to"] = forms.ChoiceField(
            label="It marches to", choices=[("", "Nowhere yet"), *places], required=False
        )

    def orders(self) -> Sequence[Order]:
        counts, name = self.counts(), self.cleaned_data["name"]
        path = self._way(counts, to) if (to := self.cleaned_data["to"]) else ()
        return [orders.Split(army=self.army.key, units=counts, name=name, path=path)]

    def _way(self, counts: Mapping[str, int], to: str) -> tuple[str, ...]:
        ways = destinations(self.view, detachment(self.view, self.army, counts))
        if to not in ways:
            raise Refusal(
                f"These troops cannot reach {self.view.map.name(to)} within {LOOK_AHEAD} turns. "
                "Choose a place on the way."
            )
        return ways[to].path


class SavedSplitForm(SplitForm):
    """A split that is already ordered, to be changed."""

    button = "Save the change"

    def __init__(
        self, order_sheet: OrderSheet, sent: QueryDict, army: Army, split: orders.Split
    ) -> None:
        self.instead_of = split
        # No two of an army's splits draw the same troops, and this outlasts a change to another.
        self.prefix = "-".join(["split", *(f"{key}-{n}" for key, n in sorted(split.units.items()))])
        self.title = f"Change: {describe_order(order_sheet.view, split)}"
        super().__init__(order_sheet, sent, army)
        counts = {f"count-{key}": count for key, count in split.units.items()}
        self.initial = counts | {"name": split.name, "to": split.path[-1] if split.path else ""}


class LeaveGarrisonForm(ArmyForm):
    prefix, title, button = "leave-garrison", "Leave a garrison", "Leave them here"
    advice = "Say how many elements stay to hold this place."

    def lay_out(self) -> None:
        self.ask_units(self.army.units)

    def orders(self) -> Sequence[Order]:
        return [orders.LeaveGarrison(army=self.army.key, units=self.counts())]


class TakeUpGarrisonForm(ArmyForm):
    prefix, title, button = "take-up-garrison", "Take up the garrison", "Take them up"
    advice = "Say how many elements join the army. An empty fortress opens its gates to an enemy."

    def lay_out(self) -> None:
        garrison = garrison_of(self.view, self.army.place)
        self.ask_units(garrison.units if garrison else ())

    def orders(self) -> Sequence[Order]:
        return [orders.TakeUpGarrison(army=self.army.key, units=self.counts())]


class LendForm(ArmyForm):
    prefix, title, button = "lend", "Lend a contingent", "Lend them"

    def lay_out(self) -> None:
        most = self.view.settings.terms.so_many(self.view.settings.contingent)
        self.advice = (
            f"Up to {most} join any battle that the other side fights this turn within a turn’s "
            "march, unless this army has its own fighting to do. Their losses are yours."
        )
        others = [(key, it.name) for key, it in self.view.sides.items() if key != self.army.side]
        self.fields["side"] = forms.ChoiceField(label="To", choices=others)
        self.ask_units(unit for unit in self.army.units if unit.type.fights and not unit.role)

    def orders(self) -> Sequence[Order]:
        side = self.cleaned_data["side"]
        return [orders.Lend(army=self.army.key, side=side, units=self.counts())]


class EnginesForm(ArmyForm):
    prefix, title, button = "build-engine", "Build engines", "Build"
    advice = "Engines break walls, and slow an army on the march."

    def lay_out(self) -> None:
        for engine in Engine:
            settings = self.view.settings
            one = settings.terms.listed(engines(engine, 1, engine, prices=settings.prices))
            self.ask_count(engine, one, self.price_of(one), MOST_BOUGHT_AT_ONCE)

    def orders(self) -> Sequence[Order]:
        return [
            orders.BuildEngine(army=self.army.key, engine=Engine(engine), count=count)
            for engine, count in self.counts().items()
        ]


class SufferFirstForm(ArmyForm):
    prefix, title, button = "suffer-first", "Who suffers first", "Save"
    advice = "Hunger, sickness and winter fall on these, in this order, and then on the largest."

    def lay_out(self) -> None:
        saved = self.saved()
        troops = [(unit.key, unit.name) for unit in self.army.units if not unit.role]
        self.ask_ranking(troops, saved.units if saved else self.army.suffer_first)

    def orders(self) -> Sequence[Order]:
        return [orders.SufferFirst(army=self.army.key, units=self.ranking())]


SIEGE_FORMS = (BlockadeForm, SurrenderForm)
CAMP_FORMS = (
    LendForm,
    SplitForm,
    LeaveGarrisonForm,
    TakeUpGarrisonForm,
    EnginesForm,
    SufferFirstForm,
)


class RecruitForm(OrderForm):
    prefix, title, button = "recruit", "Raise troops", "Raise them"
    advice = "They add to any that you have ordered. All are paid for, and join, when orders close."

    def lay_out(self) -> None:
        self.depots = self._depots()
        self.fields["where"] = forms.ChoiceField(
            label="They join", choices=[(key, label) for key, (label, *_) in self.depots.items()]
        )
        for unit in self.view.side.recruiting if self.view.side else ():
            most = 1 if unit.role else MOST_BOUGHT_AT_ONCE
            self.ask_count(unit.key, unit, self.price_of(unit), most)

    def _depots(self) -> dict[str, tuple[str, str, str | None]]:
        """C14: each army and garrison at an unbesieged friendly fortress, with its place."""
        view, side = self.view, self.order_sheet.roles.side_key
        places = [key for key in view.holdings if is_depot(view, side, key)]
        armies = {
            f"army:{army.key}": (f"{army.name}, at {view.map.name(place)}", place, army.key)
            for place in places
            for army in view.armies_at(place)
            if self.order_sheet.owns(army) and not army.garrison
        }
        garrisons = {
            f"place:{place}": (f"The garrison of {view.map.name(place)}", place, None)
            for place in places
            if view.holdings[place].owner == side
        }
        return {**armies, **garrisons}

    def orders(self) -> Sequence[Order]:
        _, place, army = self.depots[self.cleaned_data["where"]]
        return [
            orders.Recruit(place=place, troops=troops, count=count, army=army)
            for troops, count in self.counts().items()
        ]
