"""What the logger puts in front of the players next: the rules' offers, in the order of play."""

from dataclasses import dataclass
from functools import cached_property

from games.field.calculators import favoured
from games.field.choices import Choice, answers_to_a_charge, commanders, first, open_to, redressing
from rules.field import actions, after_combat, combat, leaders
from rules.field.offers import offered
from rules.field.pools import Pool
from rules.field.settings import DEFAULT_SETTINGS
from rules.field.state import FALL_BACK, AfterMove, Alarm, Battle, Body, Leader, Phase, Status
from rules.game import waive
from rules.results import Party

_MOVES = {
    AfterMove.ROUT: "rout a full move",
    AfterMove.RETIRE: "retire a full move, unformed",
    AfterMove.FALL_BACK: f"fall back {FALL_BACK}″",
    AfterMove.PURSUE: "pursue a full move, unformed",
}
_INSTEAD: dict[type[actions.Action], str] = {
    actions.Relieve: "Relieve ranks",
    actions.Hold: "Halt instead",
    actions.Block: "No room",
}


@dataclass(frozen=True)
class Task:
    """A line about a unit, and its buttons."""

    unit: Body
    words: str
    choices: list[Choice]


@dataclass(frozen=True)
class LeadersTask:
    leader: Leader
    unit: Body | None
    left: int
    choices: list[Choice]


@dataclass(frozen=True)
class MoraleQuestion:
    """`friends` each have whether they are likely to be within 4"."""

    cause: Alarm
    friends: list[tuple[Body, bool]]
    more: int


@dataclass(frozen=True)
class Combatant:
    unit: Body
    pool: Pool
    answers: list[Choice]


@dataclass(frozen=True)
class Combat:
    """The attacker's side comes first, as in the lines of cards. `odds` are the first player's."""

    first: Body
    names: str
    sides: list[list[Combatant]]
    odds: list[tuple[str, float, Party | None]]
    fight: actions.Fight | None


class Agenda:
    """Each part is worked out only if the page asks for it."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.units = [unit for party in battle.parties for unit in battle.on_table(party)]

    @cached_property
    def alarm(self) -> MoraleQuestion | None:
        battle, answers = self.battle, open_to(self.battle, actions.Morale)
        if not answers:
            return None
        cause, *later = battle.progress.alarms
        named = {key for answer in answers for key in answer.units}
        friends = [unit for unit in battle.line(cause.party) if unit.key in named]
        likely = answers[0].units
        return MoraleQuestion(cause, [(unit, unit.key in likely) for unit in friends], len(later))

    @cached_property
    def leaders(self) -> list[LeadersTask]:
        battle = self.battle
        staff = [each for party in battle.parties for each in battle.staff(party) if each.present]
        return [
            LeadersTask(
                leader,
                battle.units[leader.attached] if leader.attached else None,
                leaders.actions_left(battle, leader),
                self._choices(leader, {actions.Steady: "Steady", actions.Inspire: "Inspire"}),
            )
            for leader in staff
        ]

    @cached_property
    def tests(self) -> list[Task]:
        """F9: a test that would stop a unit, or one that its leader may yet change."""
        tasks = []
        for unit in self.units:
            if sways := open_to(self.battle, actions.Sway, unit):
                words = f" scored {self.battle.did(unit.key).test}. The leader may change that."
                tasks.append(
                    Task(unit, words, [Choice("+1" if it.up else "−1", it) for it in sways])
                )
            elif unit.status is not Status.STANDING:
                choices = self._choices(unit, {actions.ControlTest: "Test"})
                tasks.append(Task(unit, f": {unit.status}. A test under 5 stops that.", choices))
        return [task for task in tasks if task.choices]

    @cached_property
    def untested(self) -> list[tuple[str, list[Body]]]:
        free = [unit for unit in self._able(actions.ControlTest) if unit.is_free]
        return [
            (self.battle.name(party), [unit for unit in free if unit.party is party])
            for party in self.battle.parties
        ]

    @cached_property
    def commands(self) -> list[tuple[str, Body]]:
        """F10: each command that has yet to move, and the unit on its right."""
        movers = [unit for unit in self._able(actions.Move) if unit.is_free]
        rightmost = {(unit.party, unit.command): unit for unit in reversed(movers)}
        return [
            (name, rightmost[party, command])
            for party in self.battle.parties
            for command, name in commanders(self.battle, party).items()
            if (party, command) in rightmost
        ]

    @cached_property
    def shooters(self) -> list[Body]:
        return self._able(actions.Shoot)

    @cached_property
    def redressing(self) -> list[Task]:
        return [
            Task(unit, "may stand and redress ranks", choices)
            for unit in self.units
            if (choices := redressing(self.battle, unit))
        ]

    @cached_property
    def melees(self) -> list[Combat]:
        melees = combat.melees(self.battle)
        return [self._combat(it) for it in melees if not self.battle.did(it.first[0].key).outcome]

    @cached_property
    def moves(self) -> list[Task]:
        return [
            Task(unit, f"{outcome.label}: {_MOVES.get(move, move)}", self._choices(unit, _INSTEAD))
            for unit, move in after_combat.due_moves(self.battle)
            if (outcome := self.battle.did(unit.key).outcome)
        ]

    @cached_property
    def moves_are_ours(self) -> bool:
        return self.battle.setup.settings.after_combat == DEFAULT_SETTINGS.after_combat

    @cached_property
    def pursuers(self) -> list[Body]:
        """F18: a reminder that they must move on this turn, and charge whatever they meet."""
        if self.battle.progress.phase not in (Phase.MANOEUVRE, Phase.CHARGE):
            return []
        return [unit for unit in self.units if unit.status is Status.PURSUING and not unit.contact]

    @cached_property
    def runners(self) -> list[Task]:
        """F17, F22: routers and this phase's evaders, and which of their chasers may catch them."""
        battle, tasks = self.battle, []
        catches = open_to(battle, actions.Catch)
        for unit in self.units:
            routing = unit.status is Status.ROUTING
            its_own = [each for each in catches if each.target == unit.key]
            if routing or (its_own and battle.progress.phase < Phase.COMBAT):
                choices = [
                    Choice(f"Caught by {chaser.name}", catch)
                    for catch in its_own
                    if (chaser := battle.units[catch.unit]).quarry == unit.key
                ]
                choices += self._choices(unit, {actions.Escape: "Clear of pursuit"})
                tasks.append(Task(unit, "routing" if routing else "evading", choices))
        return tasks

    @cached_property
    def next_phase(self) -> Phase | None:
        """From the combats on, the way forward is to end the turn."""
        step = first(offered(self.battle, actions.NextPhase))
        return step.to if step and step.to is not Phase.AFTER_COMBAT else None

    @cached_property
    def may_end_turn(self) -> bool:
        return bool(open_to(self.battle, actions.EndTurn))

    def _able(self, kind: type[actions.Action]) -> list[Body]:
        return [unit for unit in self.units if any(offered(self.battle, kind, unit))]

    def _choices(self, who: Body | Leader, labels: dict[type[actions.Action], str]) -> list[Choice]:
        return [
            Choice(label, action)
            for kind, label in labels.items()
            for action in open_to(self.battle, kind, who)
        ]

    def _combat(self, melee: combat.Melee) -> Combat:
        battle, leading = self.battle, melee.first[0]
        pools = [combat.side_pools(battle, *pair) for pair in (melee, melee[::-1])]
        sides = [
            [
                Combatant(unit, pool, answers_to_a_charge(battle, unit))
                for unit, pool in zip(side, its_pools, strict=True)
            ]
            for side, its_pools in zip(melee, pools, strict=True)
        ]
        return Combat(
            first=leading,
            names=" v ".join(" and ".join(unit.name for unit in side) for side in melee),
            sides=sides if leading.party is Party.ATTACKER else sides[::-1],
            odds=[
                (outcome.label, float(chance), favoured(outcome, leading.party))
                for outcome, chance in combat.chances(battle, leading).items()
            ],
            fight=first(offered(battle, actions.Fight, leading, waive)),
        )
