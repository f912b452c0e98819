"""One person's view of the campaign, with their side's orders as they stand."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from django.utils import timezone

from campaign.models import Submission
from campaign.roles import Roles
from campaign.services.attendance import staff_of
from campaign.services.orders import current_submission
from campaign.staff import Staff
from rules.campaign.advice import standing_order
from rules.campaign.checks import OrderBook, check_orders, slot, with_order
from rules.campaign.orders import AskForGame, Order, Purchase, SetStance, Task
from rules.campaign.position import engaged_armies
from rules.campaign.purchases import price
from rules.campaign.state import Army, Banner, Offer, Phase
from rules.campaign.wording import describe_order
from rules.reasons import Refusal


@dataclass(frozen=True)
class Given:
    """A saved order. An umpire's ruling may since have made it impossible, and then it lapses."""

    order: Order
    text: str
    cost: Decimal
    lapses: str
    is_own: bool


@dataclass(frozen=True)
class Choice:
    """An order that takes one tap to give."""

    order: Order
    label: str
    hint: str = ""
    chosen: bool = False
    cost: Decimal | None = None
    refusal: str = ""
    confirm: str = ""
    replaces: str = ""


class OrderSheet:
    def __init__(self, roles: Roles) -> None:
        self.roles, self.campaign = roles, roles.campaign
        self.view = roles.view()
        # Kept beside the view, so that a page's forms are for the very turn that it shows.
        self.turn, self.epoch = self.view.turn, self.campaign.epoch

    @cached_property
    def is_open(self) -> bool:
        """Whether this person can give orders now."""
        if self.view.side is None or self.view.phase is not Phase.ORDERS:
            return False
        return self.campaign.started and not self.campaign.is_overdue(timezone.now())

    def owns(self, army: Army) -> bool:
        return army.side is not None and army.side == self.roles.side_key

    @cached_property
    def staff(self) -> Staff:
        side = self.roles.side
        return staff_of(self.campaign, side) if side else Staff((), self.turn, 1)

    @property
    def has_places(self) -> bool:
        return any(each.owner == self.roles.side_key for each in self.view.holdings.values())

    @property
    def own_army(self) -> str:
        return self.roles.member.army if self.roles.member else ""

    @property
    def leads(self) -> bool:
        return self.roles.member in self.staff.leaders

    def may_order(self, army: Army) -> bool:
        member = self.roles.member
        return member is not None and self.owns(army) and self.staff.may_order(member, army.key)

    def may_give(self, order: Order) -> bool:
        return self.roles.member is not None and self.staff.may_give(self.roles.member, order)

    @cached_property
    def submission(self) -> Submission | None:
        side = self.roles.side
        return current_submission(side, self.turn) if side else None

    @property
    def revision(self) -> str:
        """Sent back by a form that would replace every order, so that none goes unseen."""
        own = [
            it for it in (self.submission.orders if self.submission else ()) if self.may_give(it)
        ]
        return hashlib.sha256(repr(own).encode()).hexdigest()[:12] if own else ""

    @cached_property
    def given(self) -> list[Given]:
        """Empty once the armies have moved, for the orders no longer fit the map."""
        side = self.view.side
        if side is None or self.submission is None or self.view.phase is not Phase.ORDERS:
            return []
        book = OrderBook(self.view, side, engaged_armies(self.view))
        return [self._enter(book, order) for order in self.submission.orders]

    @cached_property
    def rewound(self) -> list[Given]:
        """What the side had ordered for this turn before a rewind, until it gives new orders."""
        side, row = self.view.side, self.roles.side
        if not (self.epoch and side and row and self.is_open) or self.submission:
            return []
        undone = row.submissions.filter(turn=self.turn, superseded=True)
        last = undone.exclude(source=Submission.Source.COMPUTER).last()
        book = OrderBook(self.view, side, engaged_armies(self.view))
        return [self._enter(book, order) for order in last.orders] if last else []

    def _enter(self, book: OrderBook, order: Order) -> Given:
        before, lapses = book.spent, ""
        try:
            book.enter(order)
        except Refusal as refusal:
            lapses = str(refusal)
        text = describe_order(self.view, order)
        return Given(order, text, book.spent - before, lapses, self.may_give(order))

    @cached_property
    def orders(self) -> tuple[Order, ...]:
        return tuple(each.order for each in self.given if not each.lapses)

    @cached_property
    def tasks(self) -> dict[str, Task]:
        return {order.army: order for order in self.orders if isinstance(order, Task)}

    def task_of(self, army: Army) -> Task:
        return self.tasks.get(army.key) or standing_order(self.view, army)

    def given_with(self, name: str, value: str) -> list[Given]:
        """The saved orders about one army, place or side."""
        return [each for each in self.given if getattr(each.order, name, None) == value]

    @property
    def offers(self) -> list[tuple[Offer, Banner]]:
        """Those made to this side that it has not answered."""
        return [
            (offer, self.view.sides[offer.by])
            for offer in self.view.offers
            if offer.to == self.roles.side_key
            and self.leads
            and not self.given_with("side", offer.by)
        ]

    @property
    def purchases(self) -> list[Given]:
        return [each for each in self.given if isinstance(each.order, Purchase)]

    @property
    def spent(self) -> Decimal:
        return sum((each.cost for each in self.given), Decimal(0))

    @property
    def left(self) -> Decimal:
        return self.view.side.treasury - self.spent if self.view.side else Decimal(0)

    def refusal(self, orders: Iterable[Order]) -> Refusal | None:
        try:
            check_orders(self.view, tuple(orders))
        except Refusal as refusal:
            return refusal
        return None

    def choices(self, offers: Iterable[Choice]) -> list[Choice]:
        """Those that the rules allow. One that is only too dear stays, and says so."""
        if not self.is_open:
            return []
        own = (offer for offer in offers if self.may_give(offer.order))
        return [choice for offer in own if (choice := self._judge(offer))]

    def _judge(self, offer: Choice) -> Choice | None:
        order, side, cost = offer.order, self.view.side, None
        alone = self.refusal([order])
        if alone and not (isinstance(order, Purchase) and alone.clause == "C14"):
            return None
        if side and isinstance(order, Purchase):
            cost = price(self.view, side, order)
        together = self.refusal(with_order(self.orders, order))
        chosen = offer.chosen or order in self.orders
        reason = together.reason if together else ""
        return Choice(
            order,
            offer.label,
            offer.hint,
            chosen,
            cost,
            reason,
            offer.confirm,
            self._lost_to(order),
        )

    def _lost_to(self, order: Order) -> str:
        """The saved order that this would take the place of. An army's page shows its own."""
        if isinstance(order, AskForGame | SetStance | Task):
            return ""
        rivals = (each for each in self.given if slot(each.order) == slot(order))
        return next((each.text for each in rivals if each.order != order), "")
