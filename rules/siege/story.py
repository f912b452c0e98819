"""A siege's course, for its story."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.results import Party
from rules.siege import events, incidents
from rules.siege.abandonment import counted
from rules.siege.effects import apply
from rules.siege.events import Cause, Event
from rules.siege.fortress import KEEP, SectionKind
from rules.siege.state import Siege, Step, Zone
from rules.story.cast import Cast, a_few, nth, spelt
from rules.story.course import Course, Incident
from rules.words import and_list

# How near to falling a place is held to be, once the besiegers have got so far.
_AT_THE_WALL, _BREACHED, _ON_THE_WALL, _INSIDE = 0.2, 0.35, 0.45, 0.65
_HITS_TO_BREACH = 4
_FALLS = {
    Cause.KEEP_COLLAPSED: "{blow} brought down the keep itself, and the place fell to {attacker}",
    Cause.KEEP_TAKEN: "{blow} carried the keep, and the place fell to {attacker}",
    Cause.GENERALS_DEAD: "the garrison, with no general left, gave up the place to {attacker}",
    Cause.NOBODY_LEFT: "not a defender remained inside, and {attacker} had the place",
    Cause.LOSSES: "{attacker} had lost more than a third of their men, and raised the siege",
    Cause.LEADERLESS: "{attacker}, with no general left, raised the siege",
    Cause.GAVE_UP: "{attacker} had had enough of those walls, and marched away",
    Cause.CALLED_OFF: "the fighting was called off, with {defender} still holding out",
    Cause.LAST_BOUND: "time ran out, with {defender} still holding the place",
    Cause.HONOURS: "{defender} asked for terms, and opened the gates to {attacker}",
}


def recount(cast: Cast, opening: Siege, log: Iterable[Event]) -> Course:
    siege, balance, finish, last_blow = opening, {0: _balance(opening)}, "", ""
    told: list[tuple[Incident, set[str]]] = []
    kills: dict[str, str] = {}
    for event in log:
        before, siege = siege, apply(siege, event)
        dead = incidents.killed(event)
        if striker := incidents.striker(event):
            last_blow = incidents.name(cast, before, striker)
            kills |= {key: incidents.killer(cast, before, event, key) for key in dead}
        if isinstance(event, events.Fell | events.Ended) and event.cause in _FALLS:
            finish = _finish(cast, before, event.cause, last_blow)
        told += [(each, dead) for each in incidents.tell(cast, before, event, siege)]
        if siege.bound != before.bound:
            balance[before.bound] = _balance(siege)
    if siege.step is not Step.DEPLOYMENT:
        balance[siege.bound] = _balance(siege)
    # A correction can bring back the dead.
    gone = {key for key, element in siege.elements.items() if element.zone is Zone.DEAD}
    slayers = Counter(by for key, by in kills.items() if key in gone)
    return Course(
        period="bound",
        scene=list(_scene(cast, opening)),
        incidents=[each for each, dead in told if dead <= gone],
        balance=list(balance.values()),
        measure="the ground that the besiegers had won, and each side’s losses",
        finish=finish if siege.result else "",
        laurels=[*_laurels(slayers), *_stand(told)],
    )


def _balance(siege: Siege) -> float:
    if siege.result and siege.result.winner:
        return 1 if siege.result.winner is Party.ATTACKER else -1
    defenders = siege.setup.defenders
    bled = sum(siege.losses.get(unit.key, 0) for unit in defenders) / max(counted(defenders), 1)
    tally = siege.tally
    falling = 1 - (1 - _ground_won(siege)) * (1 - min(bled, 1))
    return falling - min(1, tally.lost / (tally.strength // 3 + 1))


def _ground_won(siege: Siege) -> float:
    if siege.at(KEEP, Party.ATTACKER):
        return _INSIDE
    if any(siege.is_held_by(site, Party.ATTACKER) for site in siege.fortress.ring):
        return _ON_THE_WALL
    if siege.works.breaches:
        return _BREACHED
    ramp = siege.fortress.ramp_length
    works = siege.works.frontages.values()
    done = (1 if w.collapsed else max(w.ramp / ramp, w.damage / _HITS_TO_BREACH) for w in works)
    return _AT_THE_WALL * min(1, max(done, default=0))


def _scene(cast: Cast, siege: Siege) -> Iterator[str]:
    fortress, sections = siege.fortress, siege.fortress.sections
    kinds = Counter(each.kind for each in sections)
    strong = (SectionKind.TOWER, SectionKind.GATEHOUSE)
    parts = [spelt(kinds[k], k) if kinds[k] > 1 else f"a {k}" for k in strong if kinds[k]]
    parts += dict.fromkeys(f"a {each.ditch.label}" for each in sections if each.ditch)
    parts += ["a keep"] * fortress.keep
    ring = f"a ring of {spelt(len(sections))} sections"
    ring += " on a hill" * all(each.upslope for each in sections)
    ring += f", with {and_list(parts)}" if parts else ""
    yield f"{cast.side(Party.DEFENDER)} held {ring}."
    train = [unit for unit in siege.setup.attackers if unit.type.is_engine]
    if engines := list(dict.fromkeys(unit.name.lower() for unit in train))[:4]:
        yield f"the besiegers came with {and_list(engines)}."
    else:
        yield "the besiegers had no engines, and would have to trust to ladders and spades."
    if breaches := siege.works.breaches:
        yield f"earlier fighting had left {spelt(len(breaches), 'section')} in ruins."


def _finish(cast: Cast, siege: Siege, cause: Cause, last_blow: str) -> str:
    sides = {party.value: cast.side(party) for party in Party}
    fall = _FALLS[cause].format(blow=last_blow or "the besiegers", **sides)
    when = nth(siege.bound, "bound")
    return cast.one_of(f"the end came in {when}: {fall}.", f"it was over in {when}, when {fall}.")


def _laurels(kills: Counter[str]) -> Iterator[str]:
    if best := [name for name, count in kills.items() if 2 <= count == max(kills.values())]:
        tally = spelt(kills[best[0]], "enemy element") + " apiece" * (len(best) > 1)
        yield f"the laurels go to {a_few(best)}, who accounted for {tally}."


def _stand(told: Iterable[tuple[Incident, set[str]]]) -> Iterator[str]:
    repulses = sum(each.topic in incidents.REPULSES for each, _ in told)
    if repulses > 2:
        yield f"first and last, the garrison beat off {spelt(repulses, 'attack')}."
