"""How places change hands: in the open (C8), at the gates (C9), by storm and by surrender (C12)."""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign.contact import force_of
from rules.campaign.draft import Draft
from rules.campaign.effects import PutArmy, PutHolding, RemoveArmy
from rules.campaign.events import Happening
from rules.campaign.losses import lose
from rules.campaign.lots import DiceFor
from rules.campaign.orders import Stance, Surrender
from rules.campaign.position import engaged_places
from rules.campaign.prestige import award, credit_losses
from rules.campaign.retreat import Retreats, approaches
from rules.campaign.rosters import can_fight, chosen, fresh_key, joined
from rules.campaign.sieges import besiegers, holding_the_field, removal
from rules.campaign.sight import forget
from rules.campaign.state import Army
from rules.dice import Dice
from rules.results import Ending, Fate
from rules.siege.honours import commands, march_out, pick, throw_for_honours
from rules.troops import Unit, elements
from rules.words import and_list


def take_place(draft: Draft, place: str, side: str | None, how: Happening, count: int = 0) -> None:
    if place in draft.sieges:
        draft.note(*removal(draft, place))
    holding = draft.holdings[place]
    taken = replace(holding, owner=side, taken_on=draft.turn, taken_from=holding.owner, barred=())
    draft.announce(
        how, PutHolding(holding=taken), side=side, other=holding.owner, place=place, count=count
    )
    if holding.fortress and how is not Happening.REVOLTED:
        award(draft, side, draft.settings.fortress_prestige, f"taking {draft.map.name(place)}")


def open_gates(draft: Draft, place: str) -> None:
    """C9: a fortress with nobody inside goes to whoever holds the field."""
    if not draft.inside(place) and (armies := holding_the_field(draft, place)):
        take_place(draft, place, armies[0].side, Happening.GATES_OPENED)


def take_open_places(draft: Draft) -> None:
    """C8: an unfortified place goes to whoever is left holding it."""
    held_over = engaged_places(draft)
    for place in draft.occupied():
        holding = draft.holdings[place]
        if holding.fortress or place in held_over:
            continue
        if draft.has_enemy(holding.owner, place) and (armies := holding_the_field(draft, place)):
            take_place(draft, place, armies[0].side, Happening.PLACE_TAKEN)


def honours_roster(armies: Sequence[Army]) -> tuple[Unit, ...]:
    return joined(*(army.units for army in armies))


def surrender(
    draft: Draft, place: str, order: Surrender | None, dice: Dice, retreats: Retreats
) -> None:
    """S18. Typed dice are for the commands of the side that gave the order, which come first."""
    side = draft.armies[order.army].side if order else None
    inside = sorted(draft.inside(place), key=lambda army: army.side != side)
    roster = honours_roster(inside)
    thrown = throw_for_honours(roster, DiceFor(dice, f"surrender/{place}"))
    typed, first = (order.dice, order.first) if order else ((), ())
    thrown |= dict(zip(commands(roster), typed, strict=False))
    counts = {unit.key: unit.count for unit in roster}
    wishes = {key: counts[key] for key in first if key in counts}
    fates = march_out(roster, pick(roster, thrown, wishes))
    source = "thrown at the table" if typed else "thrown by the server"
    shown = and_list([str(die) for die in thrown.values()])
    draft.announce(Happening.HONOURS_THROWN, place=place, name=source, detail=shown)
    victors = [draft.armies[key] for key in _seniority(draft, place)]
    prisoners = {fate.unit: fate.captured for fate in fates}
    lost = [unit for army in inside for unit in lose(draft, army, prisoners)]
    fall(draft, place, Ending.SURRENDERED, fates, retreats)
    credit_losses(draft, place, victors, (), lost)


def _seniority(draft: Draft, place: str) -> tuple[str, ...]:
    return force_of(draft, besiegers(draft, draft.sieges[place])).armies


def fall(
    draft: Draft, place: str, ending: Ending, fates: Sequence[Fate], retreats: Retreats
) -> None:
    """C12: the fortress changes hands, and those who got out go as a new army for each side."""
    captor = draft.sieges[place].besieger
    away = {fate.unit: fate.fled + fate.marched_out for fate in fates}
    inside = draft.inside(place)
    cut = approaches(besiegers(draft, draft.sieges[place]), draft.turn)
    bands = [
        band
        for side in dict.fromkeys(army.side for army in inside)
        if (band := _survivors(draft, [army for army in inside if army.side == side], away))
    ]
    draft.note(*(RemoveArmy(army=army.key) for army in inside))
    draft.note(*(PutArmy(army=band) for band in bands))
    forget(draft, [army.key for army in inside], by=draft.sides)
    stormed = ending is Ending.STORMED
    out = sum(elements(band.units) for band in bands)
    take_place(draft, place, captor, Happening.STORMED if stormed else Happening.SURRENDERED, out)
    for band in bands:
        if stormed:
            retreats.add(band, captor, draft.turn, cut, told_as=Happening.FLED)
        else:
            retreats.escort(band)


def _survivors(draft: Draft, armies: Sequence[Army], away: dict[str, int]) -> Army | None:
    units = joined(*(chosen(army.units, away) for army in armies))
    if not can_fight(units):
        return None
    side, place = armies[0].side, armies[0].place
    fallen = [general for army in armies for general in army.fallen]
    return Army(
        key=fresh_key("army", ["survivors", side, place, draft.turn], draft.armies),
        name=f"Survivors of {draft.map.name(place)}",
        side=side,
        place=place,
        units=units,
        stance=Stance.AVOID_BATTLE,
        fallen=() if any(unit.role for unit in units) else tuple(fallen[:1]),
    )
