"""Events as sentences, each with its clause. Of the position, they need only the names."""

from collections.abc import Iterable

from rules.field import facts
from rules.field.actions import Aspect
from rules.field.control import Conduct, conduct_on
from rules.field.events import Deployed, Event, Told
from rules.field.facts import Harm, Strain
from rules.field.state import (
    FALL_BACK,
    FATIGUE_CAP,
    LEADER_MOVE,
    AfterMove,
    Alarm,
    Battle,
    Cause,
    Status,
)
from rules.results import Ending
from rules.words import mid_sentence, so_many

Sentence = tuple[str, str]
"""The words and the clause."""

_CAUSES = {
    Cause.KILLED: "was killed",
    Cause.CAPTURED: "was captured",
    Cause.SWEPT_AWAY: "was swept away in the rout",
}
_HARMS = {
    Harm.KILLED: "was killed",
    Harm.WOUNDED: "was wounded: one action fewer",
    Harm.UNHURT: "escaped unhurt",
}
_STRAINS = {
    Strain.MOVING: ("moving", "F11"),
    Strain.FATIGUE: ("fatigue", "F11"),
    Strain.GROUND: ("the ground", "F12"),
    Strain.MANOEUVRE: ("manoeuvring", "F13"),
}
_AFTER_MOVES = {
    AfterMove.RETIRE: ("retired a full move, unformed", "F22"),
    AfterMove.FALL_BACK: (f"fell back {FALL_BACK}″", "F22"),
    AfterMove.FOLLOW_UP: ("followed up", "F22"),
    AfterMove.PURSUE: ("pursued", "F18"),
}


def describe(battle: Battle, event: Event) -> str:
    words = _Words(battle)
    if isinstance(event, facts.Corrected):
        return words.correction(event)
    parts = (
        words.turn,
        words.command,
        words.movement,
        words.fighting,
        words.aftermath,
        words.disorder,
    )
    for part in parts:
        if sentence := part(event):
            return "{} ({})".format(*sentence)
    return ""


def what_befell(name: str, cause: Cause) -> str:
    return f"{name} {_CAUSES.get(cause, cause)}"


def cause_of(battle: Battle, alarm: Alarm) -> str:
    if alarm.who and alarm.cause:
        return what_befell(_Words(battle).name(alarm.who), alarm.cause)
    return alarm.reason


class _Words:
    """Each part of the rules words its own events, and gives None for any other."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle

    def name(self, key: str) -> str:
        return (self.battle.units.get(key) or self.battle.leaders[key]).name

    def names(self, keys: Iterable[str], between: str = " and ") -> str:
        return between.join(map(self.name, keys))

    def correction(self, event: facts.Corrected) -> str:
        now = []
        for pair, noun in ((event.dps, "DP"), (event.bases, "base")):
            now += [f"{so_many(pair[1], noun)}, not {pair[0]}"] if pair else []
        if event.state:
            now.append("{1}, not {0}".format(*event.state))
        if event.fighting is not None:
            now.append(f"fighting {self.names(event.fighting) or 'nobody'}")
        if event.place:
            now.append("number {} from the right, with the {}".format(*event.place))
        return f"{self.name(event.unit)} on the table: {'; '.join(now)}."

    def turn(self, event: Event) -> Sentence | None:
        army, setup = self.battle.name, self.battle.setup
        match event:
            case Told():
                return event.text, event.clause
            case Deployed(party=party) if party:
                line = ", ".join(unit.name for unit in event.setup.army(party).units)
                return f"{army(party)} deployed, from right to left: {line}.", "F1"
            case facts.InitiativeRolled(attacker=one, defender=two):
                rolls = f"{setup.attacker.name} {one}, {setup.defender.name} {two}"
                return f"Initiative: {rolls}.", "F5"
            case facts.WentFirst():
                return f"Turn {event.turn}: {army(event.party)} went first.", "F5"
            case facts.WentSecond():
                return f"{army(event.party)} chose to go second.", "F5"
            case facts.BattleEnded(winner=winner):
                if winner is None:
                    return "The battle was drawn.", "F27"
                verb = "conceded" if event.ending is Ending.CONCEDED else "broke"
                victor = mid_sentence(army(winner))
                return f"{army(winner.enemy)} {verb}, and {victor} held the field.", "F27"
        return None

    def command(self, event: Event) -> Sentence | None:
        name = self.name
        match event:
            case facts.LeaderMoved():
                if event.to:
                    return f"{name(event.leader)} joined {name(event.to)}.", "F6"
                return f"{name(event.leader)} rode up to {LEADER_MOVE}″, detached.", "F6"
            case facts.Steadied():
                return f"{name(event.leader)} steadied {name(event.unit)}.", "F6"
            case facts.Inspired():
                bonus = f"+{event.dice} in combat this turn"
                return f"{name(event.leader)} inspired {name(event.unit)}: {bonus}.", "F6"
            case facts.LeaderCaptured():
                return f"{name(event.leader)} was captured.", "F7"
            case facts.LeaderEndangered():
                harm = _HARMS[event.harm]
                return f"{name(event.leader)} rolled 1 and {event.die}, and {harm}.", "F7"
            case facts.ControlTested():
                roll = f"{event.die} + {event.bonus}" if event.bonus else event.die
                conduct = _conduct(event.status, event.die + event.bonus)
                return f"{name(event.unit)} rolled {roll} for control and {conduct}.", "F9"
            case facts.Swayed():
                conduct = _conduct(event.status, event.total)
                return f"The leader made that {event.total}: {name(event.unit)} {conduct}.", "F9"
        return None

    def movement(self, event: Event) -> Sentence | None:
        name = self.name
        match event:
            case facts.MovementSwitched():
                how = "logged in full" if event.full else "left to the table"
                return f"Movement is {how}.", "F10"
            case facts.Moved():
                pace = f"Moving {_inches(event.dice)}" if event.dice else "Marching"
                return f"{pace}: {self.names(event.units, ', ')}.", "F10"
            case facts.HalfMoved():
                return f"{name(event.unit)} had half a move left: {event.inches}″.", "F13"
            case facts.Ran():
                return f"{name(event.unit)} went {_inches(event.dice)}.", "F10"
            case facts.Manoeuvred():
                return f"{name(event.unit)} manoeuvred: {event.drill}.", "F13"
            case facts.Formed():
                return f"{name(event.unit)} changed to {event.formation} order.", "F13"
            case facts.Tired():
                unit, (strain, clause) = name(event.unit), _STRAINS[event.strain]
                if event.dps:
                    return f"{unit} took {so_many(event.dps, 'DP')} from {strain}.", clause
                return f"{unit} took no DP from {strain}: those stop at {FATIGUE_CAP}.", "F14"
        return None

    def fighting(self, event: Event) -> Sentence | None:
        name = self.name
        match event:
            case facts.Shot():
                score = f"{_dice(event.dice)}: {so_many(event.hits, 'DP')}"
                return f"{name(event.unit)} shot at {name(event.target)} with {score}.", "F15"
            case facts.Charged():
                unit, targets = name(event.unit), self.names(event.targets)
                if event.met:
                    return f"{unit} and {targets} charged each other and met halfway.", "F16"
                where = "" if event.aspect is Aspect.FRONT else f" in the {event.aspect}"
                return f"{unit} charged {targets}{where}.", "F16"
            case facts.Evaded():
                return f"{name(event.unit)} evaded a full move.", "F17"
            case facts.Caught():
                score = f"{so_many(event.hits, 'hit')} from {_dice(event.dice)}"
                return f"{name(event.unit)} caught {name(event.target)}: {score}.", "F17"
            case facts.Measured(engaged=bases):
                seen = [f"{so_many(bases, 'base')} engaged" if bases else "engaged as it is"]
                seen += [f"supported by {name(event.support)}"] if event.support else []
                seen += ["fighting against the ground"] if event.against_ground else []
                return f"{name(event.unit)}: {', '.join(seen)}.", "F19"
            case facts.Fought():
                cost = f", {so_many(event.dps, 'DP')}" if event.dps else ""
                led = f" and {so_many(event.automatic, 'leader')}" if event.automatic else ""
                score = f"{so_many(event.hits, 'hit')} from {_dice(event.dice)}{led}"
                result = f"{event.outcome.label}{cost}, with {score}"
                return f"{self.names(event.units)}: {result}.", "F21"
        return None

    def aftermath(self, event: Event) -> Sentence | None:
        name = self.name
        match event:
            case facts.Relieved():
                stayed = ", and stayed put" if event.stayed else ""
                return f"{name(event.unit)} relieved ranks, shedding 1 DP{stayed}.", "F23"
            case facts.Held():
                return f"{name(event.unit)} halted instead of pursuing.", "F22"
            case facts.Blocked():
                return f"{name(event.unit)} had no room to {event.move}.", "F22"
            case facts.MovedAfterCombat():
                move, clause = _AFTER_MOVES[event.move]
                return f"{name(event.unit)} {move}.", clause
            case facts.Routed():
                return f"{name(event.unit)} routed.", "F22"
            case facts.Escaped():
                return f"{name(event.unit)} got clear of pursuit, and left the field.", "F22"
            case facts.Looted():
                unit = name(event.unit)
                return f"{unit} had nobody left to chase, and made for the baggage.", "F18"
        return None

    def disorder(self, event: Event) -> Sentence | None:
        name = self.name
        match event:
            case facts.Shaken():
                return f"{name(event.unit)} became shaken.", "F24"
            case facts.BasesLost():
                end = ", and the unit was destroyed" if event.destroyed else ""
                return f"{name(event.unit)} lost {so_many(event.bases, 'base')}{end}.", "F24"
            case facts.Alarmed(alarm=alarm):
                cause, dps = cause_of(self.battle, alarm), so_many(alarm.dps, "DP")
                if event.unit:
                    return f"{name(event.unit)} took {dps}: {cause}.", "F25"
                return f"{cause}, with no friends within 4″.", "F25"
            case facts.Rallied():
                return f"{name(event.unit)} rallied to {so_many(event.dps, 'DP')}.", "F26"
            case facts.Recovered():
                clause = "F6" if event.steadied else "F26"
                return f"{name(event.unit)} shed {so_many(event.dps, 'DP')}.", clause
        return None


def _conduct(status: Status, total: int) -> str:
    conduct = conduct_on(total)
    if status is Status.STANDING:
        return conduct
    return f"went on {status}" if conduct is Conduct.REPEAT else f"stopped {status}, and {conduct}"


def _dice(count: int) -> str:
    return so_many(count, "die", "dice")


def _inches(dice: tuple[int, ...]) -> str:
    return f"{sum(dice)}″ ({' + '.join(map(str, dice))})"
