"""How a battle ends, and what it has cost each line of the rosters (F27)."""

from collections import Counter
from dataclasses import replace

from rules.dice import Dice
from rules.field import facts
from rules.field.actions import Concede, Draw
from rules.field.play import Play
from rules.field.setup import BattleSetup
from rules.field.state import BROKEN, Battle, LeaderStatus, Nerve
from rules.reasons import Refusal
from rules.results import Ending, Fate, Party, Result
from rules.words import so_many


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
    if result.ending not in (Ending.BEATEN, Ending.CONCEDED, Ending.DRAWN):
        raise Refusal("A battle is won, conceded or drawn.", "F27", field="ending")
    if (result.winner is None) != (result.ending is Ending.DRAWN):
        raise Refusal("A draw has no winner, and any other ending has one.", "F27", field="winner")
    unreported = {each.key: each for party in Party for each in setup.army(party).roster}
    fates = []
    for fate in result.fates:
        unit = unreported.pop(fate.unit, None)
        if unit is None:
            raise Refusal("Give losses once each, for units in this battle.", field="fates")
        if fate.marched_out or fate.fled:
            raise Refusal("Troops march out or flee through gaps only in a siege.", field="fates")
        losses = (fate.destroyed, fate.routed, fate.captured)
        bases = unit.count - setup.left_off.get(unit.key, 0)
        if min(losses) < 0 or sum(losses) > bases:
            raise Refusal(
                f"{unit.name} can lose 0 to {so_many(bases, 'base')} in all.", field="fates"
            )
        if any(losses):
            fates.append(fate)
    return replace(result, fates=tuple(fates))
