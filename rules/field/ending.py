"""How a battle ends, and what it has cost each line of the rosters (F27)."""

from collections import Counter

from rules.dice import Dice
from rules.field import facts
from rules.field.actions import Concede, Draw
from rules.field.forming import present
from rules.field.play import Play
from rules.field.setup import BattleSetup
from rules.field.state import BROKEN, Battle, LeaderStatus, Nerve
from rules.results import Ending, Fate, Party, Result, check_battle


def nerve(battle: Battle, party: Party) -> Nerve:
    army = battle.army(party)
    counted = [unit for unit in army if not unit.type.is_light] or army
    strength = sum([unit.strength for unit in counted])
    steady = sum([unit.bases for unit in counted if not unit.shaken])
    return Nerve(strength - steady, -(-strength * battle.setup.settings.break_percent // 100))


def verdict(battle: Battle) -> Result | None:
    """The result, if the turn now ending is the last."""
    standing = [party for party in Party if not nerve(battle, party).broken]
    if len(standing) == 1:
        return _result(battle, standing[0], Ending.BEATEN)
    if not standing or battle.progress.turn == battle.setup.turn_limit:
        return _result(battle, None, Ending.DRAWN)
    return None


def close(play: Play, result: Result) -> None:
    play.progress(result=result, alarms=())
    play.record(facts.BattleEnded(winner=result.winner, ending=result.ending))


def concede(play: Play, action: Concede) -> None:
    close(play, _result(play.now, action.party.enemy, Ending.CONCEDED))


def draw(play: Play, action: Draw) -> None:
    close(play, _result(play.now, None, Ending.DRAWN))


def _result(battle: Battle, winner: Party | None, ending: Ending) -> Result:
    fates = (fate for party in Party for fate in _fates(battle, party))
    return Result(winner=winner, ending=ending, fates=tuple(fates))


def _fates(battle: Battle, party: Party) -> list[Fate]:
    """Where roster lines share a table unit, the last to join it is the first to fall."""
    army = battle.setup.army(party)
    destroyed: Counter[str | None] = Counter()
    routed: Counter[str | None] = Counter()
    captured: Counter[str | None] = Counter()
    for formed in army.units:
        unit = battle.units[formed.key]
        left = unit.bases
        for draft in formed.drafts:
            alive = min(left, draft.bases)
            left -= alive
            destroyed[draft.unit] += draft.bases - alive
            routed[draft.unit] += alive if unit.status in BROKEN else 0
    for officer in army.leaders:
        status = battle.leaders[officer.key].status
        destroyed[officer.unit] += status is LeaderStatus.KILLED
        captured[officer.unit] += status is LeaderStatus.CAPTURED
    return [
        Fate(unit=key, destroyed=destroyed[key], routed=routed[key], captured=captured[key])
        for key in (line.key for line in army.roster)
        if destroyed[key] or routed[key] or captured[key]
    ]


def so_far(battle: Battle) -> Result:
    return _result(battle, None, Ending.DRAWN)


def report(setup: BattleSetup, result: Result, dice: Dice, logged: Result | None = None) -> Result:
    """A typed-in result. The battle may have been played by any rules, so F27 is not applied."""
    units = [unit for party in Party for unit in present(setup.army(party), setup.left_off)]
    return check_battle(result, units, "base", "F27")
