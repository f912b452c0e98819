"""Giving orders or a result on the players' behalf."""

from collections.abc import Sequence
from uuid import UUID

from campaign.accounts.models import User
from campaign.models import Campaign, Engagement, Ruling, Submission
from campaign.models.log import ORDERS
from campaign.services import orders as orders_service
from campaign.services.attention import call_for_attention
from campaign.services.clock import restart_clock
from campaign.services.engagements import members_of
from campaign.services.game_news import pass_on
from campaign.services.rulings import log_ruling
from campaign.services.umpire.locking import making_a_ruling
from games import codec
from games import services as games
from games.errors import Stale
from rules.campaign.orders import Order
from rules.results import Result
from rules.words import mid_sentence


def is_unreadable(submission: Submission) -> bool:
    """Such a record stops its turn from resolving, until new orders are entered over it."""
    try:
        codec.from_json(ORDERS, submission.orders_json)
    except ValueError:
        return True
    return False


def enter_orders(
    campaign: Campaign,
    by: User,
    side_key: str,
    orders: Sequence[Order],
    reason: str,
    *,
    ready: bool = False,
    position: UUID | None = None,
    revision: int | None = None,
) -> Submission:
    """Replaces the side's orders, checked against what that side can see.

    `revision` is the one that the umpire saw, or 0 for none: a player's later one is never lost.
    """
    with making_a_ruling(campaign, by, reason, position):
        orders_service.check_open(campaign, campaign.turn)
        side = campaign.sides.get(key=side_key)
        earlier = orders_service.current_submission(side, campaign.turn)
        if revision not in (None, earlier.number if earlier else 0):
            raise Stale(f"{side} has given new orders since this page was opened. Open it again.")
        for broken in filter(is_unreadable, side.submissions.filter(turn=campaign.turn)):
            side.submissions.filter(pk=broken.pk).update(superseded=True)
        submission = orders_service.submit(
            campaign, side, lambda _: orders, Submission.Source.UMPIRE, by
        )
        side.ready, side.missed_turns = ready, 0
        side.save(update_fields=["ready", "missed_turns"])
        side.holders.update(ready=ready)
        name = mid_sentence(side)
        text = f"Orders were entered for {name}, with the receipt {submission.receipt}."
        log_ruling(campaign, by, Ruling.Kind.ORDERS, text, reason, known_to=[side.key])
        if campaign.pause == Campaign.Pause.SILENCE:
            restart_clock(campaign)
        call_for_attention(campaign)
        return submission


def uphold(
    campaign: Campaign,
    by: User,
    key: str,
    number: int,
    reason: str,
    *,
    position: UUID | None = None,
) -> None:
    """Lets one side's report stand, with the dice that it gave."""
    with making_a_ruling(campaign, by, reason, position):
        engagement = _still_open(campaign, key)
        games.decide(engagement.table, games.Person(by), reason, number=number)
        _pass_on(engagement)


def enter_result(
    campaign: Campaign,
    by: User,
    key: str,
    outcome: Result,
    reason: str,
    *,
    dice: Sequence[int] | None = None,
    basis: str = "",
    position: UUID | None = None,
) -> None:
    """Sets the result of a game, played or not, until it has reached the map."""
    with making_a_ruling(campaign, by, reason, position):
        engagement = _still_open(campaign, key)
        games.rule(engagement.table, outcome, reason, user=by, dice=dice, basis=basis)
        _pass_on(engagement)


def _still_open(campaign: Campaign, key: str) -> Engagement:
    engagement = campaign.engagements.open().filter(key=key).first()
    if engagement is None:
        raise Stale("That game’s turn is over. Rewind the campaign to change its result.")
    return engagement


def _pass_on(engagement: Engagement) -> None:
    pass_on(engagement, members_of(engagement.campaign))
    call_for_attention(engagement.campaign)
