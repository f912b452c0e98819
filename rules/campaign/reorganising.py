"""C4: splitting and merging armies, and leaving or taking up garrisons."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.campaign.draft import Draft
from rules.campaign.effects import Effect, PutArmy, PutSiege, RemoveArmy
from rules.campaign.events import Happening
from rules.campaign.orders import LeaveGarrison, Merge, Split, TakeUpGarrison
from rules.campaign.position import detachment, garrison_of
from rules.campaign.rosters import chosen, count_by_key, fresh_key, joined, listed
from rules.campaign.state import Army
from rules.siege.roster import survivors
from rules.troops import Unit


def garrison_for(draft: Draft, place: str) -> Army:
    """The place's garrison, or a new one with nobody in it yet."""
    return garrison_of(draft, place) or Army(
        key=fresh_key("garrison", [place, draft.turn], draft.armies),
        name=f"Garrison of {draft.map.name(place)}",
        side=draft.holdings[place].owner,
        place=place,
        units=(),
        garrison=True,
    )


def split(draft: Draft, order: Split) -> None:
    army = draft.armies[order.army]
    going = detachment(draft, army, order.units)
    general = next(unit for unit in joined(going.units) if unit.role)
    new = replace(
        going,
        key=fresh_key("army", [general.key, draft.turn], draft.armies),
        name=" ".join(order.name.split()) or f"Army of {general.name}",
        units=(),
        path=order.path,
        on_arrival=None,
        suffer_first=(),
        fallen=(),
    )
    _transfer(draft, army, new, order.units, Happening.SPLIT)


def leave_garrison(draft: Draft, order: LeaveGarrison) -> None:
    army = draft.armies[order.army]
    _transfer(draft, army, garrison_for(draft, army.place), order.units, Happening.GARRISON_LEFT)


def take_up_garrison(draft: Draft, order: TakeUpGarrison) -> None:
    army = draft.armies[order.army]
    garrison = garrison_for(draft, army.place)
    _transfer(
        draft,
        garrison,
        army,
        order.units or count_by_key(garrison.units),
        Happening.GARRISON_TAKEN_UP,
    )


def merge(draft: Draft, order: Merge) -> None:
    if order.army in draft.armies and order.into in draft.armies:
        army = draft.armies[order.army]
        _transfer(draft, army, draft.armies[order.into], count_by_key(army.units), Happening.MERGED)


def _transfer(
    draft: Draft, source: Army, target: Army, counts: Mapping[str, int], how: Happening
) -> None:
    """A whole unit keeps its key. Part of one becomes a unit of its own."""
    left, going = survivors(source.units, counts), chosen(source.units, counts)
    divided = {unit.key for unit in left}
    new_keys = {
        unit.key: fresh_key("unit", [unit.key, target.key, draft.turn])
        for unit in going
        if unit.key in divided
    }
    arriving = [replace(unit, key=new_keys.get(unit.key, unit.key)) for unit in going]
    # C6: having avoided battle is not shed by changing armies.
    avoided_on = max(source.avoided_on or 0, target.avoided_on or 0) or None
    grown = replace(target, units=joined(target.units, arriving), avoided_on=avoided_on)
    rest = (
        PutArmy(army=replace(source, units=joined(left))) if left else RemoveArmy(army=source.key)
    )
    draft.tell_of(
        source,
        how,
        rest,
        PutArmy(army=grown),
        *_recounted(draft, going, new_keys),
        detail=listed(going),
        second_name=target.name,
    )


def _recounted(draft: Draft, going: Sequence[Unit], new_keys: Mapping[str, str]) -> list[Effect]:
    """C9: elements already in a siege's tally are still known to it under their new keys."""
    effects: list[Effect] = []
    for _, siege in sorted(draft.sieges.items()):
        counted = dict(siege.counted)
        for unit in chosen(going, siege.counted):
            if unit.key in new_keys:
                counted[unit.key] -= unit.count
                counted[new_keys[unit.key]] = unit.count
        if counted != siege.counted:
            effects.append(PutSiege(siege=replace(siege, counted=counted)))
    return effects
