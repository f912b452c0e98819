"""C9, C11 and C12: laying a siege, keeping it up, and giving it up."""

from dataclasses import replace

from rules.campaign.draft import Draft, strength
from rules.campaign.effects import PutHolding, PutSiege, RemoveSiege
from rules.campaign.events import Happening
from rules.campaign.losses import add_to_tally, liable, lose, sufferers
from rules.campaign.lots import one_in
from rules.campaign.position import is_barred, is_hostile_fortress, lines_are_closed
from rules.campaign.prestige import award
from rules.campaign.state import Army, Siege
from rules.dice import Dice
from rules.siege.abandonment import Tally
from rules.troops import elements


def at_the_gates(draft: Draft, place: str) -> list[Army]:
    """The armies in the open before a fortress that is hostile to them."""
    return [
        army
        for army in draft.in_the_open(place)
        if army.side and is_hostile_fortress(draft, army.side, place)
    ]


def besiegers(draft: Draft, siege: Siege) -> list[Army]:
    friendly = draft.politics.friendly
    return [a for a in at_the_gates(draft, siege.place) if friendly(siege.besieger, a.side)]


def holding_the_field(draft: Draft, place: str) -> list[Army]:
    """Those hostile to the place's owner with no enemy left in the open: the strongest first."""
    armies, politics = draft.in_the_open(place), draft.politics
    unopposed = [
        army
        for army in armies
        if army.side
        and politics.hostile(army.side, draft.holdings[place].owner)
        and not any(politics.hostile(army.side, other.side) for other in armies)
    ]

    def rank(army: Army) -> tuple[object, ...]:
        return -strength(each for each in unopposed if each.side == army.side), army.arrived

    unopposed = draft.lots.ranked(unopposed, rank)
    return [army for army in unopposed if politics.friendly(army.side, unopposed[0].side)]


def _is_strong_enough(draft: Draft, armies: list[Army], place: str) -> bool:
    return draft.settings.garrison_odds * strength(armies) >= strength(draft.inside(place))


def lay_siege(draft: Draft, place: str) -> tuple[Army, Happening] | None:
    """C9. Returns the army that holds the field and why it cannot, if so."""
    armies = holding_the_field(draft, place)
    if not armies or not (side := armies[0].side):
        return None
    if is_barred(draft, side, place):
        return armies[0], Happening.BARRED
    if not _is_strong_enough(draft, armies, place):
        return armies[0], Happening.TOO_WEAK
    siege = Siege(key=f"{draft.turn}-{place}", place=place, besieger=side, began=draft.turn)
    owner = draft.holdings[place].owner
    draft.announce(Happening.SIEGE_LAID, PutSiege(siege=siege), side=side, other=owner, place=place)
    enrol(draft, place)
    return None


def enrol(draft: Draft, place: str) -> None:
    """C9: an element adds to the tally's strength only once. Those who join stop marching."""
    siege = draft.sieges[place]
    counted, newcomers = dict(siege.counted), 0
    for army in besiegers(draft, siege):
        draft.update(replace(army, path=(), on_arrival=None))
        for unit in liable(army):
            if (more := unit.count - counted.get(unit.key, 0)) > 0:
                counted[unit.key] = unit.count
                newcomers += more
    if newcomers:
        tally = Tally(strength=siege.tally.strength + newcomers, lost=siege.tally.lost)
        draft.note(PutSiege(siege=replace(siege, tally=tally, counted=counted)))


def review(draft: Draft, place: str) -> None:
    """A siege passes to the allies who stay, and is lifted when too few are left to keep it."""
    siege = draft.sieges[place]
    armies = besiegers(draft, siege)
    if not armies or not _is_strong_enough(draft, armies, place):
        give_up(draft, place, Happening.SIEGE_LIFTED)
        return
    has_left = all(army.side != siege.besieger for army in armies)
    if has_left and (heir := draft.lots.strongest_first(armies)[0].side):
        draft.note(PutSiege(siege=replace(siege, besieger=heir)))
    enrol(draft, place)


def removal(draft: Draft, place: str) -> tuple[RemoveSiege, PutHolding]:
    """However a siege ends, its works go with it and the damage stays."""
    holding = draft.holdings[place]
    cleared = replace(holding, works=holding.works.lifted(), starving=False)
    return RemoveSiege(place=place), PutHolding(holding=cleared)


def give_up(draft: Draft, place: str, how: Happening) -> None:
    """C12: that side and its allies may not come back next turn. A peace is nobody's victory."""
    side, owner = draft.sieges[place].besieger, draft.holdings[place].owner
    draft.announce(how, *removal(draft, place), side=side, other=owner, place=place)
    if draft.politics.hostile(side, owner):
        barred = tuple(sorted(each for each in draft.sides if draft.politics.friendly(side, each)))
        draft.update(replace(draft.holdings[place], barred=barred, barred_on=draft.turn + 1))
        reason = f"outlasting the siege of {draft.map.name(place)}"
        award(draft, owner, draft.settings.fortress_prestige, reason)


def abandon(draft: Draft, place: str) -> list[Army]:
    """S20 and C12: the engines are lost with the works. Returns the armies that must retreat."""
    armies = besiegers(draft, draft.sieges[place])
    give_up(draft, place, Happening.SIEGE_ABANDONED)
    for army in armies:
        engines = {unit.key: unit.count for unit in army.units if unit.type.is_engine}
        lose(draft, army, engines, Happening.ENGINES_LOST)
    return [draft.armies[army.key] for army in armies if army.key in draft.armies]


def eat_stores(draft: Draft, place: str, dice: Dice) -> None:
    """C11: behind closed lines the stores run down, and then the garrison starves."""
    holding = draft.holdings[place]
    if not lines_are_closed(draft, place):
        draft.update(replace(holding, starving=False))
    elif holding.stores:
        eaten = PutHolding(holding=replace(holding, stores=holding.stores - 1))
        left = holding.stores - 1
        draft.tell([holding.owner], Happening.STORES_EATEN, eaten, place=place, count=left)
    else:
        starving = PutHolding(holding=replace(holding, starving=True))
        draft.tell([holding.owner], Happening.STARVING, starving, place=place)
        losses = sufferers(draft.inside(place), dice.d6(f"starvation/{place}"))
        for army in draft.inside(place):
            lose(draft, army, losses, Happening.STARVED)


def sicken(draft: Draft, place: str, dice: Dice) -> None:
    """C11: from its third turn a siege costs the besiegers one element in twenty.

    With `last_assault` it stops at the brink for a turn, so that the siege ends on the table.
    """
    siege, settings = draft.sieges[place], draft.settings
    if draft.turn - siege.began + 1 < settings.sickness_from_turn:
        return
    is_spared = settings.last_assault and siege.tally.can_bear
    for army in besiegers(draft, siege):
        sick = one_in(settings.sickness_one_in, elements(liable(army)), dice, f"sick/{army.key}")
        if is_spared:
            sick = min(sick, draft.sieges[place].tally.can_bear)
        add_to_tally(draft, place, lose(draft, army, sufferers([army], sick), Happening.SICKENED))


def restock(draft: Draft) -> None:
    """C11: a fortress left in peace regains a turn of stores."""
    for place, holding in sorted(draft.holdings.items()):
        short = holding.fortress and holding.stores < draft.settings.stores
        if short and place not in draft.sieges and holding.taken_on != draft.turn:
            draft.update(replace(holding, stores=holding.stores + 1))
