"""A combat that is yet to be fought: each unit's dice, the odds, and what the table may measure."""

from dataclasses import dataclass

from games.field.calculators import favoured
from games.field.choices import Choice, names
from rules.field import actions, combat
from rules.field.offers import offer, offered
from rules.field.pools import Pool
from rules.field.state import Battle, Body, keys
from rules.game import waive
from rules.offers import Offer
from rules.results import Party


@dataclass(frozen=True)
class Melee:
    """The first player's side comes first, and `odds` are for it."""

    first: Body
    names: str
    dice: tuple[int, ...]
    fighters: list[tuple[Body, Pool]]
    keys: tuple[str, ...]
    odds: list[tuple[str, float, Party | None]]
    fight: Offer[actions.Fight] | None


@dataclass(frozen=True)
class Measures:
    engaged: list[Choice]
    supports: dict[str, Offer[actions.Measure]]
    ground: list[Choice]


def to_be_fought(battle: Battle) -> list[Melee]:
    waiting = [it for it in combat.melees(battle) if not battle.did(it.first[0].key).outcome]
    return [_melee(battle, each) for each in waiting]


def _melee(battle: Battle, sides: combat.Melee) -> Melee:
    leading, units = sides.first[0], sides.first + sides.second
    ours, theirs = (combat.side_pools(battle, *pair) for pair in (sides, sides[::-1]))
    chances = combat.chances(battle, leading).items()
    return Melee(
        first=leading,
        names=" v ".join(map(names, sides)),
        dice=tuple(sum(pool.dice for pool in side) for side in (ours, theirs)),
        fighters=list(zip(units, ours + theirs, strict=True)),
        keys=keys(units),
        odds=[(it.label, float(chance), favoured(it, leading.party)) for it, chance in chances],
        fight=offer(battle, actions.Fight(unit=leading.key), waive),
    )


def measures(battle: Battle, unit: Body) -> Measures | None:
    """F19, F20: each button changes one thing about a unit's combat, and keeps the rest."""
    if (now := combat.as_measured(battle, unit)) is None:
        return None
    found = Measures([], {}, [])
    for each in offered(battle, actions.Measure, unit):
        then = each.action
        if then.against_ground != now.against_ground:
            found.ground.append(Choice("Enemy has the ground", each, now.against_ground))
        elif then.support != now.support and (friend := then.support or now.support):
            found.supports[friend] = each
        else:
            found.engaged.append(Choice(str(then.engaged or "By frontage"), each, then == now))
    return found
