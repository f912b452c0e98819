"""Events as sentences, for the log and the battle report."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.results import Party
from rules.siege import events
from rules.siege.actions import Work
from rules.siege.bombardment import target_at
from rules.siege.combat import Outcome
from rules.siege.events import Cause
from rules.siege.factors import Approach
from rules.siege.fortress import KEEP
from rules.siege.pips import name_of
from rules.siege.places import facts, standing
from rules.siege.setup import SiegeResult
from rules.siege.state import Element, Siege, Zone
from rules.words import and_list, so_many, with_capital

BY = {
    Approach.LADDER: "by ladder",
    Approach.RAMP: "up the ramp",
    Approach.WAR_WAGON: "by war wagon",
    Approach.BREACH: "through the breach",
}
_MOVES = {
    Zone.CAMP: "went back to camp",
    Zone.LINES: "went to the lines facing {}",
    Zone.APPROACH: "came within reach of {}",
    Zone.CLOSE: "closed on {}",
    Zone.FOOT: "reached the foot of {}",
    Zone.WALL: "manned {}",
    Zone.INSIDE: "went inside the walls",
    Zone.FIELD: "drew off to the field",
    Zone.DEAD: "taken off the table as lost",
}
_SECTIONS_NAMED = 3
_CAUSES = {
    Cause.KEEP_COLLAPSED: "The keep is in ruins, and the city falls (S19).",
    Cause.KEEP_TAKEN: "The keep is taken, and the city falls (S19).",
    Cause.GENERALS_DEAD: "The last defending general is dead, and the city falls (S19).",
    Cause.NOBODY_LEFT: "No defender is left inside, and the city falls (S19).",
    Cause.LEADERLESS: "The last attacking general is dead, and the siege is abandoned (S19).",
    Cause.GAVE_UP: "The attackers give up the siege.",
    Cause.CALLED_OFF: "The fighting is called off, with the siege undecided.",
    Cause.LAST_BOUND: "The agreed bounds have been played, and the siege is undecided (S17).",
}


def describe(state: Siege, event: events.Event) -> str:
    match event:
        case events.PipsThrown():
            return _pips(state, event)
        case events.Moved(placed=placed):
            where = state.fortress.name(placed[0].site or KEEP)
            return f"{_troops(state, placed)} {_MOVES[placed[0].zone].format(where)}."
        case events.Sallied(placed=placed):
            gate = state.fortress.name(placed[0].site or 0)
            return f"{_troops(state, placed)} sallied from {gate}."
        case events.Built() | events.ThrownDown():
            return _works(state, event)
        case events.BreachLeft():
            return "The defenders left the breach open."
        case events.Bombarded():
            return _bombardment(state, event)
        case events.Shot() | events.Fought():
            return _clash(state, event)
        case events.Entered():
            return _entry(state, event)
        case events.Corrected():
            return " ".join(_corrections(state, event))
    return _turning_point(state, event)


def _turning_point(
    state: Siege, event: events.GoEnded | events.Surrendered | events.Fell | events.Ended
) -> str:
    match event:
        case events.GoEnded(placed=placed):
            return (
                "The opening bounds are over, and the defenders fall back (S2)." if placed else ""
            )
        case events.Surrendered(dice=dice):
            thrown = [f"{die} for {name_of(state, Party.DEFENDER, c)}" for c, die in dice.items()]
            return f"The defenders surrender, and throw {and_list(thrown)} (S18)."
        case events.Fell(cause=cause):
            return _CAUSES[cause]
    return _CAUSES.get(event.cause) or _outcome(event.cause, event.result)


def _name(state: Siege, key: str) -> str:
    return state.unit(state.elements[key]).name


def _troops(state: Siege, placed: Sequence[Element]) -> str:
    names = Counter(state.unit(element).name for element in placed)
    return and_list([name if count == 1 else f"{count} × {name}" for name, count in names.items()])


def _pips(state: Siege, event: events.PipsThrown) -> str:
    thrown = [
        f"{die} for {name_of(state, state.active, command)}"
        + (f" (less {die - event.pips[command]} owed)" if event.pips[command] < die else "")
        for command, die in event.dice.items()
    ]
    return f"Bound {state.bound}, {state.active}’s PIPs: {and_list(thrown)}."


def _works(state: Siege, event: events.Built | events.ThrownDown) -> str:
    fortress = state.fortress
    where = and_list([fortress.name(site) for site in event.frontages])
    if len(event.frontages) > _SECTIONS_NAMED:
        where = f"sections {and_list([str(site) for site in sorted(event.frontages)])}"
    site, frontage = next(iter(event.frontages.items()))
    if isinstance(event, events.ThrownDown):
        what = "the line facing" if event.work is Work.LINE else "a section of the ramp at"
        return f"The defenders threw down {what} {where}."
    match event.work:
        case Work.LINE:
            closed = not state.works.changed(event.frontages).gaps(fortress)
            return f"Siege lines went up facing {where}{', closing the ring' if closed else ''}."
        case Work.RAMP if frontage.ramp >= fortress.ramp_length:
            return f"The ramp reached {where}."
        case Work.RAMP:
            return (
                f"The ramp at {where} grew to {frontage.ramp} of {fortress.ramp_length} sections."
            )
        case Work.FILL:
            ditch = fortress.ditch(site)
            return f"The {ditch.label if ditch else 'ditch'} before {where} was filled."
    holders = [each for each in event.placed if each.zone is Zone.WALL]
    manned = f", manned by {_troops(state, holders)}" if holders else ""
    return f"The defenders put up a temporary wall behind {where}{manned}."


def _scores(throw: events.Scores) -> str:
    def side(index: int) -> str:
        die, factor, total = throw.dice[index], throw.factors[index], throw.totals[index]
        grading = f"{total - die - factor:+} for grade" if total != die + factor else ""
        return f"{total} ({die}{factor:+}{grading})"

    return f", {side(0)} to {side(1)}"


def _bombardment(state: Siege, event: events.Bombarded) -> str:
    engine, target = state.elements[event.engine], state.fortress.name(event.site)
    if engine.party is Party.DEFENDER:
        target = f"the siege line facing {target}"
    elif (standing := target_at(state, event.site)) and state.works.at(event.site).collapsed:
        target = f"the {standing[0].label} behind {target}"
    effect = "no damage"
    if event.fell:
        crushed = [state.unit(each).name for each in event.placed if each.zone is Zone.DEAD]
        effect = "it collapsed" + (f", destroying {and_list(crushed)}" if crushed else "")
    elif event.hit:
        effect = f"a hit, lowering its factor to {event.throw.factors[1] - 1}"
    return f"{state.unit(engine).name} battered {target}{_scores(event.throw)}: {effect}."


def _clash(state: Siege, event: events.Shot | events.Fought) -> str:
    striker, target = _name(state, event.striker), _name(state, event.target)
    if isinstance(event, events.Shot):
        opening = f"{striker} {'traded shots with' if event.shot_back else 'shot at'} {target}"
    elif event.approach and event.site is not None:
        way = "" if _is_wagon(state, event.striker) else f" {BY[event.approach]}"
        opening = f"{striker} assaulted {target} at {state.fortress.name(event.site)}{way}"
    else:
        opening = f"{striker} fought {target}"
    return f"{opening}{_scores(event.throw)}: {_effect(state, event)}."


def _is_wagon(state: Siege, key: str) -> bool:
    return state.unit(state.elements[key]).type.is_engine


def _effect(state: Siege, event: events.Shot | events.Fought) -> str:
    if event.outcome is Outcome.TIE:
        return "no effect" if isinstance(event, events.Shot) else "the fight goes on"
    keys = event.striker, event.target
    after = {key: state.elements[key] for key in keys} | {each.key: each for each in event.placed}
    won = event.outcome in (Outcome.TARGET_DESTROYED, Outcome.TARGET_RECOILS)
    winner, loser = (after[key] for key in (keys if won else reversed(keys)))
    effect = f"{state.unit(loser).name} {_fate(loser, event.outcome)}"
    if isinstance(event, events.Shot) and loser.holds_keep:
        return f"{state.unit(loser).name} recoiled, but stayed in the keep"
    if relief := next((e for e in event.placed if e.holds_keep and e.key not in keys), None):
        return f"{effect}, and {state.unit(relief).name} took over the keep"
    if won and winner.opened and isinstance(event, events.Fought) and event.approach:
        return f"{effect}, and the way is open for troops to cross"
    if winner.zone is Zone.WALL and winner.site is not None and won:
        was = state.elements[winner.key]
        if (was.zone, was.site) != (winner.zone, winner.site):
            taken = "taken" if winner.party is Party.ATTACKER else "won back"
            return f"{effect}, and {state.fortress.name(winner.site)} was {taken}"
    return effect


def _fate(loser: Element, outcome: Outcome) -> str:
    recoiled = outcome in (Outcome.TARGET_RECOILS, Outcome.STRIKER_RECOILS)
    if loser.zone is Zone.DEAD:
        return "burnt" if recoiled else "destroyed"
    return (
        "fled to the lines" if loser.party is Party.ATTACKER and not loser.recoils else "recoiled"
    )


def _entry(state: Siege, event: events.Entered) -> str:
    name, where = state.unit(event.element).name, state.fortress.name(event.site)
    if event.element.opened:
        return f"{name} reached {where} unopposed, opening the way for troops to cross."
    return f"{name} {'entered' if event.site == KEEP else 'took'} {where} unopposed."


def _corrections(state: Siege, event: events.Corrected) -> Iterator[str]:
    """Each with what the log had before, for the opponent to check."""
    changes = Counter(
        f"{state.unit(now).name}: {standing(state, now)} (was {standing(state, was)})"
        for now in event.placed
        if (was := state.elements[now.key])
    )
    yield from (f"{text}." if n == 1 else f"{n} × {text}." for text, n in changes.items())
    for site, frontage in event.frontages.items():
        after, before = (
            ", ".join(facts(state.fortress, site, each)) or "untouched"
            for each in (frontage, state.works.at(site))
        )
        yield f"{state.fortress.name(site).capitalize()}: {after} (was {before})."
    for command, pips in event.pips.items():
        name = with_capital(name_of(state, state.active, command))
        yield f"{name}: {so_many(pips, 'PIP')} left (was {state.pips[command]})."


def _outcome(cause: Cause, result: SiegeResult) -> str:
    if cause is Cause.LOSSES:
        lost = f"{result.tally.lost} of {result.tally.strength}"
        return f"The attackers have lost {lost}, more than a third, and abandon the siege (S20)."
    fled = sum(fate.fled for fate in result.fates)
    taken = so_many(sum(fate.captured for fate in result.fates), "element")
    if cause is Cause.HONOURS:
        out = so_many(sum(fate.marched_out for fate in result.fates), "element")
        return f"{out} marched out with the honours of war, leaving {taken} as prisoners (S18)."
    if not fled:
        return f"Nobody got away: {taken} lost with the city (S21)."
    return f"{so_many(fled, 'element')} got away, and {taken} did not (S21)."
