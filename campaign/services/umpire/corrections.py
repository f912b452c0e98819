"""Changing the position by a ruling. The rules see that it stays consistent."""

from collections.abc import Sequence
from dataclasses import replace
from uuid import UUID

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Record, Ruling
from campaign.services import turns
from campaign.services.attention import call_for_attention
from campaign.services.rulings import log_ruling
from campaign.services.umpire.locking import making_a_ruling
from rules.campaign import game
from rules.campaign.corrections import AddEvent, AwardPrestige, CancelEvent, Correction
from rules.campaign.state import State
from rules.reasons import Refusal
from rules.words import with_capital

_STOCK_REASON = "Umpire’s ruling"


def correct(
    campaign: Campaign,
    by: User,
    corrections: Sequence[Correction],
    reason: str,
    *,
    position: UUID | None = None,
) -> None:
    """All of them or none. Each is logged apart, for some may be public and others secret.

    A reason that is given for a secret is as secret, so public ones beside it go without.
    """
    with making_a_ruling(campaign, by, reason, position):
        if not corrections:
            raise Refusal("Nothing here is different from how it stands.")
        state = store.load(campaign)
        public = _which_are_public(state, corrections)
        for correction, is_public in zip(corrections, public, strict=True):
            if is_public and not all(public):
                state = _make(campaign, by, state, _without(correction, reason), _STOCK_REASON)
            else:
                state = _make(campaign, by, state, correction, reason)
        call_for_attention(campaign)


def _which_are_public(state: State, corrections: Sequence[Correction]) -> list[bool]:
    public = []
    for correction in corrections:
        events = game.correct(state, correction)
        public.append(events[0].known_to is None)
        state = game.fold(state, events)
    return public


def _without(correction: Correction, reason: str) -> Correction:
    if isinstance(correction, AwardPrestige) and correction.reason == reason:
        return replace(correction, reason=_STOCK_REASON)
    return correction


def _make(campaign: Campaign, by: User, state: State, correction: Correction, reason: str) -> State:
    events = game.correct(state, correction)
    after = turns.record(campaign, state, Record.Step.RULING, events)
    words, known_to, event = events[0].detail, events[0].known_to, ""
    if isinstance(correction, AddEvent):
        event, side = correction.event.key, correction.event.side
        known_to = (side,) if side and not correction.event.public else None
    if isinstance(correction, CancelEvent):
        event = correction.event
    is_event = isinstance(correction, AddEvent | CancelEvent)
    log_ruling(
        campaign,
        by,
        Ruling.Kind.EVENT if is_event else Ruling.Kind.CORRECTION,
        f"{with_capital(words)}.",
        reason,
        known_to=known_to,
        record=campaign.records.last(),
        event=event,
    )
    return after
