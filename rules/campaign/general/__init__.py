"""C18: the computer general. It is given a side's view, as a player is, and nothing else."""

from rules.campaign.checks import OrderBook
from rules.campaign.general.intelligence import Intelligence
from rules.campaign.general.quartermaster import spend
from rules.campaign.general.statecraft import treat
from rules.campaign.general.strategy import Strategy
from rules.campaign.orders import Order
from rules.campaign.position import engaged_armies
from rules.campaign.state import Phase
from rules.campaign.view import View
from rules.reasons import Refusal


def plan_orders(view: View) -> tuple[Order, ...]:
    """Orders that `check_orders` accepts. The same view always gets the same orders."""
    if view.side is None or view.phase is not Phase.ORDERS:
        return ()
    known = Intelligence(view, view.side)
    moves = list(Strategy(known).orders())
    book, orders = OrderBook(view, view.side, engaged_armies(view)), []
    # Its advisers do not consult each other, so a wish that the rules refuse is dropped.
    for order in (*moves, *spend(known, moves), *treat(known)):
        try:
            book.enter(order)
        except Refusal:
            continue
        orders.append(order)
    return tuple(orders)
