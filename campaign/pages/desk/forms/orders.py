"""Entering a side's orders for it, from the same choices that its players are offered."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from urllib.parse import urlencode

from django import forms
from django.http import Http404, QueryDict
from django.utils import timezone

from campaign.models import Member, Side, Submission
from campaign.pages.desk.forms.ruling import Link, RulingForm
from campaign.pages.play.command import Command, commands_of
from campaign.pages.play.forms import CAMP_FORMS, SIEGE_FORMS, OrderForm, RecruitForm
from campaign.pages.play.intelligence import PlaceReport
from campaign.pages.play.order_sheet import OrderSheet
from campaign.pages.play.relations import Neighbour
from campaign.roles import Roles
from campaign.services.orders import current_submission
from campaign.services.umpire.proxies import enter_orders, is_unreadable
from campaign.staff import Staff
from games import codec
from rules.campaign import orders
from rules.campaign.checks import with_order
from rules.campaign.orders import OnArrival, Order
from rules.campaign.state import Phase
from rules.campaign.wording import describe_order
from rules.words import mid_sentence

Option = tuple[Order, str]


def order_sheet_of(roles: Roles, side: Side, submission: Submission | None) -> OrderSheet:
    """As one of the side's own players would have it. The membership is never saved."""
    leader = Member(campaign=roles.campaign, side=side)
    order_sheet = OrderSheet(Roles(roles.campaign, roles.user, leader))
    order_sheet.staff = Staff([leader], roles.campaign.turn, absences_allowed=1)
    order_sheet.submission = submission
    if submission and is_unreadable(submission):
        order_sheet.given = []
    return order_sheet


class _SideOrdersForm(RulingForm):
    row: Side
    readers = "Only that side can read it."
    button = "Save the orders"
    done = "The orders are saved, and the side has been told."

    def lay_out(self) -> None:
        self.order_sheet = order_sheet_of(
            self.roles, self.row, current_submission(self.row, self.roles.campaign.turn)
        )
        given = self.order_sheet.submission
        self.fields["revision"] = forms.IntegerField(
            initial=given.number if given else 0, widget=forms.HiddenInput
        )

    @property
    def obstacle(self) -> str:
        if self.campaign.started and self.campaign.phase == Phase.ORDERS:
            late = self.campaign.is_overdue(timezone.now())
            return "The deadline has passed. The organiser can move it." if late else ""
        return super().obstacle or "Orders cannot be given just now."

    @property
    def onward(self) -> str:
        return self.row_url("orders")

    def save(self, kept: Iterable[Order], new: Iterable[Order], *, ready: bool = False) -> None:
        enter_orders(
            self.campaign,
            self.roles.account,
            self.row.key,
            reduce(with_order, new, tuple(kept)),
            ready=ready,
            revision=self.cleaned_data["revision"],
            **self.grounds,
        )


class OrdersForm(_SideOrdersForm):
    """Every order that takes one choice. The rest have a page each, among the links."""

    page = "campaign/pages/desk/orders.html"
    advice = "You are offered only what this side could order, on what it can see."

    def lay_out(self) -> None:
        super().lay_out()
        self.title = f"Orders for {mid_sentence(self.row.name)}, turn {self.state.turn}"
        self.offered: dict[str, Order] = {}
        self.menus: list[str] = []
        order_sheet = self.order_sheet
        if saved := self._choices((each, "") for each in order_sheet.orders):
            self.fields["kept"] = forms.MultipleChoiceField(
                label="Saved orders",
                help_text="Untick one to withdraw it.",
                choices=saved,
                initial=[value for value, _ in saved],
                required=False,
                widget=forms.CheckboxSelectMultiple,
            )
        for command in commands_of(order_sheet):
            key, name = command.army.key, f"{command.army.name}, at {command.place_name}"
            self._ask(f"task-{key}", name, f"As now: {command.doing}", _tasks(command))
            stances = [(each.order, each.label) for each in command.stances if not each.chosen]
            now = "".join(each.label.lower() for each in command.stances if each.chosen)
            self._ask(f"stance-{key}", f"Stance of {command.army.name}", f"As now: {now}", stances)
        self._ask("building", "Build", "Nothing more", self._building())
        self._ask("diplomacy", "Diplomacy", "Nothing more", self._diplomacy())
        self.fields["ready"] = forms.BooleanField(
            label="Mark the side ready", required=False, initial=self.row.ready
        )
        self.links = list(self._links())

    def _choices(self, options: Iterable[Option]) -> list[tuple[str, str]]:
        choices = []
        for order, label in options:
            value = codec.to_json(Order, order)
            self.offered[value] = order
            choices.append((value, label or describe_order(self.order_sheet.view, order)))
        return choices

    def _ask(self, name: str, label: str, unchanged: str, options: Iterable[Option]) -> None:
        if choices := self._choices(options):
            self.menus.append(name)
            self.fields[name] = forms.ChoiceField(
                label=label, choices=[("", unchanged), *choices], required=False
            )

    def _building(self) -> Iterator[Option]:
        for key, holding in self.order_sheet.view.holdings.items():
            if holding.owner == self.row.key:
                report = PlaceReport(self.order_sheet, key)
                for each in report.building:
                    if not each.refusal:
                        yield each.order, f"{report.place.name}: {each.label.lower()}"

    def _diplomacy(self) -> Iterator[Option]:
        order_sheet = self.order_sheet
        for banner in order_sheet.view.sides.values():
            if banner.key != self.row.key:
                yield from ((each.order, "") for each in Neighbour(order_sheet, banner).choices)
        if not order_sheet.refusal([orders.Rebel()]):
            yield orders.Rebel(), "Rebel"

    def _links(self) -> Iterator[Link]:
        for army, form in _detailed_forms(self.order_sheet, QueryDict()):
            name = f"{self.order_sheet.view.armies[army].name}: " if army else ""
            query = urlencode({"form": form.prefix, "army": army})
            yield f"{name}{form.title}", f"{self.row_url('order')}?{query}"

    def rule(self) -> None:
        typed = self.cleaned_data
        kept = (self.offered[value] for value in typed.get("kept", ()))
        new = (self.offered[typed[name]] for name in self.menus if typed[name])
        self.save(kept, new, ready=typed["ready"])


def _tasks(command: Command) -> Iterator[Option]:
    yield from ((each.order, each.label) for each in (*command.tasks, *command.mergers))
    for place, label in command.way_labels:
        way, army = command.ways[place], command.army.key
        for then in OnArrival if way.hostile_fortress else [None]:
            march = orders.March(army=army, path=way.path, on_arrival=then)
            yield march, f"March to {label}" + (f", and {then}" if then else "")


def _detailed_forms(order_sheet: OrderSheet, sent: QueryDict) -> Iterator[tuple[str, OrderForm]]:
    """Each with the key of its army, if it has one."""
    recruiting = RecruitForm(order_sheet, sent)
    if order_sheet.is_open and recruiting.depots:
        yield "", recruiting
    for command in commands_of(order_sheet):
        for form in command.forms((*SIEGE_FORMS, *CAMP_FORMS), sent):
            yield command.army.key, form


class DetailedOrderForm(_SideOrdersForm):
    """One of the players' own forms sits inside this one."""

    page = "campaign/pages/desk/order.html"

    def lay_out(self) -> None:
        super().lay_out()
        asked = self.request.GET.get("army", ""), self.request.GET.get("form")
        offered: Sequence[tuple[str, OrderForm]] = list(
            _detailed_forms(self.order_sheet, self.request.POST)
        )
        found = [form for army, form in offered if (army, form.prefix) == asked]
        if not found:
            raise Http404
        self.order, army = found[0], self.order_sheet.view.armies.get(asked[0])
        self.title = f"{army.name if army else self.row}: {self.order.title.lower()}"
        self.advice = self.order.advice

    def clean(self) -> None:
        if not self.order.is_valid():
            raise forms.ValidationError("Nothing was saved. The form below says what to change.")

    def rule(self) -> None:
        self.save(self.order_sheet.orders, self.order.orders())
