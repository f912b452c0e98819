"""S21: when the city falls, defenders may get away through gaps in the lines."""

from collections.abc import Mapping, Sequence

from rules.dice import Dice
from rules.offers import Throw
from rules.reasons import Refusal
from rules.results import Fate
from rules.siege.roster import take
from rules.troops import Grade, TroopType, Unit
from rules.words import so_many

_FASTEST_FIRST = tuple(
    map(TroopType, "LH Cv Cm Kn Exp El Ps Ax Wb Bw Bd Sp Pk Hd".split())  # noqa: SIM905
)


def can_flee(troop_type: TroopType) -> bool:
    """Artillery and war wagons never get away, nor does baggage."""
    return troop_type in _FASTEST_FIRST


def escaping(troop_type: TroopType, count: int, cut_off: int, gaps: int) -> int:
    """How many of a unit get away, when the players have marked who was cut off."""
    if not 0 <= cut_off <= count:
        reason = f"{cut_off} of {so_many(count, 'element')} cannot be cut off."
        raise Refusal(reason, "S21", field="cut_off")
    return count - cut_off if gaps and can_flee(troop_type) else 0


def flee_as_marked(
    garrison: Sequence[Unit], gaps: int, cut_off: Mapping[str, int]
) -> tuple[Fate, ...]:
    """At the table: all get away but those cut off, by unit key."""
    known = {unit.key for unit in garrison}
    if any(count and key not in known for key, count in cut_off.items()):
        raise Refusal("Only elements still in the garrison can be cut off.", "S21", field="cut_off")
    fled = {u.key: escaping(u.type, u.count, cut_off.get(u.key, 0), gaps) for u in garrison}
    return _fates(garrison, fled)


def throws(garrison: Sequence[Unit], gaps: int) -> tuple[Throw, ...]:
    """No dice are thrown unless somebody could get away."""
    could_flee = gaps and any(can_flee(unit.type) for unit in garrison)
    return (Throw("Flight, one die for each gap", gaps),) if could_flee else ()


def flee_by_dice(garrison: Sequence[Unit], gaps: int, dice: Dice) -> tuple[Fate, ...]:
    """Played automatically: each gap lets out a D6 of elements, generals and then the fastest."""
    runners = sorted((unit for unit in garrison if can_flee(unit.type)), key=_place_in_the_rush)
    room = sum(sum(dice.roll("flight", it.count, label=it.label)) for it in throws(garrison, gaps))
    return _fates(garrison, take(runners, room))


def _place_in_the_rush(unit: Unit) -> tuple[bool, int, bool, str]:
    return not unit.role, _FASTEST_FIRST.index(unit.type), unit.grade is not Grade.FAST, unit.key


def _fates(garrison: Sequence[Unit], fled: Mapping[str, int]) -> tuple[Fate, ...]:
    return tuple(
        Fate(unit=unit.key, fled=(out := fled.get(unit.key, 0)), captured=unit.count - out)
        for unit in garrison
    )
