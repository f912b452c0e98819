"""The computer's orders, as instructions to whoever moves its figures."""

from rules.field import actions, movement, terrain
from rules.field.actions import Action, Aspect, Distance, Drill, Terrain
from rules.field.setup import Formation, Wing
from rules.field.state import Battle, Status
from rules.words import and_list

_GROUND = {
    Terrain.OPEN: "",
    Terrain.OBSTACLE: " through the lighter going",
    Terrain.ROUGH: " through the rough",
}
_AWAY = {
    Distance.WITHIN_4: "",
    Distance.BEYOND_4: ", over 4″ from your troops",
    Distance.BEYOND_8: ", over 8″ from your troops",
}


def is_formality(action: Action) -> bool:
    return isinstance(action, actions.Steady | actions.Inspire | actions.Relieve | actions.Hold)


def say(battle: Battle, action: Action) -> str:
    """Names may be singular or plural, so every order is a command."""
    match action:
        case actions.MoveLeader(leader=leader, to=str(to)):
            return f"Put {battle.leaders[leader].name} with {_names(battle, to)}."
        case actions.Steady() | actions.Inspire():
            return _leadership(battle, action)
        case actions.ControlTest(units=units):
            return f"Test control for {_names(battle, *units)}."
        case actions.Move():
            return _move(battle, action)
        case actions.Manoeuvre():
            return _manoeuvre(battle, action)
        case actions.Redress(units=units, distance=distance):
            return f"Halt {_names(battle, *units)} to redress ranks{_AWAY[distance]}."
    return _in_action(battle, action)


def _in_action(battle: Battle, action: Action) -> str:
    match action:
        case actions.Shoot(unit=unit, target=target):
            reach = "4″ to 8″ away" if action.far else "within 4″"
            return f"Shoot with {_names(battle, unit)} at {_names(battle, target)}, {reach}."
        case actions.Charge():
            return _charge(battle, action)
        case actions.Evade(unit=unit):
            return f"Evade with {_names(battle, unit)}, a full move away."
        case actions.Catch(unit=unit, target=target):
            return f"Run down {_names(battle, target)} with {_names(battle, unit)}."
        case actions.Measure(unit=unit, support=None):
            return f"Draw the support back from behind {_names(battle, unit)}."
        case actions.Measure(unit=unit, support=str(friend)):
            return f"Support {_names(battle, unit)} with {_names(battle, friend)}, 1″ behind."
        case actions.Relieve(unit=unit):
            return f"Relieve the front line of {_names(battle, unit)}."
        case actions.Hold(unit=unit):
            return f"Halt {_names(battle, unit)}, with no pursuit."
    raise ValueError(f"The computer gives no such order as {action.kind}.")


def _names(battle: Battle, *keys: str) -> str:
    whole = battle.line(battle.units[keys[0]].party)
    if len(keys) > 2 and set(keys) == {unit.key for unit in whole}:
        return "the whole army"
    return and_list([battle.units[key].name for key in keys])


def _leadership(battle: Battle, action: actions.Steady | actions.Inspire) -> str:
    leader = battle.leaders[action.leader]
    assert leader.attached
    unit = _names(battle, leader.attached)
    if isinstance(action, actions.Steady):
        return f"{leader.name} steadies {unit}."
    return f"{leader.name} inspires {unit}{' again' * bool(battle.did(leader.attached).inspired)}."


def _move(battle: Battle, action: actions.Move) -> str:
    first, names = battle.units[action.units[0]], _names(battle, *action.units)
    if first.status is Status.ROUTING:
        return f"Rout {names} a full move away."
    if first.status is not Status.STANDING:
        return f"Pursue with {names}, a full move."
    ground = _GROUND[action.terrain]
    if not action.march:
        dice = "an average die" + " and a D6" * action.extra
        return f"Advance {names}{ground} by {dice}, stopping {terrain.CLOSE}″ short."
    paces = {
        movement.MARCH_MOUNTED if battle.units[key].type.is_cavalry else movement.MARCH_ON_FOOT
        for key in action.units
    }
    far = f"{min(paces)}″" if len(paces) == 1 else f"{min(paces)}″ (horse {max(paces)}″)"
    return f"March {names} {far} ahead{ground}."


def _manoeuvre(battle: Battle, action: actions.Manoeuvre) -> str:
    names = _names(battle, *action.units)
    if action.drill is Drill.WHEEL:
        side = "the centre" if action.wing is Wing.CENTRE else f"their own {action.wing}"
        return f"Wheel {names} towards {side}."
    return f"Re-form {names}{' into line' * (action.formation is Formation.LINE)}."


def _charge(battle: Battle, action: actions.Charge) -> str:
    unit, targets = _names(battle, action.unit), _names(battle, *action.targets)
    if battle.units[action.unit].contact:
        return f"Charge back with {unit}, meeting {targets} halfway."
    where = "" if action.aspect is Aspect.FRONT else f"the {action.aspect} of "
    return f"Charge {unit} into {where}{targets}."
