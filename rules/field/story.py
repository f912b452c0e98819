"""A battle's course, for its story.

It is read from the changes of position, which every log holds, however old.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rules.field import incidents
from rules.field.ending import nerve
from rules.field.events import Event, apply
from rules.field.incidents import Blow, Names, Upset
from rules.field.setup import Formation
from rules.field.state import BROKEN, Battle, Body, Leader, LeaderStatus, Status
from rules.results import Ending, Party
from rules.story.cast import Cast, a_few, nth, spelt
from rules.story.course import Course, Incident
from rules.words import and_list

# What a unit on the brink of being shaken counts for, beside one that is.
_WAVERING = 0.4


def recount(cast: Cast, opening: Battle, events: Iterable[Event]) -> Course:
    reading, battle = _Reading(), opening
    balance = {0: 0.0}
    for event in events:
        before, battle = battle, apply(battle, event)
        reading.note(before, event, battle)
        if battle.progress.turn != before.progress.turn:
            balance[before.progress.turn] = _balance(battle)
    if not battle.deploying:
        balance[battle.progress.turn] = _balance(battle)
    names = Names(cast, battle)
    blows = list(reading.blows.values())
    return Course(
        piece="base",
        scene=list(_scene(cast, battle)),
        incidents=list(_incidents(names, blows)),
        balance=list(balance.values()),
        measure="how near each army stood to breaking",
        finish=_finish(cast, battle),
        laurels=list(_laurels(names, blows)),
    )


@dataclass
class _Reading:
    """`foes` are whom each unit fought or was shot at by in this turn."""

    blows: dict[tuple[str, Upset], Blow] = field(default_factory=dict)
    foes: dict[str, tuple[str, ...]] = field(default_factory=dict)
    correcting: bool = False

    def note(self, before: Battle, event: Event, after: Battle) -> None:
        if event.kind == "corrected":
            self.correcting = True
        elif event.kind == "shot" and event.hits:
            self.foes[event.target] = (event.unit,)
        elif event.kind == "changed":
            for key in event.units:
                self._unit(before, before.units[key], after)
            for key, leader in event.leaders.items():
                self._leader(before, before.leaders[key], leader)
            self.correcting = False
            if after.progress.turn != before.progress.turn:
                self.foes.clear()

    def _unit(self, before: Battle, was: Body, after: Battle) -> None:
        now = after.units[was.key]
        foes = _foes(before, was) or _foes(after, now) or self.foes.get(was.key, ())
        self.foes[was.key] = foes
        for upset, held, holds in (
            (Upset.SHAKEN, was.shaken, now.shaken),
            (Upset.BROKEN, was.status in BROKEN, now.status in BROKEN),
            (Upset.LOOTED, was.status is Status.LOOTING, now.status is Status.LOOTING),
            (Upset.CHARGED, was.has_charged, now.has_charged),
        ):
            if holds and not held:
                self._add(before, was.key, upset, foes)
            elif held and not holds and self.correcting:
                self.blows.pop((was.key, upset), None)
            elif held and not holds and upset is Upset.SHAKEN:
                self._add(before, was.key, Upset.RALLIED, ())

    def _leader(self, before: Battle, was: Leader, now: Leader) -> None:
        for upset, held, holds in (
            (Upset.WOUNDED, was.wounds > 0, now.wounds > 0),
            *((upset, was.status is it, now.status is it) for it, upset in _LOST.items()),
        ):
            if holds and not held:
                self._add(before, was.key, upset, (was.attached,) if was.attached else ())
            elif held and not holds:
                self.blows.pop((was.key, upset), None)

    def _add(self, battle: Battle, key: str, upset: Upset, others: tuple[str, ...]) -> None:
        leaders = battle.leaders_with(key if upset in incidents.DEEDS else "".join(others[:1]))
        led_by = leaders[0].key if leaders else None
        self.blows.setdefault((key, upset), Blow(battle.progress.turn, upset, key, others, led_by))


_LOST = {
    LeaderStatus.KILLED: Upset.KILLED,
    LeaderStatus.CAPTURED: Upset.CAPTURED,
    LeaderStatus.FLED: Upset.SWEPT_AWAY,
}


def _foes(battle: Battle, unit: Body) -> tuple[str, ...]:
    if unit.contact is None:
        return ()
    enemies = battle.army(unit.party.enemy)
    return tuple(e.key for e in enemies if e.contact and e.contact.melee == unit.contact.melee)


def _balance(battle: Battle) -> float:
    return _peril(battle, Party.DEFENDER) - _peril(battle, Party.ATTACKER)


def _peril(battle: Battle, party: Party) -> float:
    """From 0, for a fresh army, to 1 for a broken one."""
    now = nerve(battle, party)
    steady = (unit for unit in battle.line(party) if not (unit.shaken or unit.type.is_light))
    wavering = sum(_WAVERING * unit.bases * unit.dps / unit.shaken_at for unit in steady)
    return 1 if now.broken else min(0.9, (now.spent + wavering) / now.limit)


def _incidents(names: Names, blows: list[Blow]) -> Iterator[Incident]:
    """Units that gave way together are told together, and one that ran is not first shaken."""
    ran = {(each.turn, each.who) for each in blows if each.upset is Upset.BROKEN}
    groups: dict[object, list[Blow]] = {}
    for blow in blows:
        if blow.upset is Upset.SHAKEN and (blow.turn, blow.who) in ran:
            continue
        together = blow.upset in (Upset.SHAKEN, Upset.BROKEN, Upset.CHARGED)
        key = (blow.turn, blow.upset, names.party(blow.who)) if together else blow
        groups.setdefault(key, []).append(blow)
    first = next((each for each in blows if each.upset is Upset.CHARGED and each.others), None)
    for group in groups.values():
        if first in group:
            yield incidents.first_charge(names, first)
        elif first and (group[0].turn, group[0].upset) == (first.turn, first.upset):
            continue  # the other side's charges, which only met the first
        elif incident := incidents.tell(names, group):
            yield incident


def _scene(cast: Cast, battle: Battle) -> Iterator[str]:
    setup = battle.setup
    if setup.ground:
        yield f"{cast.commander(setup.ground)} had the better of the ground."
    if setup.rough:
        going = and_list([wing.value for wing in setup.rough])
        yield f"as {cast.side(Party.ATTACKER)} saw it, the going was rough on the {going}."
    if setup.turn_limit:
        yield f"they had {spelt(setup.turn_limit, 'turn')} in which to settle it."
    for party in Party:
        units = setup.army(party).units
        legions = sum(unit.formation is Formation.LEGION for unit in units)
        if legions and not setup.ground:
            yield f"{cast.commander(party)} drew up {spelt(legions, 'legion')} in the line."
    if not (setup.ground or setup.rough):
        yield "they met on open ground, which favoured neither army."


def _finish(cast: Cast, battle: Battle) -> str:
    result, turns = battle.progress.result, battle.progress.turn
    if result is None:
        return ""
    when = nth(turns, "turn")
    if result.winner is None:
        if all(nerve(battle, party).broken for party in Party):
            return f"by the end of {when} both armies had had enough, and neither won the field."
        return f"after {spelt(turns, 'turn')} both armies still stood, and it was called a draw."
    winner, loser = cast.side(result.winner), cast.side(result.winner.enemy)
    if result.ending is Ending.CONCEDED:
        return f"in {when} {loser} conceded, leaving the field to {winner}."
    close = _peril(battle, result.winner) > 2 / 3
    army = battle.army(result.winner.enemy)
    spent = sum(unit.shaken or unit.status in BROKEN for unit in army)
    state = f", with {spelt(spent, 'unit')} of {spelt(len(army))} shaken or gone," * (spent > 1)
    return cast.one_of(
        f"by the end of {when}{state} {loser} could take no more, and {winner} held the field",
        f"after {spelt(turns, 'turn')}{state} {loser} gave way, and {winner} had won",
    ) + (", though it had been a near thing." if close else ".")


def _laurels(names: Names, blows: list[Blow]) -> Iterator[str]:
    beaten = {(it.who, it.others[0]) for it in blows if it.others and it.upset in incidents.DEFEATS}
    score = Counter(names.of(foe) for _, foe in sorted(beaten))
    if best := [name for name, count in score.items() if 2 <= count == max(score.values())]:
        tally = spelt(score[best[0]], "enemy unit") + " apiece" * (len(best) > 1)
        yield f"the laurels go to {a_few(best)}, who shook or broke {tally}."
