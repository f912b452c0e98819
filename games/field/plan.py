"""The battle as a picture: two lines of counters, and arrows across the ground between them."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from rules.field import charges, combat, control
from rules.field.control import Conduct
from rules.field.setup import Formation, Wing
from rules.field.state import FALL_BACK, AfterMove, Battle, Body, Leader, Phase, Status
from rules.results import Party

_BLOCK = 36
"""The side of the square in which a counter's bases are drawn."""
_ROWS_ON_A_PHONE = 10
_CROWDED = 12
_NEAR = 4
"""An arrow that crosses more rows than this is drawn faintly, or a long line would be a tangle."""
_MOVES = {AfterMove.FALL_BACK: f"fall back {FALL_BACK}″"}


@dataclass(frozen=True)
class Counter:
    """`name` is in two parts, so that its number still shows when it is cut short."""

    unit: Body
    name: tuple[str, str]
    outline: str
    fill: str
    pebbles: tuple[bool, ...]
    leaders: tuple[Leader, ...]
    marks: tuple[tuple[str, str], ...]
    opponents: tuple[str, ...]
    opens_wing: bool
    rough: bool


Row = tuple[Counter | None, Counter | None]


class Arrow(NamedTuple):
    """From a unit of `party`. `left` and `right` are how far down the field its two ends are."""

    kind: str
    party: Party
    left: str
    right: str
    joins: tuple[str, str]
    is_far: bool


class Plan:
    """The attacker stands on the left with its right wing uppermost, facing the defender's left."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.rows = _rows(battle)
        self.is_crowded = len(self.rows) > _CROWDED
        self._places = {
            each.unit.key: place for place, row in enumerate(self.rows) for each in row if each
        }

    def nearest(self, unit: Body, others: list[Body]) -> list[Body]:
        places = self._places
        return sorted(others, key=lambda each: abs(places[each.key] - places[unit.key]))

    def arrows(self) -> list[Arrow]:
        battle, arrows = self.battle, []
        for unit in battle.units.values():
            for enemy in combat.opponents(battle, unit):
                if charges.is_charging(unit):
                    arrows.append(self._arrow("charge", unit, enemy.key))
                elif unit.party is Party.ATTACKER and not charges.is_charging(enemy):
                    arrows.append(self._arrow("fight", unit, enemy.key))
            if unit.quarry and not unit.contact and battle.units[unit.quarry].on_table:
                arrows.append(self._arrow("chase", unit, unit.quarry))
            if unit.last_shot and unit.last_shot.turn == battle.progress.turn:
                arrows.append(self._arrow("shot", unit, unit.last_shot.target))
        return arrows

    def _arrow(self, kind: str, unit: Body, enemy: str) -> Arrow:
        joins = (unit.key, enemy) if unit.party is Party.ATTACKER else (enemy, unit.key)
        rows = [self._places[key] for key in joins]
        left, right = (f"{(row + 0.5) / len(self.rows):.2%}" for row in rows)
        is_far = self.is_crowded and abs(rows[0] - rows[1]) > _NEAR
        return Arrow(kind, unit.party, left, right, joins, is_far)


def _rows(battle: Battle) -> list[Row]:
    """Each wing faces its opposite, unless the gaps that leaves would make the page scroll."""
    left = [_wing(battle, Party.ATTACKER, wing) for wing in Wing]
    right = [_wing(battle, Party.DEFENDER, wing.facing) for wing in Wing]
    rows = [row for pair in zip(left, right, strict=True) for row in _facing(*pair)]
    closed_up = _facing(list(chain(*left)), list(chain(*right)))
    return rows if len(rows) <= _ROWS_ON_A_PHONE else closed_up


def _wing(battle: Battle, party: Party, wing: Wing) -> list[Counter]:
    """From the top of the page down."""
    units = [battle.units[it.key] for it in battle.setup.army(party).units if it.wing is wing]
    attacking = party is Party.ATTACKER
    rough = (wing if attacking else wing.facing) in battle.setup.rough
    downward = enumerate(units if attacking else reversed(units))
    return [_counter(battle, unit, opens_wing=not place, rough=rough) for place, unit in downward]


def _facing(left: list[Counter], right: list[Counter]) -> list[Row]:
    depth = max(len(left), len(right))
    return list(zip(_centred(left, depth), _centred(right, depth), strict=True))


def _centred(counters: list[Counter], depth: int) -> list[Counter | None]:
    spare = depth - len(counters)
    return [*[None] * (spare // 2), *counters, *[None] * (spare - spare // 2)]


def _counter(battle: Battle, unit: Body, *, opens_wing: bool, rough: bool) -> Counter:
    stem, _, number = unit.name.rpartition(" ")
    outline, fill = _block(unit.ranks, mounted=unit.type.is_cavalry, loose=not unit.formed)
    return Counter(
        unit=unit,
        name=(stem, number) if stem and number.strip("()").isdigit() else (unit.name, ""),
        outline=outline,
        fill=fill,
        pebbles=tuple(place < unit.dps for place in range(max(unit.shaken_at, unit.dps))),
        leaders=tuple(battle.leaders_with(unit.key)),
        marks=tuple(_marks(battle, unit)),
        opponents=tuple(each.name for each in combat.opponents(battle, unit)),
        opens_wing=opens_wing,
        rough=rough,
    )


@lru_cache(maxsize=512)
def _block(ranks: tuple[int, ...], *, mounted: bool, loose: bool) -> tuple[str, str]:
    """Paths for bases that face right. As in an atlas, horse are half filled, on the diagonal."""
    outline = fill = ""
    front, deep = min(8, _BLOCK / max(ranks, default=1)), min(11, _BLOCK / max(len(ranks), 1))
    for depth, bases in enumerate(ranks):
        for place in range(bases):
            x = _BLOCK - (depth + 1) * deep - (6 * (place % 2) if loose else 0)
            y = (_BLOCK - bases * front) / 2 + place * front + 1
            corner = f"M{x:.1f} {y:.1f}h{deep - 2:.1f}v{front - 2:.1f}"
            whole = f"{corner}h{2 - deep:.1f}z"
            outline += whole
            fill += f"{corner}z" if mounted else whole
    return outline, fill


def _marks(battle: Battle, unit: Body) -> list[tuple[str, str]]:
    """Words with their tones, the most pressing first."""
    if not unit.on_table:
        return [(unit.status, "")]
    did, contact = battle.did(unit.key), unit.contact
    standing = unit.status is Status.STANDING
    friends = battle.line(unit.party) if unit.is_free else ()
    behind = any(it.contact and combat.supporter(battle, it) is unit for it in friends)
    marks = (
        (did.due, did.due and _MOVES.get(did.due, did.due), "due"),
        (not standing, unit.status, "bad"),
        (unit.shaken and standing, "shaken", "bad"),
        (contact and contact.flanked, "outflanked", "bad"),
        (combat.supporter(battle, unit), "supported", "good"),
        (behind, "in support", "good"),
        (contact and contact.against_ground, "bad ground", "bad"),
        (did.steadied or control.is_halted(battle, unit), "halted", "bad"),
        (standing and control.conduct(battle, unit) is Conduct.REPEAT, "repeats its move", "bad"),
        (did.inspired, f"inspired +{did.inspired}", "good"),
        (did.moved and battle.progress.phase is Phase.MANOEUVRE, "moved", ""),
        (standing and not (unit.formed or unit.shaken or unit.type.is_light), "unformed", ""),
        (unit.formed and unit.formation is Formation.COLUMN, "column", ""),
        (battle.deploying and unit.advance < 0, "reserve", ""),
    )
    return [(str(words), tone) for applies, words, tone in marks if applies]
