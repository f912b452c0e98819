"""C23: a city needs no garrison, and its siege is one die a turn."""

from rules.campaign.conquest import take_place
from rules.campaign.draft import Draft
from rules.campaign.effects import RemoveArmy
from rules.campaign.events import Happening
from rules.campaign.losses import lose, sufferers
from rules.campaign.position import Position, is_inside
from rules.campaign.prestige import credit_army
from rules.campaign.sieges import besiegers, lay_siege, removal, review
from rules.campaign.sight import forget
from rules.dice import Dice
from rules.troops import elements

FALLS_ON = 5


def needed(position: Position, place: str) -> int:
    """One more with a field army inside, and one less for each earlier turn."""
    siege = position.sieges.get(place)
    earlier = position.turn - siege.began if siege else 0
    return max(1, FALLS_ON + has_army_inside(position, place) - earlier)


def has_army_inside(position: Position, place: str) -> bool:
    return any(is_inside(position, it) and not it.garrison for it in position.armies_at(place))


def besiege(draft: Draft, place: str, dice: Dice) -> None:
    if draft.settings.is_winter(draft.turn):
        if siege := draft.sieges.get(place):
            ended = removal(draft, place)
            lifted = Happening.SIEGE_LIFTED
            draft.announce(lifted, *ended, side=siege.besieger, place=place, detail=" for winter")
        return
    if place in draft.sieges:
        review(draft, place)
    elif hindrance := lay_siege(draft, place):
        draft.tell_of(*hindrance)
    if place in draft.sieges:
        _throw(draft, place, dice)


def _throw(draft: Draft, place: str, dice: Dice) -> None:
    """Others hear only of a fall, since the number needed would tell them who is inside."""
    siege, least, die = draft.sieges[place], needed(draft, place), dice.d6(f"siege/{place}")
    told = siege.besieger, draft.holdings[place].owner
    draft.tell(
        told,
        Happening.SIEGE_THROWN,
        side=siege.besieger,
        place=place,
        count=die,
        second_count=least,
    )
    if die < least:
        army = draft.lots.strongest_first(besiegers(draft, siege))[0]
        lose(draft, army, sufferers([army], 1))
        return
    inside = draft.inside(place)
    for army in inside:
        gone, count = RemoveArmy(army=army.key), elements(army.units)
        draft.announce(Happening.LAID_DOWN_ARMS, gone, side=army.side, place=place, count=count)
        credit_army(draft, siege.besieger, army, place, "prisoners taken")
    forget(draft, [army.key for army in inside], by=draft.sides)
    take_place(draft, place, siege.besieger, Happening.PLACE_TAKEN)
