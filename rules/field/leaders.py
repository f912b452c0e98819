"""What leaders do, and what may become of them (F6, F7)."""

from rules.field import disorder, facts
from rules.field.actions import Capture, Inspire, MoveLeader, Steady
from rules.field.facts import Harm
from rules.field.play import Play, check_order, named_leader, named_unit
from rules.field.state import Battle, Body, Leader, LeaderStatus, Status
from rules.game import Waiver
from rules.offers import Throw
from rules.reasons import Refusal

MOST_INSPIRED = 2


def actions_left(battle: Battle, leader: Leader) -> int:
    return max(leader.actions - battle.did(leader.key).actions, 0) if leader.present else 0


def _able(battle: Battle, key: str, forbid: Waiver) -> Leader:
    leader = named_leader(battle, key)
    check_order(battle, leader.party, forbid)
    if not actions_left(battle, leader):
        forbid(f"{leader.name} has no actions left this turn.", "F6")
    return leader


def _spend_action(play: Play, leader: Leader) -> None:
    play.give_go(leader.party)
    play.note(leader.key, actions=play.now.did(leader.key).actions + 1)


def _his_unit(play: Play, leader: Leader) -> Body:
    if leader.attached is None:
        raise Refusal(f"{leader.name} must first be attached to a unit.", "F6")
    return play.unit(leader.attached)


def check_move(battle: Battle, action: MoveLeader, forbid: Waiver) -> Leader:
    leader = _able(battle, action.leader, forbid)
    if action.to is not None and (unit := named_unit(battle, action.to)).party is not leader.party:
        raise Refusal(f"A leader cannot join enemies such as {unit.name}.", field="to")
    return leader


def move(play: Play, action: MoveLeader) -> None:
    _spend_action(play, leader := check_move(play.now, action, play.forbid))
    play.change_leader(leader.key, attached=action.to)
    play.record(facts.LeaderMoved(leader=leader.key, to=action.to))


def steady(play: Play, action: Steady) -> None:
    _spend_action(play, leader := _able(play.now, action.leader, play.forbid))
    unit = _his_unit(play, leader)
    if not unit.dps:
        raise Refusal(f"There are no DPs for {unit.name} to shed.", "F6")
    if unit.status is not Status.STANDING:
        raise Refusal(f"Only a control test stops {unit.name} {unit.status}.", "F9")
    play.note(unit.key, steadied=True)
    play.record(facts.Steadied(leader=leader.key, unit=unit.key))
    disorder.recover(play, unit, 1, steadied=True)


def inspire(play: Play, action: Inspire) -> None:
    _spend_action(play, leader := _able(play.now, action.leader, play.forbid))
    unit = _his_unit(play, leader)
    dice = play.now.did(unit.key).inspired + 1
    if dice > MOST_INSPIRED:
        raise Refusal(f"Inspiring adds {MOST_INSPIRED} dice at most.", "F6")
    play.note(unit.key, inspired=dice)
    play.record(facts.Inspired(leader=leader.key, unit=unit.key, dice=dice))


def capture(play: Play, action: Capture) -> None:
    leader = named_leader(play.now, action.leader)
    if leader.attached:
        play.forbid(f"{leader.name} is with a unit, so he cannot be captured.", "F7")
    play.record(facts.LeaderCaptured(leader=leader.key))
    disorder.lose_leader(play, leader, LeaderStatus.CAPTURED)


def risk_throw(leader: Leader) -> Throw:
    again = Throw(f"{leader.name} is in danger: roll again")
    return Throw(f"Risk to {leader.name}", on_one=again)


def risk(play: Play, leader: Leader, occasion: str) -> None:
    """F7: for a leader whose unit is shot at or fights."""
    purpose, throw = f"risk/{leader.key}/{occasion}", risk_throw(leader)
    if play.roll(purpose, throw) != (1,):
        return
    assert throw.on_one
    (die,) = play.roll(f"{purpose}/again", throw.on_one)
    harm = Harm.KILLED if die == 1 else Harm.WOUNDED if die <= 4 else Harm.UNHURT
    play.record(facts.LeaderEndangered(leader=leader.key, unit=leader.attached, die=die, harm=harm))
    if harm is Harm.KILLED:
        disorder.lose_leader(play, leader, LeaderStatus.KILLED)
    elif harm is Harm.WOUNDED:
        play.change_leader(leader.key, wounds=leader.wounds + 1)
