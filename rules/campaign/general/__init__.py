"""C18: the computer general. It is given a side's view, as a player is, and nothing else."""

from rules.campaign.checks import OrderBook
from rules.campaign.general.intelligence import Intelligence
from rules.campaign.general.quartermaster import Quartermaster
from rules.campaign.general.statecraft import treat
from rules.campaign.general.strategy import Strategy
from rules.campaign.general.temper import STAND_IN, TEMPERS, Temper
from rules.campaign.levels import Level
from rules.campaign.orders import Order
from rules.campaign.position import engaged_armies
from rules.campaign.state import Phase
from rules.campaign.view import View
from rules.reasons import Refusal


def plan_orders(view: View, level: Level = Level.USUAL) -> tuple[Order, ...]:
    """Orders that `check_orders` accepts. The same view always gets the same orders."""
    return _plan(view, TEMPERS[level])


def stand_in(view: View) -> tuple[Order, ...]:
    """For an absent player: it risks little, and commits the side to nothing."""
    return _plan(view, STAND_IN)


def _plan(view: View, temper: Temper) -> tuple[Order, ...]:
    if view.side is None or view.phase is not Phase.ORDERS:
        return ()
    known = Intelligence(view, view.side, temper)
    moves = list(Strategy(known).orders())
    treaties = treat(known) if temper.governs else ()
    book, orders = OrderBook(view, view.side, engaged_armies(view)), []
    # Its advisers do not consult each other, so a wish that the rules refuse is dropped.
    for order in (*moves, *Quartermaster(known, moves).orders(), *treaties):
        try:
            book.enter(order)
        except Refusal:
            continue
        orders.append(order)
    return tuple(orders)
