"""S2: the opening position. It is a suggestion, which players may change for nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.results import Party
from rules.siege.factors import keeps_off_walls
from rules.siege.fortress import KEEP, Fortress, SectionKind
from rules.siege.roster import in_commands
from rules.siege.setup import Purpose, SiegeSetup, check_setup
from rules.siege.state import Element, Siege, Zone, first_to_go
from rules.siege.works import Frontage, Works
from rules.troops import Grade, TroopType, Unit

DEPLOY_WITHIN_PACES = 600
FIELD_ARMY_FROM_EDGE_PACES = 600
FIELD_ARMY_FROM_WALLS_PACES = 1200
OPENING_BOUNDS = 2

_GRADE_ORDER = {Grade.SUPERIOR: 0, Grade.INFERIOR: 2}


def start(setup: SiegeSetup) -> Siege:
    check_setup(setup)
    units = {u.key: u for party in Party for u in in_commands(setup.roster(party))}
    point = weak_point(setup.fortress, setup.works)
    attackers, defenders = (_muster(setup, party) for party in Party)
    elements = {element.key: element for element in attackers + defenders}
    present: dict[int, tuple[str, ...]] = dict.fromkeys((KEEP, *setup.fortress.ring), ())
    posted = (*_invest(setup, units, attackers, point), *_man_the_walls(setup, units, defenders))
    for element, zone, site in posted:
        elements[element.key] = element.to(zone, site)
        present[site] += (element.key,)
    return Siege(
        setup=setup,
        units=units,
        elements=elements,
        present=present,
        works=setup.works,
        reserves={party: setup.reserve(party) for party in Party},
        weak_point=point,
        active=first_to_go(setup),
    )


def progress(frontage: Frontage) -> int:
    """How far the besiegers have got with a section."""
    return 100 * frontage.collapsed + 4 * frontage.ramp + frontage.damage + frontage.filled


def weak_point(fortress: Fortress, works: Works) -> int:
    """The section most worth attacking: one already worked on, else the least protected."""
    bonus = {SectionKind.TOWER: 2, SectionKind.GATEHOUSE: 3}

    def strength(site: int) -> int:
        section = fortress.section(site)
        flanks = sum(bonus.get(fortress.section(n).kind, 0) for n in fortress.neighbours(site))
        return 2 * (bonus.get(section.kind, 0) + section.upslope + bool(section.ditch)) + flanks

    return min(fortress.ring, key=lambda site: (-progress(works.at(site)), strength(site)))


def may_stand_on_walls(setup: SiegeSetup, party: Party, unit: Unit) -> bool:
    """S13, except that a campaign's garrison dismounts (C9)."""
    dismounts = party is Party.DEFENDER and setup.purpose is not Purpose.SIEGE
    return unit.type is not TroopType.WAR_WAGONS and (dismounts or not keeps_off_walls(unit.type))


def go_inside(state: Siege) -> tuple[Element, ...]:
    """After two combat bounds the defenders go in, and the field army draws off."""
    return tuple(
        placed
        for element in state.living(Party.DEFENDER)
        if not element.is_within
        and (placed := element.to(home(state.setup, Party.DEFENDER, element.unit))) != element
    )


def home(setup: SiegeSetup, party: Party, unit: str) -> Zone:
    if party is Party.ATTACKER:
        return Zone.CAMP
    return Zone.FIELD if unit in setup.field_army else Zone.INSIDE


def _muster(setup: SiegeSetup, party: Party) -> list[Element]:
    """A side's elements on the table, the best on a wall first and generals last."""

    def rank(unit: Unit) -> tuple[bool, bool, int, int, str]:
        factor = setup.settings.factors[unit.type].foot
        grade = _GRADE_ORDER.get(unit.grade, 1)
        return bool(unit.role), keeps_off_walls(unit.type), -factor, grade, unit.key

    side = []
    for unit in sorted((each for each in setup.roster(party) if each.type.fights), key=rank):
        alike = Element(key="", unit=unit.key, party=party, zone=home(setup, party, unit.key))
        on_table = unit.count - setup.left_off.get(unit.key, 0)
        side += [replace(alike, key=f"{unit.key}#{n}") for n in range(1, on_table + 1)]
    return side


Posting = tuple[Element, Zone, int]


def _invest(
    setup: SiegeSetup, units: dict[str, Unit], attackers: Sequence[Element], point: int
) -> Iterator[Posting]:
    """Artillery faces the weak point, and a picket on the far side can start the lines."""
    size = len(setup.fortress.sections)
    for element in attackers:
        if units[element.unit].type is TroopType.ARTILLERY:
            yield element, Zone.LINES, point
    for element in reversed(attackers):
        if not (units[element.unit].role or units[element.unit].type.is_engine):
            yield element, Zone.LINES, (point - 1 + size // 2) % size + 1
            return


def _man_the_walls(
    setup: SiegeSetup, units: dict[str, Unit], defenders: Sequence[Element]
) -> Iterator[Posting]:
    """A general or the best foot in the keep, shooters in towers, and foot round the ring."""
    fortress = setup.fortress
    able = {key for key, unit in units.items() if may_stand_on_walls(setup, Party.DEFENDER, unit)}
    fit = [e for e in defenders if e.zone is Zone.INSIDE and e.unit in able]
    if fortress.keep and fit:
        last_stand = units[fit[-1].unit].role and not keeps_off_walls(units[fit[-1].unit].type)
        yield fit.pop(-1 if last_stand else 0), Zone.WALL, KEEP
    spare = {element.key: element for element in fit if not units[element.unit].role}
    shoot = (TroopType.ARTILLERY, TroopType.BOWS)
    shooters = (key for key in list(spare) if key in spare and units[spare[key].unit].type in shoot)
    for site in fortress.ring:
        if spare:
            in_tower = fortress.section(site).kind is SectionKind.TOWER
            key = (in_tower and next(shooters, None)) or next(iter(spare))
            yield spare.pop(key), Zone.WALL, site
