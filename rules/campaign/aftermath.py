"""C3: the second half of a turn: losses, retreats, sieges, ownership, supply, winter, events,
and last of all victory.
"""

from collections.abc import Mapping

from rules.campaign import one_die, outcomes, sieges, year
from rules.campaign.conquest import open_gates, surrender, take_open_places
from rules.campaign.diplomacy import begin_wars, subdue
from rules.campaign.draft import Draft
from rules.campaign.effects import AdoptRules, OpenPhase, RemoveEngagement
from rules.campaign.events import Event, Happening
from rules.campaign.levies import regain_in_winter
from rules.campaign.losses import replace_generals
from rules.campaign.lots import DiceFor
from rules.campaign.position import engaged_armies, engaged_places, lines_are_closed
from rules.campaign.prestige import award_places_and_objectives, leader
from rules.campaign.retreat import Retreats
from rules.campaign.sight import forget, keep_watch, lookouts, report_sightings
from rules.campaign.state import Engagement, EngagementKind, Phase, State
from rules.campaign.upkeep import leave_shelter, settle_armies, settle_sieges
from rules.dice import Dice
from rules.reasons import Refusal
from rules.results import Ending, Result


def resolve_aftermath(state: State, results: Mapping[str, Result], dice: Dice) -> tuple[Event, ...]:
    """Ends by opening the next turn, or finishing. An engagement with no result is held over."""
    if state.phase is not Phase.ENGAGEMENTS:
        raise Refusal("The aftermath comes after the turn’s orders.", "C3")
    dice = DiceFor(dice, f"turn {state.turn}/aftermath")
    draft = Draft(state, dice)
    retreats = Retreats(draft, dice)
    keep_watch(draft)
    engaged = engaged_armies(draft)
    fought = _take_losses(draft, results)

    for engagement, result in fought:
        if engagement.kind is EngagementKind.BATTLE:
            outcomes.leave_the_field(draft, engagement, result, retreats)
    retreats.make()

    for engagement, result in fought:
        if engagement.kind is not EngagementKind.BATTLE:
            outcomes.settle_siege(draft, engagement.place, result, retreats)
    retreats.make()
    at_the_table = {it.place for it, _ in fought if it.kind is not EngagementKind.BATTLE}
    _carry_on_sieges(draft, dice, retreats, at_the_table)
    forget(draft, engaged - draft.armies.keys(), by=draft.sides)

    take_open_places(draft)
    if draft.settings.tribute:
        subdue(draft)
    year.suffer_attrition(draft, dice)
    year.collect_income(draft)
    year.stir_revolt(draft, dice)
    regain_in_winter(draft)
    year.bring_events(draft, dice)

    if draft.turn >= (draft.next_settings or draft.settings).last_turn or _only_one_is_free(draft):
        _finish(draft)
    else:
        _open_next_turn(draft)
    return tuple(draft.events)


def _take_losses(draft: Draft, results: Mapping[str, Result]) -> list[tuple[Engagement, Result]]:
    fought = []
    for key, engagement in sorted(draft.engagements.items()):
        result = results.get(key)
        if result is None:
            draft.announce(Happening.HELD_OVER, place=engagement.place)
            continue
        draft.note(RemoveEngagement(engagement=key))
        if engagement.kind is EngagementKind.BATTLE:
            outcomes.announce_battle(draft, engagement, result)
        elif result.ending is Ending.UNDECIDED:
            draft.announce(Happening.UNDECIDED, place=engagement.place, detail=engagement.kind)
        outcomes.take_losses(draft, engagement, result)
        fought.append((engagement, result))
    return fought


def _carry_on_sieges(draft: Draft, dice: Dice, retreats: Retreats, at_the_table: set[str]) -> None:
    held_over = engaged_places(draft)
    for place in draft.occupied():
        if not draft.holdings[place].fortress or place in held_over:
            continue
        if not draft.settings.by_one_die:
            _at_the_fortress(draft, place, dice, retreats)
        elif place not in at_the_table:
            one_die.besiege(draft, place, dice)
    retreats.make()
    settle_sieges(draft)
    sieges.restock(draft)


def _at_the_fortress(draft: Draft, place: str, dice: Dice, retreats: Retreats) -> None:
    if place in draft.sieges and draft.sieges[place].tally.must_abandon:
        outcomes.break_up(draft, place, retreats)
        return
    if place in draft.sieges:
        sieges.review(draft, place)
    elif draft.inside(place) and (hindrance := sieges.lay_siege(draft, place)):
        draft.tell_of(*hindrance)
    if place in draft.sieges and draft.inside(place):
        _endure(draft, place, dice, retreats)
    else:
        open_gates(draft, place)


def _endure(draft: Draft, place: str, dice: Dice, retreats: Retreats) -> None:
    """C11: hunger within the lines, and sickness in them."""
    if draft.holdings[place].starving and lines_are_closed(draft, place):
        surrender(draft, place, None, dice, retreats)
        return
    sieges.eat_stores(draft, place, dice)
    open_gates(draft, place)
    if place in draft.sieges:
        sieges.sicken(draft, place, dice)
        if draft.sieges[place].tally.must_abandon:
            outcomes.break_up(draft, place, retreats)


def _free_sides(draft: Draft) -> list[str]:
    """C15: a side is free if it has no overlord, and still has a place or an army."""
    posts = lookouts(draft)
    return [key for key, side in draft.sides.items() if not side.overlord and posts.get(key)]


def _only_one_is_free(draft: Draft) -> bool:
    return len(_free_sides(draft)) < min(2, len(draft.sides))


def _finish(draft: Draft) -> None:
    draft.note(*(RemoveEngagement(engagement=key) for key in sorted(draft.engagements)))
    settle_sieges(draft)
    settle_armies(draft)
    award_places_and_objectives(draft)
    draft.note(OpenPhase(turn=draft.turn, phase=Phase.FINISHED))
    conquerors = _free_sides(draft) if draft.settings.conquest and _only_one_is_free(draft) else []
    winner = conquerors[0] if conquerors else leader(draft)
    ended = OpenPhase(turn=draft.turn, phase=Phase.FINISHED, winner=winner)
    draft.announce(
        Happening.CAMPAIGN_WON if winner else Happening.CAMPAIGN_TIED,
        ended,
        side=winner,
        detail=" by conquest" if conquerors else "",
    )


def _open_next_turn(draft: Draft) -> None:
    begin_wars(draft)
    settle_sieges(draft)
    settle_armies(draft)
    leave_shelter(draft)
    frozen = engaged_armies(draft)
    for army in draft.all_armies():
        if army.fallen and army.key not in frozen:
            replace_generals(draft, army)
    report_sightings(draft)
    if draft.next_settings:
        draft.note(AdoptRules())
    draft.note(OpenPhase(turn=draft.turn + 1, phase=Phase.ORDERS))
    keep_watch(draft)
