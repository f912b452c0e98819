"""What a side, or the public, is told of a turn, and the ledger of a treasury (C16)."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from rules.campaign.effects import Pay
from rules.campaign.events import Event, Happening
from rules.campaign.sentences import SENTENCES
from rules.campaign.state import State
from rules.campaign.view import View
from rules.words import mid_sentence, so_many, with_capital

_PAYMENTS = Happening.INCOME, Happening.TRIBUTE


@dataclass(frozen=True, kw_only=True)
class Line:
    """One sentence of a report. It is `public` if everybody is told it."""

    turn: int
    kind: Happening
    text: str
    place: str | None
    public: bool


def report(names: State | View, events: Iterable[Event], side: str | None) -> list[Line]:
    """With no side, the public account. `names` gives only the names of sides and places."""
    known = (event for event in events if event.known_to is None or side in event.known_to)
    return full_report(names, known)


def full_report(names: State | View, events: Iterable[Event]) -> list[Line]:
    """Every side's news together: for umpires, and for all once the campaign is over."""
    lines: list[Line] = []
    sighted = set()  # several sides may have seen the same army
    for event in events:
        if event.kind is Happening.NOTED:
            continue
        line = Line(
            turn=event.turn,
            kind=event.kind,
            text=_sentence(names, event),
            place=event.to or event.place,
            public=event.known_to is None,
        )
        if line not in sighted:
            lines.append(line)
        if event.kind is Happening.SIGHTED:
            sighted.add(line)
    return lines


def _sentence(names: State | View, event: Event) -> str:
    def side(key: str | None) -> str:
        return mid_sentence(names.sides[key].name) if key else "the neutrals"

    terms = names.settings.terms
    text = SENTENCES[event.kind].format(
        side=side(event.side),
        other=side(event.other),
        place=names.map.name(event.place) if event.place else "",
        to=names.map.name(event.to) if event.to else "",
        name=event.name,
        second_name=event.second_name,
        count=event.count,
        second_count=event.second_count,
        elements=terms.so_many(event.count),
        second_elements=terms.so_many(event.second_count),
        money=terms.amount(Decimal(event.detail)) if event.kind in _PAYMENTS else "",
        generals=so_many(event.count, "new general"),
        turns=so_many(event.count, "turn"),
        detail=event.detail,
    )
    return with_capital(text.replace(f" lost {terms.so_many(0)}", " lost nothing"))


@dataclass(frozen=True, kw_only=True)
class Entry:
    turn: int
    reason: str
    amount: Decimal
    balance: Decimal


def ledger(events: Iterable[Event], side: str, treasury: Decimal) -> list[Entry]:
    """Oldest first. `treasury` is what the side has after the last of these events."""
    payments = [
        (event.turn, effect)
        for event in events
        for effect in event.effects
        if isinstance(effect, Pay) and effect.side == side
    ]
    balance, entries = treasury - sum(paid.amount for _, paid in payments), []
    for turn, paid in payments:
        balance += paid.amount
        entries.append(Entry(turn=turn, reason=paid.reason, amount=paid.amount, balance=balance))
    return entries
