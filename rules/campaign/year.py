"""C3, C13 and C14: supply, winter, income, revolts and the events that a scenario brings."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from functools import partial

from rules.campaign.conquest import take_place
from rules.campaign.draft import Draft
from rules.campaign.effects import Effect, Pay, PutArmy, Unschedule
from rules.campaign.events import Happening
from rules.campaign.levies import field_army, regain
from rules.campaign.losses import liable, lose, sufferers
from rules.campaign.lots import one_in
from rules.campaign.position import engaged_armies, is_friendly_place, is_supplied
from rules.campaign.prestige import leader
from rules.campaign.rosters import fresh_key, listed
from rules.campaign.state import Army, ScheduledEvent
from rules.dice import Dice
from rules.troops import elements
from rules.words import so_many


def suffer_attrition(draft: Draft, dice: Dice) -> None:
    """C13: one element in ten, once, whether for want of supply or of winter quarters."""
    frozen = engaged_armies(draft)
    suffering = [
        (army, cause)
        for army in draft.all_armies()
        if army.key not in frozen and (cause := _hardship(draft, army))
    ]
    for army, cause in suffering:
        every, among = draft.settings.attrition_one_in, elements(liable(army))
        number = one_in(every, among, dice, f"attrition/{army.key}")
        lose(draft, army, sufferers([army], number), cause)


def _hardship(draft: Draft, army: Army) -> Happening | None:
    if army.side is None or is_friendly_place(draft, army.side, army.place):
        return None
    has_enemy = partial(draft.has_enemy, army.side)
    if draft.settings.supply and not is_supplied(draft, army.side, army.place, has_enemy):
        return Happening.HUNGERED
    return Happening.FROZE if draft.settings.is_winter(draft.turn) else None


def collect_income(draft: Draft) -> None:
    """C14 and C15: a tributary hands on a third of what its places pay, in whole AP."""
    settings = draft.settings
    if not settings.income or not (settings.income_each_turn or settings.ends_year(draft.turn)):
        return
    takings: dict[str, list[Pay]] = defaultdict(list)
    for key, holding in sorted(draft.holdings.items()):
        place = draft.map.place[key]
        if holding.owner and place.income:
            paid = Pay(side=holding.owner, amount=place.income, reason=f"Income from {place.name}")
            takings[holding.owner].append(paid)
    for side, payments in sorted(takings.items()):
        income = sum((each.amount for each in payments), Decimal(0))
        draft.tell([side], Happening.INCOME, *payments, side=side, detail=f"{income:f}")
        if (overlord := draft.sides[side].overlord) and settings.tribute:
            _pay_tribute(draft, side, overlord, income // settings.tribute_one_in)


def _pay_tribute(draft: Draft, side: str, overlord: str, due: Decimal) -> None:
    if due:
        draft.tell(
            (side, overlord),
            Happening.TRIBUTE,
            Pay(side=side, amount=-due, reason=f"Tribute to {draft.sides[overlord].name}"),
            Pay(side=overlord, amount=due, reason=f"Tribute from {draft.sides[side].name}"),
            side=side,
            other=overlord,
            detail=f"{due:f}",
        )


def stir_revolt(draft: Draft, dice: Dice) -> None:
    """C14: one ungarrisoned conquest of the leading side may revolt, and is then neutral."""
    if not (draft.settings.revolts and draft.settings.ends_year(draft.turn)):
        return
    side = leader(draft)
    restless = [
        place
        for place, holding in sorted(draft.holdings.items())
        if side
        and holding.owner == side
        and holding.homeland != side
        and not draft.armies_at(place)
    ]
    if restless and dice.d6("revolt") >= draft.settings.revolt_on:
        place = restless[dice.choose("revolt/where", len(restless))]
        take_place(draft, place, None, Happening.REVOLTED)


def bring_events(draft: Draft, dice: Dice) -> None:
    """C3. Extra march points last for the one turn that follows."""
    for army in draft.all_armies():
        if army.extra_march:
            draft.update(replace(army, extra_march=0))
    events = [event for _, event in sorted(draft.scheduled.items())]
    due = [event for event in events if 0 < event.turn <= draft.turn]
    if chances := [event for event in events if not event.turn]:
        due.append(_by_chance(draft, chances, dice))
    for event in due:
        _bring(draft, event)
    for event in due:
        if event.march_points:
            _hasten(draft, event)


def _by_chance(draft: Draft, chances: list[ScheduledEvent], dice: Dice) -> ScheduledEvent:
    """C23: one line of the table. If it names no side but does something, a side is diced too."""
    event = chances[dice.choose("chance", len(chances))]
    if event.side or not (event.money or event.march_points or event.elements):
        return event
    side = draft.sides[sorted(draft.sides)[dice.choose("chance/whose", len(draft.sides))]]
    return replace(event, side=side.key, text=f"{side.name}: {event.text}")


def _bring(draft: Draft, event: ScheduledEvent) -> None:
    effects: list[Effect] = [Unschedule(event=event.key)] if event.turn else []
    if event.side and (money := max(event.money, -draft.sides[event.side].treasury)):
        effects.append(Pay(side=event.side, amount=money, reason=event.text))
    if event.public or event.side is None:
        draft.announce(Happening.NEWS, *effects, detail=event.text)
    else:
        draft.tell([event.side], Happening.NEWS, *effects, detail=event.text)
    if event.side and event.elements:
        _gain_or_lose(draft, event.side, event.elements)
    if event.units and event.place:
        army = Army(
            key=fresh_key("army", ["event", event.key], draft.armies),
            name=event.army_name or "Reinforcements",
            side=event.side,
            place=event.place,
            units=event.units,
            arrived=draft.turn + 1,
        )
        draft.tell_of(army, Happening.REINFORCED, PutArmy(army=army), detail=listed(army.units))


def _gain_or_lose(draft: Draft, side: str, number: int) -> None:
    """An army whose game is held over must stay as it was set out."""
    army = field_army(draft, side)
    if number > 0:
        regain(draft, draft.sides[side], number)
    elif army and army.key not in engaged_armies(draft):
        lose(draft, army, sufferers([army], min(-number, elements(army.units) - 1)))


def _hasten(draft: Draft, event: ScheduledEvent) -> None:
    hastened = (
        PutArmy(army=replace(army, extra_march=army.extra_march + event.march_points))
        for army in draft.all_armies()
        if army.side == event.side and not army.garrison
    )
    points = so_many(event.march_points, "extra march point")
    draft.tell([event.side], Happening.HASTENED, *hastened, side=event.side, detail=points)
