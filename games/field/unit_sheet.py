"""What can be entered for a unit. Every unit's sheet is drawn ahead, so that selecting is instant.

The one unit for which the player asks for more gets a `full` sheet. That adds what is rare, and
what the table could do by setting a rule aside, for a refusal is where that is offered.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.http import QueryDict
from django.utils.functional import cached_property

from games.field import melees
from games.field.calculators import ShootingReply, volley_of
from games.field.choices import Aims, Choice, answers_to_a_charge, at, formation_label, labelled
from games.field.plan import Plan
from games.kinds import Deed
from rules.field import actions, charges, disorder, pools, shooting
from rules.field.actions import Action, Aspect, Distance, Drill
from rules.field.offers import among, offer, offered
from rules.field.state import Battle, Body, Phase, Status
from rules.game import Waiver, enforce, waive
from rules.offers import Offer
from rules.results import Party
from rules.words import so_many

LEADING: dict[type[Action], str] = {actions.Steady: "Steady", actions.Inspire: "Inspire"}
# Of a longer line, only so many can be tapped as targets. The rest are on the full sheet.
_WITHIN_REACH = 12
_PACES = ("AvD", "AvD + D6", "AvD + 2 D6")
_DRILLS = {
    Drill.WHEEL: "Wheel",
    Drill.ABOUT_FACE: "About face",
    Drill.PASS_LINES: "Pass lines",
    Drill.STEP: "Step 2″ aside or back",
}
_OTHERWISE: dict[type[Action], str] = {
    actions.Relieve: "Relieve ranks",
    actions.Hold: "Halt instead",
    actions.Block: "No room",
    actions.Escape: "Gets clear",
    actions.Loot: "Goes for the baggage",
}


def shot_deed(battle: Battle, shot: Offer[actions.Shoot]) -> Deed:
    unit, target = battle.units[shot.action.unit], battle.units[shot.action.target]
    return Deed(shot, f"{unit.name} shoots at {target.name}", (unit.key, target.key))


def marchers(battle: Battle) -> list[Body]:
    free = [unit for party in Party for unit in battle.line(party) if unit.is_free]
    wanted = (actions.Move(units=(each.key,), march=True) for each in free)
    return [battle.units[it.action.units[0]] for it in among(battle, actions.Move, wanted)]


def sways(battle: Battle, unit: Body) -> list[Choice]:
    found = offered(battle, actions.Sway, unit)
    return [Choice("Leader adds 1" if it.action.up else "Leader takes 1", it) for it in found]


@dataclass(frozen=True)
class UnitSheet:
    """`ahead` is the position in the next phase. A tap on a target may go straight on to it."""

    battle: Battle
    ahead: Battle
    plan: Plan
    unit: Body
    picked: QueryDict
    melee: melees.Melee | None
    marchers: Sequence[Body]

    @cached_property
    def full(self) -> bool:
        return "more" in self.picked

    @cached_property
    def is_fresh(self) -> bool:
        """F19: whether it has the dice for a first charge still to come."""
        unit = self.unit
        return unit.tribal and pools.may_be_fiery(unit.type, unit.grade) and not unit.has_charged

    @cached_property
    def enemies(self) -> list[Body]:
        near = self.plan.nearest(self.unit, self.battle.on_table(self.unit.party.enemy))
        return near if self.full else near[:_WITHIN_REACH]

    @cached_property
    def choices(self) -> list[Choice]:
        battle, unit, forbid = self.battle, self.unit, self._forbid
        phase, found = battle.progress.phase, []
        if phase is Phase.COMMAND or self.full:
            found += [
                Choice("Test, +1 to charge" if it.action.charging else "Control test", it)
                for it in offered(battle, actions.ControlTest, unit, forbid)
            ]
            found += sways(battle, unit)
            for leader in battle.leaders_with(unit.key):
                found += labelled(battle, leader, LEADING, forbid)
        if (phase is Phase.MANOEUVRE and not unit.contact) or self.full:
            found += self._moving()
        found += answers_to_a_charge(battle, unit, forbid)
        if battle.did(unit.key).due or unit.status is not Status.STANDING:
            found += labelled(battle, unit, _OTHERWISE, forbid)
        return found + (self.measures.ground if self.measures else [])

    @cached_property
    def shots(self) -> list[tuple[Body, Deed]]:
        """The likeliest first. They all have the range and cover that the sheet shows."""
        if self.unit.type not in shooting.RANGES:
            return []
        last = self.unit.last_shot and self.unit.last_shot.target
        battle = self._in_time_for(Phase.MANOEUVRE)
        return [
            (target, shot_deed(battle, shot))
            for target in sorted(self.enemies, key=lambda each: each.key != last)
            if (shot := offer(battle, self._shot_at(target), self._forbid))
        ]

    @cached_property
    def volleys(self) -> list[tuple[Body, Deed, ShootingReply]]:
        return [
            (target, deed, volley_of(shooting.dice_for(self.unit, target, deed.offer.action)))
            for target, deed in self.shots[: None if self.full else 1]
        ]

    @cached_property
    def reaches_far(self) -> bool:
        return shooting.RANGES[self.unit.type] > shooting.SHORT_RANGE

    @cached_property
    def counts(self) -> range:
        return range(self.unit.bases, 0, -1)

    @cached_property
    def shooting_at(self) -> Aims:
        in_time = self.battle.progress.phase <= Phase.MANOEUVRE
        return {at(target.key): [deed] for target, deed in self.shots if in_time}

    @cached_property
    def charges(self) -> list[tuple[Body, Deed]]:
        unit, battle = self.unit, self._in_time_for(Phase.CHARGE)
        if not self.full and (unit.contact or self.shooting_at):
            return []
        wanted = (
            actions.Charge(unit=unit.key, targets=(enemy.key,), as_before=True)
            for enemy in self.enemies
        )
        return [
            (enemy, Deed(it, f"{unit.name} charges {enemy.name}", (unit.key, enemy.key, "charge")))
            for it in among(battle, actions.Charge, wanted, self._forbid)
            if (enemy := battle.units[it.action.targets[0]])
        ]

    @cached_property
    def charging_at(self) -> Aims:
        is_its_aim = not (self.unit.contact or self.shooting_at)
        return {at(enemy.key): [deed] for enemy, deed in self.charges if is_its_aim}

    @cached_property
    def catches(self) -> list[tuple[Body, Deed]]:
        battle, unit = self.battle, self.unit
        return [
            (enemy, Deed(it, f"{unit.name} catches {enemy.name}", (unit.key, enemy.key)))
            for enemy in self.enemies
            if charges.can_be_caught(battle, enemy)
            if (it := offer(battle, actions.Catch(unit=unit.key, target=enemy.key), self._forbid))
        ]

    @cached_property
    def catching(self) -> Aims:
        """An evader can be charged as well, so a tap catches it only for its own chaser."""
        return {
            at(enemy.key): [deed]
            for enemy, deed in self.catches
            if enemy.status is Status.ROUTING or enemy.key == self.unit.quarry
        }

    @cached_property
    def measures(self) -> melees.Measures | None:
        in_time = self.melee and self.battle.progress.phase >= Phase.CHARGE
        return melees.measures(self.battle, self.unit) if in_time or self.full else None

    @cached_property
    def supporting(self) -> Aims:
        supports = self.measures.supports if self.measures else {}
        return {
            at(key): [Deed(measure, f"Support for {self.unit.name}", (self.unit.key, key))]
            for key, measure in supports.items()
        }

    @cached_property
    def paces(self) -> list[Choice]:
        running = self.unit.status is not Status.STANDING
        return [
            Choice("Full move" if running else "March" if it.march else _PACES[it.extra], each)
            for each in offered(self.battle, actions.Move, self.unit, self._forbid)
            if (it := each.action)
        ]

    @cached_property
    def companions(self) -> list[Body]:
        """F10: those that could share its roll."""
        unit = self.unit
        return [
            each
            for each in self.marchers
            if each is not unit and (each.party, each.command) == (unit.party, unit.command)
            if unit.is_free
        ]

    @cached_property
    def manoeuvres(self) -> list[Choice]:
        choices = []
        for each in offered(self.battle, actions.Manoeuvre, self.unit, waive):
            it = each.action
            label = formation_label(it.formation, it.lines) if it.formation else "Re-form"
            choices.append(Choice(_DRILLS.get(it.drill, label), each))
            if it.drill is Drill.PASS_LINES:
                eased = "Pass lines: one unformed, one stationary"
                choices.append(Choice(eased, replace(it, eased=True)))
        return choices

    @cached_property
    def captures(self) -> list[Choice]:
        return [
            choice
            for leader in self.battle.staff(self.unit.party.enemy)
            for choice in labelled(self.battle, leader, {actions.Capture: leader.name})
        ]

    @property
    def _forbid(self) -> Waiver:
        return waive if self.full else enforce

    def _in_time_for(self, phase: Phase) -> Battle:
        return self.ahead if self.battle.progress.phase < phase else self.battle

    def _moving(self) -> list[Choice]:
        battle, unit = self.battle, self.unit
        tiring = list(offered(battle, actions.Tire, unit))[: None if self.full else 2]
        found = [Choice(f"+{so_many(each.action.dps, 'DP')}", each) for each in tiring]
        for each in offered(battle, actions.Redress, unit, self._forbid) if unit.dps else ():
            distance = each.action.distance
            shed = disorder.redressing(unit, distance)
            label = "Rally" if unit.shaken else f"Redress −{shed}"
            anywhere = distance is Distance.WITHIN_4
            anywhere &= shed == disorder.redressing(unit, Distance.BEYOND_8)
            found.append(Choice(label if anywhere else f"{label}, {distance}″", each))
        reform = actions.Manoeuvre(units=(unit.key,), drill=Drill.REFORM)
        if not (unit.formed or unit.type.is_light) and (again := offer(battle, reform)):
            found.append(Choice("Re-form", again))
        return found

    def _shot_at(self, target: Body) -> actions.Shoot:
        shot, picked = shooting.as_before(self.unit, target.key), self.picked
        if "cover" not in picked:
            return shot
        fewer = {str(count): count for count in range(1, self.unit.bases)}
        return replace(
            shot,
            far=self.reaches_far and picked.get("far") == "true",
            cover=picked.get("cover") == "true",
            aspect=Aspect.REAR if picked.get("aspect") == Aspect.REAR else Aspect.FRONT,
            bases=fewer.get(picked.get("bases", "")),
        )
