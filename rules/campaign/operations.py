"""C10: what is done at each fortress, on a turn when no battle is fought outside it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.campaign.conquest import surrender
from rules.campaign.contact import begin_engagement, force_of
from rules.campaign.draft import Draft
from rules.campaign.effects import PutSiege
from rules.campaign.events import Happening
from rules.campaign.kinds.siege import siege_setup
from rules.campaign.lots import DiceFor
from rules.campaign.orders import Assault, Blockade, LiftSiege, Sally, Surrender, Task
from rules.campaign.outcomes import settle_siege, take_losses
from rules.campaign.position import engaged_places
from rules.campaign.retreat import Retreats
from rules.campaign.sieges import at_the_gates, besiegers, give_up, lay_siege
from rules.campaign.state import Army, Engagement, EngagementKind, Ground
from rules.campaign.summons import is_summoned
from rules.dice import Dice
from rules.siege.blockade import blockade
from rules.words import and_list, so_many

_PRESSING = Blockade, Assault


def lift_sieges(draft: Draft, tasks: Mapping[str, Task]) -> None:
    held_over = engaged_places(draft)
    for place, siege in sorted(draft.sieges.items()):
        ordered = _orders(draft, besiegers(draft, siege), tasks)
        if place not in held_over and any(isinstance(each, LiftSiege) for each in ordered):
            give_up(draft, place, Happening.SIEGE_LIFTED)


def conduct_sieges(draft: Draft, tasks: Mapping[str, Task], dice: Dice) -> None:
    """A surrender comes before a sally, then a summons, an assault and last a blockade."""
    fighting = engaged_places(draft)
    pressed = {
        draft.armies[key].place
        for key, task in tasks.items()
        if isinstance(task, _PRESSING) and key in draft.armies
    }
    if draft.settings.by_one_die and draft.settings.is_winter(draft.turn):
        return
    for place in sorted(pressed - fighting - draft.sieges.keys()):
        if at_the_gates(draft, place) and draft.inside(place):
            lay_siege(draft, place)
    retreats = Retreats(draft, dice)
    for place in sorted(draft.sieges.keys() - fighting):
        if draft.inside(place):
            _conduct(draft, place, tasks, dice, retreats)
    retreats.make()


def _orders(draft: Draft, armies: Sequence[Army], tasks: Mapping[str, Task]) -> list[Task]:
    """The strongest army's order comes first."""
    ordered = [army for army in armies if army.key in tasks]
    return [tasks[army.key] for army in draft.lots.strongest_first(ordered)]


def _conduct(
    draft: Draft, place: str, tasks: Mapping[str, Task], dice: Dice, retreats: Retreats
) -> None:
    siege = draft.sieges[place]
    within = _orders(draft, draft.inside(place), tasks)
    without = _orders(draft, besiegers(draft, siege), tasks)
    plan = next((each for each in without if isinstance(each, Blockade)), None)
    if plan and plan.priorities != siege.priorities:
        draft.note(PutSiege(siege=replace(siege, priorities=plan.priorities)))
    if terms := next((each for each in within if isinstance(each, Surrender)), None):
        surrender(draft, place, terms, dice, retreats)
    elif draft.settings.by_one_die:
        # C23: an assault that is met by a sally is an agreement to fight at the table.
        if Sally in map(type, within) and Assault in map(type, without):
            begin_engagement(draft, _at_the_walls(draft, place, EngagementKind.ASSAULT))
    elif any(isinstance(each, Sally) for each in within):
        begin_engagement(draft, _at_the_walls(draft, place, EngagementKind.SALLY))
    elif _yields_to_summons(draft, place):
        surrender(draft, place, None, dice, retreats)
    elif any(isinstance(each, Assault) for each in without):
        begin_engagement(draft, _at_the_walls(draft, place, EngagementKind.ASSAULT))
    else:
        _blockade(draft, place, DiceFor(dice, f"blockade/{place}"), retreats)


def _yields_to_summons(draft: Draft, place: str) -> bool:
    """C19. The answer is public, as any result is."""
    if not is_summoned(draft, place):
        return False
    defiant = any(army.holds_out for army in draft.inside(place))
    draft.announce(
        Happening.SUMMONS_REFUSED if defiant else Happening.SUMMONED,
        side=draft.sieges[place].besieger,
        other=draft.holdings[place].owner,
        place=place,
    )
    return not defiant


def _at_the_walls(draft: Draft, place: str, kind: EngagementKind) -> Engagement:
    return Engagement(
        key=f"{draft.turn}-{place}",
        kind=kind,
        place=place,
        turn=draft.turn,
        attacker=force_of(draft, besiegers(draft, draft.sieges[place])),
        defender=force_of(draft, draft.inside(place)),
    )


def _blockade(draft: Draft, place: str, dice: Dice, retreats: Retreats) -> None:
    """Two bounds of works and bombardment, which the whole treasury may pay for."""
    siege, parties = draft.sieges[place], _at_the_walls(draft, place, EngagementKind.ASSAULT)
    treasury = draft.sides[siege.besieger].treasury
    setup = replace(siege_setup(draft, parties), attacker_reserve=treasury)
    result = blockade(setup, siege.priorities, dice, draft.settings.blockade_bounds)
    draft.tell(
        (*parties.attacker.sides, *parties.defender.sides),
        Happening.BLOCKADED,
        side=siege.besieger,
        place=place,
        detail=state_of_the_works(replace(draft.holdings[place], works=result.works)),
    )
    take_losses(draft, parties, result)
    settle_siege(draft, place, result, retreats)


def state_of_the_works(holding: Ground) -> str:
    """As in "3 gaps in the lines and 1 finished ramp"."""
    assert holding.fortress
    frontages = holding.works.frontages.values()
    gaps, breaches = len(holding.works.gaps(holding.fortress)), len(holding.works.breaches)
    ramps = sum(each.ramp >= holding.fortress.ramp_length for each in frontages)
    words = [f"{so_many(gaps, 'gap')} in the lines" if gaps else "the lines closed"]
    if ramps:
        words.append(so_many(ramps, "finished ramp"))
    if breaches:
        words.append(f"{so_many(breaches, 'section')} of the defences down")
    return and_list(words)
