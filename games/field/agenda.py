"""What the logger puts in front of the players next: the rules' offers, in the order of play."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.field import melees, unit_sheet
from games.field.choices import Aims, Choice, answers_to_a_charge, at, commanders, labelled
from games.kinds import Deed
from rules.field import actions, leaders, shooting
from rules.field.actions import Action
from rules.field.offers import foresee, offer, offered, past_empty_phases
from rules.field.settings import DEFAULT_SETTINGS
from rules.field.state import Alarm, Battle, Body, Leader, Phase, Status
from rules.game import waive
from rules.offers import Offer
from rules.results import Party


class Task(NamedTuple):
    """A line about a unit, and its buttons."""

    unit: Body
    words: str
    choices: list[Choice]


class Step(NamedTuple):
    """The main button. One that is `expected` shows only while a charge is on its way."""

    label: str
    offer: Offer[Action]
    detail: str = ""
    about: tuple[str, ...] = ()
    expected: bool = False


@dataclass(frozen=True)
class LeaderSheet:
    leader: Leader
    left: int
    joins: Aims
    choices: list[Choice]


@dataclass(frozen=True)
class MoraleQuestion:
    """`likely` are those of the `friends` who seem to be within 4"."""

    cause: Alarm
    friends: frozenset[str]
    likely: tuple[str, ...]
    more: int


def _fight_label(ours: int, theirs: int) -> str:
    return f"Fight: {ours} {'die' if ours == 1 else 'dice'} v {theirs}"


class Agenda:
    """Each part is worked out only if the page asks for it."""

    def __init__(self, battle: Battle, computer: Party | None = None) -> None:
        self.battle = battle
        self.played = [party for party in battle.parties if party is not computer]
        self.phase = battle.progress.phase
        self.units = [unit for party in battle.parties for unit in battle.on_table(party)]

    @cached_property
    def steps(self) -> list[Step]:
        """The main button now, then what it will be after each tap, as far as can be foreseen."""
        battle, steps = self.battle, list[Step]()
        while onward := next(offered(battle, actions.NextPhase), None):
            if battle.progress.phase is Phase.COMBAT:
                break
            later = past_empty_phases(foresee(battle, onward.action))
            if later.progress.phase is Phase.AFTER_COMBAT:
                if battle.progress.phase is Phase.CHARGE:
                    steps.append(Step("Next: Combat", onward, expected=True))
                break
            to = later.progress.phase
            steps.append(Step(f"Next: {to.label.split()[0]}", Offer(actions.NextPhase(to=to))))
            battle = later
        if battle.progress.phase is Phase.COMBAT:
            return steps + [
                Step(_fight_label(*each.dice), each.fight, each.names, each.keys)
                for each in melees.to_be_fought(battle)
                if each.fight
            ]
        if end := offer(battle, actions.EndTurn()):
            steps.append(Step("End the turn", end))
            battle = foresee(battle, end.action)
        if roll := offer(battle, actions.Initiative()):
            steps.append(Step("Roll for initiative", roll))
        return steps

    @cached_property
    def openings(self) -> list[Choice]:
        """F5: the other ways to settle who is first."""
        battle, chooser = self.battle, self.battle.progress.chooser
        return [
            Choice(f"{battle.name(each.action.first)} first", each)
            for each in offered(battle, actions.Initiative)
            if each.action.first
        ] + [
            Choice("Go second", each)
            for each in offered(battle, actions.GoSecond)
            if chooser in self.played
        ]

    @cached_property
    def jumps(self) -> list[Choice]:
        return [
            Choice(f"{to.numeral} {to.label}", each)
            for each in offered(self.battle, actions.NextPhase)
            if (to := each.action.to)
        ]

    @cached_property
    def alarm(self) -> MoraleQuestion | None:
        answers = [each.action.units for each in offered(self.battle, actions.Morale)]
        if not answers:
            return None
        cause, *later = self.battle.progress.alarms
        friends = frozenset(key for each in answers for key in each)
        return MoraleQuestion(cause, friends, answers[0], len(later))

    @cached_property
    def leaders(self) -> list[LeaderSheet]:
        battle = self.battle
        staff = [each for party in self.played for each in battle.staff(party)]
        return [sheet for each in staff if (sheet := self._leader(each)).choices]

    @cached_property
    def testing(self) -> Aims:
        """F9: for a run of tests, each of them a tap on the unit."""
        return {
            at(key): [Deed(test, "Control test", test.action.units)]
            for unit in self.units
            if (test := offer(self.battle, actions.ControlTest(units=(key := unit.key,))))
        }

    @cached_property
    def commands(self) -> list[tuple[str, Body]]:
        """F10: each command that has yet to move, and the unit on its right."""
        battle = self.battle
        movers = [it for it in self.units if it.is_free and any(offered(battle, actions.Move, it))]
        rightmost = {(unit.party, unit.command): unit for unit in reversed(movers)}
        return [
            (name, rightmost[party, command])
            for party in self.played
            for command, name in commanders(battle, party).items()
            if (party, command) in rightmost
        ]

    @cached_property
    def volleys(self) -> list[tuple[Party, str, list[Deed]]]:
        """F15: each army's shots of last turn that it could make again."""
        battle, again = self.battle, {party: list[Deed]() for party in self.battle.parties}
        for unit in self.units:
            last = unit.last_shot
            recent = last and last.turn == battle.progress.turn - 1
            if last and recent and (shot := offer(battle, shooting.as_before(unit, last.target))):
                again[unit.party].append(unit_sheet.shot_deed(battle, shot))
        return [(party, battle.name(party), again[party]) for party in self.played if again[party]]

    @cached_property
    def melees(self) -> list[melees.Melee]:
        return melees.to_be_fought(self.battle)

    @cached_property
    def tasks(self) -> list[Task]:
        """Whatever a unit must do, or might otherwise miss."""
        return [task for unit in self.units if (task := self._task(unit))]

    @cached_property
    def has_moves(self) -> bool:
        return any(did.due for did in self.battle.doings.values())

    @cached_property
    def moves_are_ours(self) -> bool:
        return self.battle.setup.settings.after_combat == DEFAULT_SETTINGS.after_combat

    def _task(self, unit: Body) -> Task | None:
        battle, did = self.battle, self.battle.did(unit.key)
        if unit.party not in self.played and unit.status is not Status.ROUTING and not did.evaded:
            return None
        if self.phase is Phase.COMMAND:
            if sways := unit_sheet.sways(battle, unit):
                return Task(unit, f"scored {did.test}", sways)
            if unit.status is not Status.STANDING:
                test = labelled(battle, unit, {actions.ControlTest: "Test"})
                return Task(unit, f"{unit.status}: under 5 stops it", test) if test else None
        elif answers := answers_to_a_charge(battle, unit):
            return Task(unit, "is charged", answers) if self.phase is Phase.CHARGE else None
        elif did.due:
            labels = {actions.Relieve: "Relieve ranks", actions.Hold: "Halt instead"}
            instead = labelled(battle, unit, labels)
            return Task(unit, f"is to {did.due}", instead) if instead else None
        elif unit.status is Status.PURSUING and not unit.contact and self.phase < Phase.COMBAT:
            return Task(unit, "pursues a full move, and must charge any new enemy met", [])
        elif unit.status is Status.ROUTING or (did.evaded and self.phase < Phase.COMBAT):
            choices = [
                Choice(f"Caught by {chaser.name}", catch)
                for chaser in self.units
                if chaser.quarry == unit.key
                if (catch := offer(battle, actions.Catch(unit=chaser.key, target=unit.key)))
            ] + labelled(battle, unit, {actions.Escape: "Gets clear"})
            return Task(unit, "runs", choices) if choices else None
        return None

    def _leader(self, leader: Leader) -> LeaderSheet:
        """One with no actions left keeps his buttons, for the table may set that aside."""
        battle, joins, choices = self.battle, {}, []
        if self.phase is Phase.COMMAND:
            choices = labelled(battle, leader, unit_sheet.LEADING, waive)
            for ride in offered(battle, actions.MoveLeader, leader, waive):
                if to := ride.action.to:
                    says = f"{leader.name} joins {battle.units[to].name}"
                    joins[at(to)] = [Deed(ride, says, (to,))]
                else:
                    choices.append(Choice("Detach" if leader.attached else "Ride up to 12″", ride))
        return LeaderSheet(leader, leaders.actions_left(battle, leader), joins, choices)
