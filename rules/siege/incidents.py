"""The moments of a siege that its story may tell, and the words for them."""

from collections.abc import Iterator

from rules.results import Party
from rules.siege import events
from rules.siege.actions import Work
from rules.siege.combat import STRIKER_WINS, Outcome
from rules.siege.events import Event
from rules.siege.factors import Approach
from rules.siege.fortress import KEEP
from rules.siege.state import Siege, Zone
from rules.story.cast import Cast
from rules.story.course import Incident
from rules.troops import Role

_ATTACKER, _DEFENDER = Party
_WAYS = {
    Approach.LADDER: "up the ladders",
    Approach.RAMP: "up the ramp",
    Approach.WAR_WAGON: "in behind the engines",
}
REPULSES = ("slaughter", "repulse")
Told = tuple[str, Party | None, float, tuple[str, ...]]
"""A topic, whom it favours, its weight and its wordings."""


def name(cast: Cast, siege: Siege, key: str) -> str:
    element = siege.elements[key]
    listed = next(unit for unit in cast.rosters[element.party] if unit.key == element.unit)
    return cast.unit(element.party, listed)


def striker(event: Event) -> str | None:
    match event:
        case events.Shot() | events.Fought():
            return event.striker
        case events.Bombarded():
            return event.engine
        case events.Entered():
            return event.element.key
    return None


def killed(event: Event) -> set[str]:
    if not isinstance(event, events.Shot | events.Fought | events.Bombarded):
        return set()
    return {each.key for each in event.placed if each.zone is Zone.DEAD}


def killer(cast: Cast, siege: Siege, event: Event, victim: str) -> str:
    if isinstance(event, events.Shot | events.Fought) and victim == event.striker:
        return name(cast, siege, event.target)
    return name(cast, siege, striker(event) or victim)


def tell(cast: Cast, before: Siege, event: Event, after: Siege) -> Iterator[Incident]:
    """What comes later on a topic weighs a little less, so the first of its sort is told."""
    for topic, favours, weight, wordings in _told(cast, before, event, after):
        weight -= min(0.5, before.bound / 100)
        yield Incident(
            when=before.bound, favours=favours, weight=weight, topic=topic, wordings=wordings
        )


def _told(cast: Cast, before: Siege, event: Event, after: Siege) -> Iterator[Told]:
    deaths = [_death(cast, before, event, key) for key in sorted(killed(event))]
    match event:
        case events.Built() | events.ThrownDown():
            yield from _works(cast, event, after)
        case events.Bombarded(hit=True) if event.site != KEEP or not event.fell:
            yield _bombardment(cast, before, event)
        case events.Fought() | events.Entered() if event.site is not None:
            yield from _assault(cast, before, event, after)
        case events.Sallied(placed=placed):
            who, gate = name(cast, before, placed[0].key), _place(before, placed[0].site or KEEP)
            yield "sally", _DEFENDER, 5, (f"{who} sallied from {gate}",)
        case events.Moved(placed=placed) if placed and not before.at(KEEP, _ATTACKER):
            if after.at(KEEP, _ATTACKER):
                who = name(cast, before, placed[0].key)
                yield "inside", _ATTACKER, 6, (f"{who} pushed on into the streets",)
    is_told = isinstance(event, events.Fought | events.Bombarded) and event.site is not None
    yield from (each for each in deaths if each[0] != "death" or not is_told)


def _place(siege: Siege, site: int) -> str:
    """The plan's numbers would mean nothing to a reader."""
    if site == KEEP:
        return "the keep"
    kind = siege.fortress.section(site).kind
    return "a stretch of wall" if kind == "wall" else f"a {kind}"


def _death(cast: Cast, siege: Siege, event: Event, key: str) -> Told:
    element = siege.elements[key]
    unit, who, by = siege.unit(element), name(cast, siege, key), killer(cast, siege, event, key)
    if unit.role:
        weight = 9 if unit.role is Role.COMMANDER_IN_CHIEF else 7
        return "general", element.party.enemy, weight, (f"{who} fell to {by}", f"{by} killed {who}")
    if unit.type.is_engine:
        return "engine", element.party.enemy, 5, (f"{by} wrecked an element of {who}",)
    return "death", element.party.enemy, 3.5, (f"{who} lost men to {by}",)


def _works(cast: Cast, event: events.Built | events.ThrownDown, after: Siege) -> Iterator[Told]:
    site, frontage = next(iter(event.frontages.items()))
    chief, place = cast.commander(_ATTACKER), _place(after, site)
    if isinstance(event, events.ThrownDown):
        what = "lines" if event.work is Work.LINE else "ramp"
        yield "thrown", _DEFENDER, 4.5, (f"the garrison tore down part of the {what}",)
    elif event.work is Work.TEMPORARY_WALL:
        yield "walled", _DEFENDER, 5, ("the defenders threw up a new wall behind the rubble",)
    elif event.work is Work.FILL:
        ditch = after.fortress.ditch(site)
        filled = f"the besiegers filled in a length of the {ditch.label if ditch else 'ditch'}"
        yield "filled", None, 3.2, (filled,)
    elif event.work is Work.RAMP and frontage.ramp >= after.fortress.ramp_length:
        top = place if site == KEEP else "the battlements"
        yield "ramp", _ATTACKER, 4.5, (f"the besiegers’ ramp reached {top}",)
    elif event.work is Work.RAMP:
        yield "ramping", None, 2.5, (f"a ramp began to creep towards {place}",)
    elif after.works.gaps(after.fortress):
        yield "digging", None, 2.8, (f"{chief} set the army to digging siege lines",)
    else:
        yield "ringed", _ATTACKER, 4.5, (f"{chief} closed the siege lines right round the place",)


def _bombardment(cast: Cast, before: Siege, event: events.Bombarded) -> Told:
    engine, place = name(cast, before, event.engine), _place(before, event.site)
    if before.elements[event.engine].party is _DEFENDER:
        return "counter", _DEFENDER, 2.5, (f"{engine} pounded the siege lines",)
    if not event.fell:
        return "marked", None, 3.3, (f"{engine} began to tell on {place}",)
    if before.works.at(event.site).collapsed:
        return "rebreach", _ATTACKER, 5, (f"{engine} knocked down the makeshift wall",)
    buried = "".join(f", burying men of {name(cast, before, k)}" for k in killed(event))
    wordings = f"{engine} brought down {place}{buried}", f"{place} collapsed under {engine}{buried}"
    return "breach", _ATTACKER, 5 if before.works.breaches else 7, wordings


def _assault(
    cast: Cast, before: Siege, event: events.Fought | events.Entered, after: Siege
) -> Iterator[Told]:
    key, site = striker(event) or "", event.site or KEEP
    who, place = name(cast, before, key), _place(before, site)
    foe = name(cast, before, event.target) if isinstance(event, events.Fought) else ""
    won = isinstance(event, events.Entered) or event.outcome in STRIKER_WINS
    if before.elements[key].party is _DEFENDER:
        if won and foe:
            yield "retaken", _DEFENDER, 6, (f"{who} won back {place} from {foe}",)
    elif won and site != KEEP and after.is_held_by(site, _ATTACKER):
        first = not any(before.is_held_by(each, _ATTACKER) for each in before.fortress.ring)
        took = _footing(who, event.approach or Approach.LADDER, place, foe)
        yield (
            ("taken", _ATTACKER, 6.5, (took,))
            if first
            else ("widened", _ATTACKER, 3.4 if foe else 2, (took,))
        )
    elif isinstance(event, events.Fought) and not won and event.outcome is not Outcome.TIE:
        place = "the breach" if event.approach is Approach.BREACH else place
        if event.outcome is Outcome.STRIKER_DESTROYED:
            wordings = (
                f"{foe} cut down men of {who} at {place}",
                f"{who} left their dead before {place}, where {foe} stood firm",
            )
            yield "slaughter", _DEFENDER, 5.5, wordings
        else:
            yield "repulse", _DEFENDER, 4.2, (f"{foe} threw {who} back from {place}",)


def _footing(who: str, approach: Approach, place: str, foe: str) -> str:
    if approach is Approach.BREACH:
        return f"{who} drove {foe} from the breach" if foe else f"{who} poured through the breach"
    return f"{who} went {_WAYS[approach]} and took {place} {f'from {foe}' if foe else 'unopposed'}"
