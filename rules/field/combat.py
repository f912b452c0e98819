"""Fighting a round of combat, between two units or several (F19 to F21)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from rules.field import after_combat, charges, disorder, facts, leaders, pools
from rules.field.actions import Fight, Measure
from rules.field.play import Play
from rules.field.pools import Fervour, Fighter, Pool
from rules.field.settings import Outcome
from rules.field.setup import Formation
from rules.field.state import Battle, Body, Contact, Status, keys
from rules.offers import Throw
from rules.reasons import Refusal
from rules.results import Party

OVERLAPS = 2


class Melee(NamedTuple):
    """Units locked together: the first player's and the second's, each from its own right."""

    first: list[Body]
    second: list[Body]


def melees(battle: Battle) -> list[Melee]:
    """F5: from the first player's right to left."""
    first, second = (by_melee(battle.army(party)) for party in battle.parties)
    return [Melee(units, second[melee]) for melee, units in first.items()]


def by_melee(side: Iterable[Body]) -> dict[str, list[Body]]:
    """Those of one side who are in contact, by the combat that they are in."""
    found: dict[str, list[Body]] = {}
    for unit in side:
        if unit.contact:
            found.setdefault(unit.contact.melee, []).append(unit)
    return found


def next_to_fight(battle: Battle) -> Body | None:
    """The first player's rightmost unit that is in contact and has yet to fight."""
    for unit in battle.army(battle.parties[0]):
        if unit.contact and battle.did(unit.key).outcome is None:
            return unit
    return None


def opponents(battle: Battle, unit: Body) -> list[Body]:
    return _side(battle, unit, unit.party.enemy)


def _side(battle: Battle, unit: Body, party: Party) -> list[Body]:
    if unit.contact is None:
        return []
    melee = unit.contact.melee
    return [each for each in battle.army(party) if each.contact and each.contact.melee == melee]


def supports(friend: Body, unit: Body) -> bool:
    """F19, given that the friend is within 1" directly behind."""
    alike = friend.party is unit.party and friend.type.is_cavalry == unit.type.is_cavalry
    formed = friend.formed and unit.formed
    return friend.is_free and alike and formed and 2 * friend.bases >= unit.bases


def supporter(battle: Battle, unit: Body) -> Body | None:
    friend = battle.units[unit.contact.support] if unit.contact and unit.contact.support else None
    return friend if friend and supports(friend, unit) else None


def room(side: Sequence[Body], enemies: Sequence[Body]) -> int:
    """How many more bases could get at the enemy's front, counting one overlap a flank."""
    return _front(enemies) + OVERLAPS - _front(side)


def _front(side: Sequence[Body]) -> int:
    return sum([each.frontage for each in side if not (each.contact and each.contact.on_flank)])


def engaged_bases(side: Sequence[Body], enemies: Sequence[Body]) -> list[int]:
    """For each unit: what the table counted, or else what the frontages allow."""
    space = max(_front(enemies), 1) + OVERLAPS
    counts = []
    for unit in side:
        assert unit.contact
        allowed = len(enemies[0].ranks) + OVERLAPS if unit.contact.on_flank else space
        count = min(unit.contact.engaged or min(unit.frontage, max(allowed, 1)), unit.bases)
        space -= 0 if unit.contact.on_flank else count
        counts.append(count)
    return counts


def side_pools(battle: Battle, side: Sequence[Body], enemies: Sequence[Body]) -> list[Pool]:
    unformed_foot = not any(each.formed or each.type.is_cavalry for each in enemies)
    front_line_supports = battle.setup.settings.front_line_supports
    return [
        pools.pool(_fighter(battle, unit, engaged), unformed_foot, front_line_supports)
        for unit, engaged in zip(side, engaged_bases(side, enemies), strict=True)
    ]


def chances(battle: Battle, unit: Body) -> dict[Outcome, Fraction]:
    """Of each result of the next round, for the unit's side."""
    ours, theirs = _side(battle, unit, unit.party), opponents(battle, unit)
    return pools.chances(side_pools(battle, ours, theirs), side_pools(battle, theirs, ours))


def _fighter(battle: Battle, unit: Body, engaged: int) -> Fighter:
    contact = unit.contact
    assert contact
    charging = charges.is_charging(unit)
    fervour = None
    if unit.tribal and charging and contact.first_charge:
        fervour = Fervour.FIRST_CHARGE
    elif unit.tribal and contact.continuing and unit.has_charged:
        fervour = Fervour.CONTINUING
    return Fighter(
        type=unit.type,
        grade=unit.grade,
        formation=unit.formation if unit.formed else Formation.UNFORMED,
        engaged=engaged,
        lines=len(unit.ranks),
        dps=unit.dps,
        shaken=unit.shaken,
        charging=charging,
        pursuing=unit.status is Status.PURSUING,
        flanked=contact.flanked,
        supported=supporter(battle, unit) is not None,
        leader=bool(battle.leaders_with(unit.key)),
        inspired=battle.did(unit.key).inspired,
        against_ground=contact.against_ground,
        tribal=fervour,
    )


def _in_contact(play: Play, key: str) -> tuple[Body, Contact]:
    unit = play.unit(key)
    if unit.contact is None:
        raise Refusal(f"No enemy is in contact with {unit.name}.", "F16")
    return unit, unit.contact


def as_measured(battle: Battle, unit: Body) -> Measure | None:
    """The measure that would leave the unit's combat as it is, if it is in one."""
    if unit.contact is None:
        return None
    behind = supporter(battle, unit)
    return Measure(
        unit=unit.key,
        engaged=unit.contact.engaged and min(unit.contact.engaged, unit.bases),
        support=behind.key if behind else None,
        against_ground=unit.contact.against_ground,
    )


def measure(play: Play, action: Measure) -> None:
    unit, contact = _in_contact(play, action.unit)
    if action.engaged is not None:
        charges.check_engaged(unit, action.engaged, "F19")
    if action.support and not supports(play.unit(action.support), unit):
        reason = "Formed troops are supported by their own kind: formed, free, and half as many."
        raise Refusal(reason, "F19", field="support")
    contact = replace(
        contact,
        engaged=action.engaged,
        support=action.support,
        against_ground=action.against_ground,
    )
    play.change(unit.key, contact=contact)
    play.record(
        facts.Measured(
            unit=unit.key,
            engaged=action.engaged,
            support=action.support,
            against_ground=action.against_ground,
        )
    )


def fight(play: Play, action: Fight) -> None:
    unit, _ = _in_contact(play, action.unit)
    first, second = (_side(play.now, unit, party) for party in play.now.parties)
    if any(play.now.did(each.key).outcome for each in first):
        raise Refusal(f"{unit.name} already fought this turn.", "F21")
    if play.now.setup.settings.strict_order and next_to_fight(play.now) not in first:
        play.forbid("Combats are fought from the first player’s right to left.", "F5")
    scores = _score(play, first, second), _score(play, second, first)
    margin = scores[0].hits - scores[1].hits
    sides = [
        (_with_supports(play.now, first), second, pools.outcome(margin)),
        (_with_supports(play.now, second), first, pools.outcome(-margin)),
    ]
    for (side, enemies, outcome), score in zip(sides, scores, strict=True):
        play.record(
            facts.Fought(
                units=keys(side),
                enemies=keys(enemies),
                outcome=outcome,
                dps=pools.RESULT_DPS[outcome],
                dice=score.dice,
                hits=score.hits,
                automatic=score.automatic,
            )
        )
    for each in first + second:
        _end_round(play, each)
    for side, _, outcome in sides:
        for each in side:
            disorder.disorder(play, each.key, pools.RESULT_DPS[outcome])
            if outcome is Outcome.DEFEAT and each.contact:
                disorder.casualties(play, each.key, 1)
    for side, enemies, outcome in sides:
        after_combat.set_due(play, side, enemies, outcome)


class _Score(NamedTuple):
    """`hits` include the `automatic` ones."""

    hits: int
    dice: int
    automatic: int


def _score(play: Play, side: list[Body], enemies: list[Body]) -> _Score:
    """Ruling: each unit rolls its own dice, and the hits are totalled by side."""
    rolled = dice = automatic = 0
    for unit, pool in zip(side, side_pools(play.now, side, enemies), strict=True):
        rolled += play.hits(f"combat/{unit.key}", Throw(unit.name, pool.dice, hits_on=pool.hits_on))
        dice += pool.dice
        automatic += pool.automatic
    return _Score(rolled + automatic, dice, automatic)


def _with_supports(battle: Battle, side: list[Body]) -> list[Body]:
    """A unit that supports two combats shares the result of the first only."""
    behind = {each.key: each for unit in side if (each := supporter(battle, unit))}
    if not behind:
        return side
    return side + [each for each in behind.values() if not battle.did(each.key).outcome]


def _end_round(play: Play, unit: Body) -> None:
    assert unit.contact
    if not unit.contact.continuing or unit.contact.flanked:
        contact = replace(unit.contact, continuing=True, flanked=False)
        play.change(unit.key, contact=contact, status=Status.STANDING, quarry=None)
    for leader in play.now.leaders_with(unit.key):
        leaders.risk(play, leader, "combat")
