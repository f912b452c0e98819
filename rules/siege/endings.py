"""S17 to S21 in a game being played: noticing that it is over, and seeing it out."""

from collections.abc import Sequence
from dataclasses import replace

from rules.dice import Dice
from rules.game import Waiver
from rules.results import Ending, Fate, Party
from rules.siege import flight, honours
from rules.siege.actions import CallOff, EndGo, Flee, GiveUp, MarchOut, Surrender
from rules.siege.aftermath import garrison, write_up
from rules.siege.combat import STRIKER_WINS
from rules.siege.deployment import OPENING_BOUNDS, go_inside
from rules.siege.events import (
    Bombarded,
    Cause,
    Corrected,
    Ended,
    Entered,
    Event,
    Fell,
    Fought,
    GoEnded,
    Moved,
    Sallied,
    Shot,
    Surrendered,
)
from rules.siege.fortress import KEEP
from rules.siege.options import Option
from rules.siege.roster import has_lost_its_generals
from rules.siege.setup import Purpose
from rules.siege.state import Siege, Step, Zone, first_to_go


def may_follow(before: Siege, event: Event) -> bool:
    """While there is a keep, no ending comes of an event that kills nobody and leaves it alone."""
    if not isinstance(event, (Moved, Sallied, Bombarded, Shot, Fought)):
        return isinstance(event, (Entered, Corrected))
    if not before.fortress.keep or (isinstance(event, (Bombarded, Fought)) and event.site == KEEP):
        return True
    return any(each.zone is Zone.DEAD for each in event.placed)


def follow(before: Siege, event: Event, after: Siege) -> list[Event]:
    """Whatever ending an event brings on. If it meets both S19 and S20, the city falls."""
    someone_died = after.losses is not before.losses
    if cause := _keep_falls(event, after) or _garrison_fails(after, someone_died):
        return fall(after, cause)
    if someone_died and after.tally.must_abandon:
        return [end(after, Ending.ABANDONED, Cause.LOSSES)]
    if someone_died and has_lost_its_generals(after.setup.attackers, after.losses):
        return [end(after, Ending.ABANDONED, Cause.LEADERLESS)]
    return []


def _keep_falls(event: Event, after: Siege) -> Cause | None:
    """S19: it collapses, is entered empty, or its holder recoils or dies in an assault."""
    if isinstance(event, Bombarded):
        return Cause.KEEP_COLLAPSED if event.site == KEEP and event.fell else None
    if isinstance(event, Corrected):
        fell = KEEP in event.frontages and event.frontages[KEEP].collapsed
        return Cause.KEEP_COLLAPSED if fell else None
    if isinstance(event, Entered):
        taken = after.is_held_by(KEEP, Party.ATTACKER)
    elif isinstance(event, Fought):
        taken = event.site == KEEP and event.outcome in STRIKER_WINS
    else:
        return None
    return Cause.KEEP_TAKEN if taken else None


def _garrison_fails(state: Siege, someone_died: bool) -> Cause | None:
    """A garrison that has all sallied out of a place with no keep loses it once it is entered."""
    setup = state.setup
    if someone_died and has_lost_its_generals(setup.defenders, state.losses):
        return Cause.GENERALS_DEAD
    entered = not setup.fortress.keep and bool(state.present[KEEP])
    if not (someone_died or entered):
        return None
    for element in reversed(tuple(state.elements.values())):
        if element.party is Party.DEFENDER and element.zone is not Zone.DEAD:
            in_garrison = element.unit not in setup.field_army
            if element.is_within or (in_garrison and not entered):
                return None
    return Cause.NOBODY_LEFT


def fall(state: Siege, cause: Cause) -> list[Event]:
    """The game waits for the flight only if somebody could get away."""
    left = garrison(state.setup, state.losses)
    if flight.throws(left, len(state.ways_out)):
        return [Fell(cause=cause)]
    return [Fell(cause=cause), _stormed(state, flight.flee_as_marked(left, 0, {}))]


def weigh_flight(state: Siege, action: Flee, waiver: Waiver) -> Option:
    left, gaps = garrison(state.setup, state.losses), len(state.ways_out)
    if action.cut_off is None:
        return Option(action, flight.throws(left, gaps))
    flight.flee_as_marked(left, gaps, action.cut_off)
    return Option(action)


def flee(state: Siege, action: Flee, dice: Dice, waiver: Waiver) -> Ended:
    left, gaps = garrison(state.setup, state.losses), len(state.ways_out)
    if action.cut_off is None:
        return _stormed(state, flight.flee_by_dice(left, gaps, dice))
    return _stormed(state, flight.flee_as_marked(left, gaps, action.cut_off))


def _stormed(state: Siege, leaving: Sequence[Fate]) -> Ended:
    ended = end(state, Ending.STORMED, Cause.FLIGHT, leaving)
    return replace(ended, result=replace(ended.result, gaps=len(state.gaps)))


def weigh_surrender(state: Siege, action: Surrender, waiver: Waiver) -> Option:
    return Option(action, tuple(honours.throws(garrison(state.setup, state.losses)).values()))


def surrender(state: Siege, action: Surrender, dice: Dice, waiver: Waiver) -> Surrendered:
    return Surrendered(dice=honours.throw_for_honours(garrison(state.setup, state.losses), dice))


def march_out(state: Siege, action: MarchOut, dice: Dice, waiver: Waiver) -> Ended:
    left = garrison(state.setup, state.losses)
    picks = honours.pick(left, state.honours, {}) if action.picks is None else action.picks
    honours.check_picks(left, state.honours, picks)
    return end(state, Ending.SURRENDERED, Cause.HONOURS, honours.march_out(left, picks))


def call_off(state: Siege, action: CallOff, dice: Dice, waiver: Waiver) -> Ended:
    return end(state, Ending.UNDECIDED, Cause.CALLED_OFF)


def give_up(state: Siege, action: GiveUp, dice: Dice, waiver: Waiver) -> Ended:
    return end(state, Ending.ABANDONED, Cause.GAVE_UP)


def end_go(state: Siege, action: EndGo, dice: Dice, waiver: Waiver) -> GoEnded | Ended:
    """Unspent PIPs are lost (S3). A side with nothing to do need not throw, unless it owes some."""
    setup, following = state.setup, state.active.enemy
    if state.step is Step.PIPS and state.active is Party.DEFENDER and state.owed:
        waiver("The defender owes PIPs for a temporary wall, and must throw.", "S8")
    if following is not first_to_go(setup):
        return GoEnded(bound=state.bound, active=following)
    if setup.bound_limit and state.bound >= setup.bound_limit:
        return end(state, Ending.UNDECIDED, Cause.LAST_BOUND)
    opening_ends = setup.purpose is Purpose.SIEGE and state.bound == OPENING_BOUNDS
    placed = go_inside(state) if opening_ends else ()
    return GoEnded(bound=state.bound + 1, active=following, placed=placed)


def end(state: Siege, ending: Ending, cause: Cause, leaving: Sequence[Fate] = ()) -> Ended:
    setup = state.setup
    result = replace(
        write_up(setup, ending, state.losses, leaving),
        works=state.works,
        attacker_spent=setup.reserve(Party.ATTACKER) - state.reserves[Party.ATTACKER],
        defender_spent=setup.reserve(Party.DEFENDER) - state.reserves[Party.DEFENDER],
    )
    return Ended(cause=cause, result=result)
