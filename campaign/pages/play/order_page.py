"""What the buttons and forms on a player's pages do to the side's orders."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import reduce
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from pydantic_core import from_json

from campaign.pages.play.additions import with_more
from campaign.pages.play.forms import OrderForm, TurnForm
from campaign.pages.play.next_step import NextStep
from campaign.pages.play.order_sheet import OrderSheet
from campaign.pages.shared.access import show
from campaign.services import orders as service
from campaign.services.arrangements import leave_to_computer
from games import codec
from games.errors import Stale
from rules.campaign.orders import Order
from rules.campaign.wording import describe_order
from rules.reasons import Refusal

_GARBLED = "That is not an order that this page gives. Load the page again."


def order_page(
    request: HttpRequest,
    order_sheet: OrderSheet,
    template: str,
    context: Mapping[str, Any] | Callable[[], Mapping[str, Any]],
    forms: Iterable[OrderForm] = (),
) -> HttpResponse:
    """Shows a page, or takes an order from it. A refused form comes back as it was typed.

    A costly context can be given as a function, which an order that is taken never calls.
    """
    refusal, status = None, 200
    if request.method == "POST":
        try:
            messages.success(request, _carry_out(order_sheet, request.POST, forms))
        except Refusal as error:
            refusal, status = error, 409 if isinstance(error, Stale) else 400
        else:
            return redirect(request.path)
    shown: dict[str, Any] = {
        "order_sheet": order_sheet,
        "view": order_sheet.view,
        "refusal": refusal,
    }
    shown.update(context() if callable(context) else context)
    return show(request, order_sheet.roles, template, shown, status)


def _carry_out(order_sheet: OrderSheet, sent: QueryDict, forms: Iterable[OrderForm]) -> str:
    campaign, player = order_sheet.campaign, order_sheet.roles.account
    stamp = TurnForm(sent)
    if not stamp.is_valid():
        raise Refusal(_GARBLED)
    if key := sent.get("computer"):
        leave_to_computer(campaign, player, key, epoch=stamp.cleaned_data["epoch"])
        return "You have asked the computer to play that game."
    order_sheet.roles.seat()
    service.check_open(campaign, **stamp.cleaned_data)
    change, said = _change(order_sheet, sent, forms)
    lapsed = [each.order for each in order_sheet.given if each.lapses]
    was_ready, ready = order_sheet.roles.is_ready, "ready" in sent
    if ready and not was_ready:
        _check_warned(order_sheet, sent)
    submission = service.amend_orders(
        campaign,
        player,
        lambda orders: change(tuple(order for order in orders if order not in lapsed)),
        ready=ready,
        **stamp.cleaned_data,
    )
    if ready != was_ready:
        said += " You are ready." if ready else " You are no longer marked ready."
    return f"{said} Receipt {submission.receipt}.".strip()


def _check_warned(order_sheet: OrderSheet, sent: QueryDict) -> None:
    """The others may have become ready since the page was drawn."""
    next_step = NextStep(order_sheet.roles)
    if sent["ready"] != "last" and next_step.ends_the_turn and not next_step.is_solo:
        raise Stale(
            "You are now the last, so Ready ends the turn. Press it again when you are sure."
        )


def _change(
    order_sheet: OrderSheet, sent: QueryDict, forms: Iterable[OrderForm]
) -> tuple[service.Change, str]:
    """The change that was asked for, and how to tell of it."""
    if "withdraw" in sent:
        [gone] = _read(sent.getlist("withdraw")[:1])
        if not order_sheet.may_give(gone):
            raise order_sheet.staff.refusal(gone)
        said = f"Withdrawn: {describe_order(order_sheet.view, gone)}"
        return lambda orders: [order for order in orders if order != gone], said
    if "replace" in sent:
        if sent.get("revision", order_sheet.revision) != order_sheet.revision:
            raise Stale(
                "Your side’s orders have changed since that page was drawn, so nothing was "
                "replaced. Look at them, and try again."
            )
        whole = tuple(filter(order_sheet.may_give, _read(sent.getlist("order"))))
        return lambda _: whole, "Your orders are saved." if whole else "You now have no orders."
    if "form" not in sent:
        return _given(order_sheet, _read(sent.getlist("give")), ())
    return _given(order_sheet, _filled_in(sent, forms), _read(sent.getlist("instead_of")))


def _given(
    order_sheet: OrderSheet, new: Sequence[Order], instead_of: Sequence[Order]
) -> tuple[service.Change, str]:
    def change(orders: tuple[Order, ...]) -> Sequence[Order]:
        if any(each not in orders for each in instead_of):
            raise Stale("That order has been changed or withdrawn since this page was drawn.")
        return reduce(with_more, new, tuple(each for each in orders if each not in instead_of))

    standing = change(order_sheet.orders)
    said = (describe_order(order_sheet.view, each) for each in standing[len(standing) - len(new) :])
    return change, " ".join(said)


def _filled_in(sent: QueryDict, forms: Iterable[OrderForm]) -> Sequence[Order]:
    form = next((each for each in forms if each.prefix == sent["form"]), None)
    if form is None:
        raise Stale("That order can no longer be given here.")
    if not form.is_valid():
        raise Refusal("Nothing was saved. The form below says what to change.")
    return form.orders()


def _read(texts: Sequence[str]) -> tuple[Order, ...]:
    try:
        orders: tuple[Order, ...] = codec.parse(tuple[Order, ...], list(map(from_json, texts)))
    except (ValueError, TypeError, Refusal):
        raise Refusal(_GARBLED) from None
    return orders
