"""What a tap on each section shows. It is all drawn ahead, so that selecting needs no request."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from games.siege import plan
from games.siege.board.buttons import Button, button
from games.siege.board.controls import CAMP, troops
from rules.results import Party
from rules.siege import bombardment, corrections, likely
from rules.siege.actions import Bombard, BuildLines, Correct
from rules.siege.fortress import KEEP
from rules.siege.offers import alike
from rules.siege.options import Option
from rules.siege.places import facts
from rules.siege.play import is_the_moment
from rules.siege.state import Element, Siege, Zone
from rules.siege.volunteers import by_unit

# A correction that needs no other field: its name, its value, and what its button says.
Chip = tuple[str, str, str]

_COUNTS = {"damage": "Hits", "ramp": "Ramp"}
# What is said to make each untrue, and then true.
_SWITCHES = {
    "collapsed": ("Still standing", "Breached"),
    "temporary_wall": ("No temporary wall", "Temporary wall"),
    "filled": ("Ditch open", "Ditch filled"),
    "line": ("No line", "Line built"),
    "line_damage": ("Line sound", "Line hit"),
    "recoils": ("No recoil", "Recoiled once"),
    "opened": ("Way shut", "Way open"),
}
_PLACES = {
    Party.ATTACKER: {
        Zone.CAMP: "Camp",
        Zone.LINES: "Lines",
        Zone.APPROACH: "Approach",
        Zone.FOOT: "Below the wall",
        Zone.WALL: "On the wall",
    },
    Party.DEFENDER: {Zone.FOOT: "Outside", Zone.WALL: "On the wall", Zone.INSIDE: "Inside"},
}


@dataclass(frozen=True)
class Cell:
    """A roll has its `totals`, which lead to its modifiers. A line has `longer` runs."""

    button: Button
    totals: str = ""
    query: str = ""
    longer: Sequence[Button] = ()


@dataclass(frozen=True)
class Troops:
    party: Party
    text: str
    correction: Correct  # of one of them, which a chip completes
    chips: Sequence[Chip] = ()


@dataclass(frozen=True, kw_only=True)
class Section:
    key: str
    heading: str
    facts: str
    troops: Sequence[Troops]
    rolls: Sequence[Cell] = ()
    works: Sequence[Cell] = ()
    moves: Sequence[Cell] = ()
    others: Sequence[str] = ()  # kinds of action that are possible here, but too unlikely to draw
    counts: Sequence[tuple[str, str, Sequence[tuple[int, bool]]]] = ()
    switches: Sequence[Chip] = ()


def heading(state: Siege, site: int | None) -> str:
    return "Camp and field" if site is None else plan.title(state.fortress, site)


def to_watch(state: Siege) -> list[Section]:
    return [_described(state, site, groups) for site, groups in _groups_by_site(state).items()]


def to_play(state: Siege, ahead: Siege) -> list[Section]:
    options = likely.likeliest(ahead)
    return [
        _with_corrections(
            _with_actions(_described(state, site, groups), state, ahead, site, options[site]),
            state,
            site,
        )
        for site, groups in _groups_by_site(state).items()
    ]


def _groups_by_site(state: Siege) -> dict[int | None, list[list[Element]]]:
    groups: dict[int | None, list[list[Element]]] = {site: [] for site in (None, *state.present)}
    for group in alike(each for party in Party for each in state.living(party)):
        groups[KEEP if group[0].zone is Zone.INSIDE else group[0].site].append(group)
    return groups


def _described(state: Siege, site: int | None, groups: Sequence[Sequence[Element]]) -> Section:
    return Section(
        key=CAMP if site is None else str(site),
        heading=heading(state, site),
        facts="" if site is None else " · ".join(facts(state.fortress, site, state.works.at(site))),
        troops=tuple(
            Troops(
                party=group[0].party,
                text=troops(state, [each.key for each in group]),
                correction=Correct(elements=(group[0].key,), site=group[0].site),
            )
            for group in groups
        ),
    )


def _with_actions(
    section: Section, state: Siege, ahead: Siege, site: int | None, options: Sequence[Option]
) -> Section:
    rolls = [each for each in options if each.action.kind in likely.ROLLS]
    unlikely = [each for each in rolls if _is_far_fetched(ahead, each)]
    may_sally = site in state.fortress.gates and is_the_moment(state, "sally")
    return replace(
        section,
        rolls=[_roll(ahead, section.key, each) for each in rolls if each not in unlikely],
        works=list(_works(ahead, [each for each in options if each.action.kind in likely.WORKS])),
        moves=[
            Cell(button(ahead, [replace(each, action=by_unit(ahead, each.action))]))
            for each in options
            if each.action.kind == "move"
        ],
        others=["sally"] * may_sally + [each.action.kind for each in unlikely if state is ahead],
    )


def _is_far_fetched(state: Siege, option: Option) -> bool:
    """A roll that is merely barred for now keeps its place, so that none moves under a thumb."""
    if sides := option.matchup:
        walled_off = sides.striker.is_within != sides.target.is_within
        is_idle = sides.striker.party is not state.active
        return is_idle or (walled_off and option.action.kind == "fight")
    return False


def _roll(state: Siege, place: str, option: Option) -> Cell:
    action, query = option.action, {"site": place, "do": option.action.kind}
    options = []
    totals = option.matchup.contest.factors if option.matchup else None
    if isinstance(action, Bombard):
        query["engine"] = action.engine
        totals = bombardment.factors(state, action)
        volley = [replace(action, engine=key) for key in option.alike]
        options = likely.in_turn(state, volley)
    options = options or [replace(option, action=by_unit(state, action))]
    shown = "{} v {}".format(*totals) if totals else "More"
    return Cell(button(state, options), shown, urlencode(query))


def _works(state: Siege, options: Sequence[Option]) -> Iterator[Cell]:
    """The runs of line go beside its first frontage."""
    runs = {
        len(action.sites): each
        for each in options
        if isinstance(action := each.action, BuildLines) and len(action.sites) > 1
    }
    for option in options:
        if not isinstance(option.action, BuildLines):
            yield Cell(button(state, [option]))
        elif option not in runs.values():
            longer = [button(state, [each], f"×{length}") for length, each in runs.items()]
            yield Cell(button(state, [option]), longer=longer)


def _with_corrections(section: Section, state: Siege, site: int | None) -> Section:
    could_be = {} if site is None else corrections.works_could_be(state, site)
    frontage = state.works.at(site or KEEP)
    return replace(
        section,
        troops=tuple(replace(it, chips=_chips(state, it.correction)) for it in section.troops),
        counts=tuple(
            (name, label, tuple((n, n == getattr(frontage, name)) for n in could_be[name]))
            for name, label in _COUNTS.items()
            if name in could_be
        ),
        switches=_switches(frontage, could_be),
    )


def _chips(state: Siege, correction: Correct) -> tuple[Chip, ...]:
    element = state.elements[correction.elements[0]]
    places = _PLACES[element.party] if element.site else {}
    return (
        ("zone", Zone.DEAD, "Lost"),
        *(("zone", zone, label) for zone, label in places.items() if zone is not element.zone),
        *_switches(element, corrections.marks_could_be(state, element)),
    )


def _switches(thing: object, could_be: Mapping[str, Sequence[int]]) -> tuple[Chip, ...]:
    other_way = {name: int(not getattr(thing, name)) for name in could_be if name in _SWITCHES}
    return tuple((name, str(value), _SWITCHES[name][value]) for name, value in other_way.items())
