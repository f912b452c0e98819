"""Saving a side's orders. Every revision is kept, and the last one saved is the one that counts."""

from collections.abc import Callable, Sequence

from django.utils import timezone

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Side, Submission
from campaign.models.log import ORDERS
from campaign.roles import roles_in
from campaign.services.attendance import note_deed, set_ready, staff_of
from campaign.services.attention import call_for_attention
from campaign.services.clock import restart_clock
from campaign.services.locking import changing, check_under_way
from games import codec
from games.errors import Stale
from rules.campaign import game
from rules.campaign.orders import Order
from rules.campaign.state import Phase
from rules.reasons import Refusal

MOST_REVISIONS = 1000

Change = Callable[[tuple[Order, ...]], Sequence[Order]]


def current_submission(side: Side, turn: int) -> Submission | None:
    return side.submissions.filter(turn=turn, superseded=False).last()


def save_orders(
    campaign: Campaign,
    by: User,
    orders: Sequence[Order],
    *,
    turn: int,
    epoch: int | None = None,
    ready: bool = False,
) -> Submission:
    """Replaces all of the side's orders that are this player's to give (C21)."""
    return amend_orders(campaign, by, lambda _: orders, turn=turn, epoch=epoch, ready=ready)


def amend_orders(
    campaign: Campaign,
    by: User,
    change: Change,
    *,
    turn: int,
    epoch: int | None = None,
    ready: bool = False,
) -> Submission:
    """Changes the orders as they stand under the lock, so two players of a side lose nothing."""
    with changing(campaign):
        member, side = roles_in(campaign, by).seat()
        check_open(campaign, turn, epoch)
        if member.missed_turns or side.missed_turns or side.away_until:  # or it would do nothing
            note_deed(campaign, by)
        staff = staff_of(campaign, side)

        def own_part(standing: tuple[Order, ...]) -> Sequence[Order]:
            return staff.within_remit(member, standing, change(standing))

        submission = submit(campaign, side, own_part, Submission.Source.PLAYER, by)
        set_ready(campaign, member, staff, ready)
        if campaign.pause == Campaign.Pause.SILENCE:
            restart_clock(campaign)
        if ready:
            call_for_attention(campaign)
        return submission


def check_open(campaign: Campaign, turn: int, epoch: int | None = None) -> None:
    """Orders close by the clock, whether or not the sweep has got to the campaign yet."""
    check_under_way(campaign)
    if epoch not in (None, campaign.epoch):
        raise Stale("The umpire has rewound the campaign since this page was loaded.")
    if turn != campaign.turn:
        raise Stale(f"Those orders are for turn {turn}, and it is now turn {campaign.turn}.")
    if campaign.phase != Phase.ORDERS or campaign.is_overdue(timezone.now()):
        raise Stale(f"Orders for turn {turn} have closed.")


def submit(campaign: Campaign, side: Side, change: Change, source: str, by: User) -> Submission:
    """Checks orders for a locked campaign against what the side can see, and files them."""
    earlier = current_submission(side, campaign.turn)
    standing = earlier.orders if earlier else ()
    orders = tuple(change(standing))
    if earlier and standing == orders and earlier.source != Submission.Source.COMPUTER:
        return earlier
    if earlier and earlier.number >= MOST_REVISIONS:
        raise Refusal(f"Orders can be changed {MOST_REVISIONS} times a turn.", field="orders")
    game.check_orders(game.view(store.load(campaign), side.key), orders)
    return file_orders(campaign, side, orders, source, by)


def file_orders(
    campaign: Campaign, side: Side, orders: Sequence[Order], source: str, by: User | None = None
) -> Submission:
    return side.submissions.create(
        turn=campaign.turn,
        number=side.submissions.filter(turn=campaign.turn).count() + 1,
        orders_json=codec.to_json(ORDERS, tuple(orders)),
        source=source,
        user=by,
        at=timezone.now(),
    )
