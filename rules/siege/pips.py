"""S3: a die a command a bound, and paying for things with PIPs and points."""

from decimal import Decimal

from rules.dice import Dice
from rules.game import Waiver
from rules.offers import Throw
from rules.reasons import Refusal
from rules.results import Party
from rules.siege.actions import ThrowPips
from rules.siege.events import Cost, PipsThrown
from rules.siege.options import Option
from rules.siege.roster import command_name
from rules.siege.state import Siege, Step
from rules.words import with_capital

FREE = Decimal(0)


def commands(state: Siege, party: Party) -> list[int]:
    """Those with anybody left on the table."""
    off, lost = state.setup.left_off, state.losses
    return sorted(
        {
            state.units[unit.key].command
            for unit in state.setup.roster(party)
            if unit.count > off.get(unit.key, 0) + lost.get(unit.key, 0) and unit.type.fights
        }
    )


def name_of(state: Siege, party: Party, command: int) -> str:
    return command_name(state.setup.roster(party), command)


def weigh(state: Siege, action: ThrowPips, waiver: Waiver) -> Option:
    if state.step not in (Step.DEPLOYMENT, Step.PIPS):
        raise Refusal("The PIPs have been thrown for this go.", "S3")
    names = (name_of(state, state.active, each) for each in commands(state, state.active))
    return Option(action, tuple(Throw(f"PIPs for {name}") for name in names))


def throw_pips(state: Siege, action: ThrowPips, dice: Dice, waiver: Waiver) -> PipsThrown:
    """PIPs owed for temporary walls (S8) come off the defender's throw."""
    party, throws = state.active, weigh(state, action, waiver).dice
    thrown = {
        command: dice.d6(f"{state.moment}/pips/{command}", throw.label)
        for command, throw in zip(commands(state, party), throws, strict=True)
    }
    if party is Party.ATTACKER or not state.owed:
        return PipsThrown(dice=thrown, pips=thrown, owed=state.owed)
    left = {command: die - state.owed.get(command, 0) for command, die in thrown.items()}
    return PipsThrown(
        dice=thrown,
        pips={command: max(0, pips) for command, pips in left.items()},
        owed={command: -pips for command, pips in left.items() if pips < 0},
    )


def pay(
    state: Siege,
    party: Party,
    command: int | None,
    pips: int,
    waiver: Waiver,
    points: Decimal = FREE,
) -> Cost:
    """What an action costs. One that the table overrides takes what there is, and no more."""
    if pips < 0:
        raise Refusal("Nothing costs less than no PIPs.", "S3", field="pips")
    if party is not state.active:
        waiver(f"It is the {state.active}'s go.", "S3")
    held = state.pips if party is state.active else {}
    if command is None:
        command = max(held, key=held.__getitem__, default=1)
    left = held.get(command, 0)
    if pips > left and party is state.active:
        has = "no PIPs" if not left else "only 1 PIP" if left == 1 else f"only {left} PIPs"
        name = name_of(state, party, command)
        waiver(f"{with_capital(name)} has {has} left.", "S3")
    points = afford(state, party, points, waiver)
    return Cost(party=party, command=command, pips=min(pips, left), points=points)


def afford(state: Siege, party: Party, points: Decimal, waiver: Waiver) -> Decimal:
    reserve = state.reserves[party]
    if points > reserve:
        waiver(f"That costs {points:f} AP, and the {party} has {reserve:f} in reserve.", "S1")
        return reserve
    return points
