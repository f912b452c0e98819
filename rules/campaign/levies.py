"""C23: a side's field army regains its losses, in winter or by chance."""

from collections import Counter
from dataclasses import replace

from rules.campaign.draft import Draft
from rules.campaign.effects import PutArmy
from rules.campaign.events import Happening
from rules.campaign.rosters import fresh_key, listed, with_recruits
from rules.campaign.state import Army, Side
from rules.troops import Unit, elements
from rules.words import mid_sentence


def regain_in_winter(draft: Draft) -> None:
    settings = draft.settings
    if not (settings.armies_regain and settings.ends_year(draft.turn)):
        return
    for key, side in sorted(draft.sides.items()):
        number = sum(
            settings.regained_for_capital if place == side.capital else settings.regained_a_place
            for place, holding in draft.holdings.items()
            if holding.owner == key
        )
        regain(draft, side, number)


def field_army(draft: Draft, side: str | None) -> Army | None:
    armies = (army for army in draft.all_armies() if army.side == side and not army.garrison)
    return max(armies, key=lambda army: army.ap, default=None)


def regain(draft: Draft, side: Side, number: int) -> None:
    """A side that has lost its whole army begins another, with a general first."""
    army = field_army(draft, side.key) or _new_army(draft, side)
    if army is None:
        return
    if limit := draft.settings.army_limit:
        number = min(number, limit - elements(army.units) - len(army.fallen))
    units = army.units
    raised: Counter[Unit] = Counter()
    for _ in range(number):
        if (pattern := _most_wanted(side, units)) is None:
            break
        key = fresh_key("unit", [pattern.key, army.key, draft.turn], {it.key for it in units})
        units = with_recruits(units, replace(pattern, key=key, count=1))
        raised[pattern] += 1
    if raised:
        gained = listed(replace(pattern, count=count) for pattern, count in raised.items())
        grown = PutArmy(army=replace(army, units=units))
        draft.tell_of(army, Happening.REGAINED, grown, detail=gained)


def _most_wanted(side: Side, units: tuple[Unit, ...]) -> Unit | None:
    def share_held(pattern: Unit) -> float:
        return elements(it for it in units if it.name == pattern.name) / pattern.count

    wanted = [it for it in side.recruiting if it.type.fights and bool(it.role) != bool(units)]
    return min(wanted, key=share_held, default=None)


def _new_army(draft: Draft, side: Side) -> Army | None:
    """With no troops yet, at the capital if that is safe."""
    own = (place for place, each in sorted(draft.holdings.items()) if each.owner == side.key)
    safe = [place for place in own if not draft.has_enemy(side.key, place)]
    if not safe:
        return None
    return Army(
        key=fresh_key("army", ["levy", side.key, draft.turn], draft.armies),
        name=f"New army of {mid_sentence(side.name)}",
        side=side.key,
        place=side.capital if side.capital in safe else safe[0],
        units=(),
        arrived=draft.turn + 1,
    )
