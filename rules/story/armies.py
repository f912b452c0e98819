"""The two ends of a story, which need no log: who came, and what it cost them."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.results import Fate, Party, Result
from rules.story.cast import Cast, a_few, spelt
from rules.troops import Unit, elements
from rules.words import and_list

_FATES = {"destroyed": "destroyed", "routed": "put to flight", "captured": "taken"}
_WIDE_ODDS = 1.3


def match(cast: Cast, piece: str) -> str:
    """Who led whom, and at what odds."""
    first, second = Party
    ours, theirs = (strength(cast, party) for party in Party)
    if ours > theirs * _WIDE_ODDS or theirs > ours * _WIDE_ODDS:
        many, few = max(ours, theirs), min(ours, theirs)
        larger = cast.side(first if ours > theirs else second)
        odds = cast.one_of(
            f"Numbers favoured {larger}, by {many} {piece}s to {few}.",
            f"With {many} {piece}s against {few}, {larger} had much the larger army.",
        )
    elif ours == theirs:
        odds = f"Each side had {spelt(ours, piece)}."
    else:
        odds = cast.one_of(
            f"At {spelt(ours, piece)} to {spelt(theirs)}, there was little in the numbers.",
            f"The armies were much of a size, {spelt(ours, piece)} against {spelt(theirs)}.",
        )
    one, other = (_led(cast, party) for party in Party)
    meeting = cast.one_of(f"{one} took on {other}.", f"it was {one} against {other}.")
    return f"{meeting} {odds}"


def _led(cast: Cast, party: Party) -> str:
    side, commander = cast.side(party), cast.commander(party)
    return side if commander in side else f"{side} under {commander}"


def strength(cast: Cast, party: Party) -> int:
    return elements(unit for unit in cast.rosters[party] if unit.type.fights)


def _troops(cast: Cast, party: Party) -> list[Unit]:
    """The dearest first."""
    troops = (unit for unit in cast.rosters[party] if unit.type.fights and not unit.role)
    return sorted(troops, key=lambda unit: -unit.ap)


def backbone(cast: Cast, party: Party) -> str:
    """The troops and the officers that a commander relied on."""
    best = a_few(cast.unit(party, unit) for unit in _troops(cast, party))
    commander = cast.commander(party)
    names = (cast.unit(party, unit) for unit in cast.generals(party))
    officers = a_few(name for name in names if name != commander)
    if party is Party.ATTACKER:
        told = cast.one_of(f"{commander} relied on {best}", f"{commander} brought {best}")
        return f"{told}, with {officers} in support." if officers else f"{told}."
    told = cast.one_of(f"{commander} answered with {best}", f"{commander} looked to {best}")
    return f"{told}, and had {officers} to help." if officers else f"{told}."


def rank_and_file(cast: Cast, party: Party) -> str:
    rest = list(dict.fromkeys(cast.unit(party, unit) for unit in _troops(cast, party)))[2:6]
    points = f"{sum(it.shown_price * it.count for it in cast.rosters[party]):.0f} points"
    if not rest:
        return f"the army of {cast.side(party)} came to {points}."
    if party is Party.ATTACKER:
        return f"{cast.side(party)} also had {and_list(rest)}, in an army of {points}."
    return f"the {points} of {cast.side(party)} took in {and_list(rest)} as well."


def arms(cast: Cast, party: Party, piece: str) -> str:
    counts = Counter[str]()
    for unit in _troops(cast, party):
        counts[unit.type.label] += unit.count
    most = [f"{spelt(count)} of {label}" for label, count in counts.most_common(3)]
    if not most:
        return ""
    most[0] = most[0].replace(" of ", f" {piece}{'s' * (max(counts.values()) > 1)} of ", 1)
    return f"{cast.side(party)} could put {and_list(most)} on the table."


def _fates(cast: Cast, party: Party, result: Result) -> list[tuple[Unit, Fate]]:
    fates = {fate.unit: fate for fate in result.fates}
    return [(unit, fates[unit.key]) for unit in cast.rosters[party] if unit.key in fates]


def _gone(fate: Fate) -> int:
    return fate.lost + fate.routed


def toll(cast: Cast, party: Party, result: Result, piece: str) -> str:
    """A clause on what a side lost."""
    fates = [fate for unit, fate in _fates(cast, party, result) if unit.type.fights]
    counts = {word: sum(getattr(fate, name) for fate in fates) for name, word in _FATES.items()}
    parts = [f"{spelt(count)} {word}" for word, count in counts.items() if count]
    if not parts:
        return f"{cast.side(party)} lost nobody"
    gone, had = sum(counts.values()), strength(cast, party)
    share = f"{spelt(gone, piece)} out of {spelt(had)}" if gone < had else "the whole army"
    lost = f"{cast.side(party)} lost {share}"
    if len(parts) > 1:
        return f"{lost} ({and_list(parts)})"
    return lost if counts["destroyed"] else f"{lost} ({parts[0]})"


def remnant(cast: Cast, party: Party, result: Result, piece: str) -> str:
    had = strength(cast, party)
    left = had - sum(_gone(fate) for unit, fate in _fates(cast, party, result) if unit.type.fights)
    if left == had:
        return f"{cast.side(party)} ended the day as strong as at dawn, with {spelt(had, piece)}."
    if left <= 0:
        return f"{cast.side(party)} would have to raise a new army before fighting again."
    share = f"{left / had:.0%} of the army"
    if party is Party.ATTACKER:
        return (
            f"at the next muster {cast.side(party)} could count on {spelt(left, piece)}, {share}."
        )
    return f"{cast.side(party)} still had {share} in hand, or {spelt(left, piece)}."


def bargain(cast: Cast, result: Result) -> str:
    """Whether the result was worth its price, in points."""
    winner = result.winner or Party.DEFENDER
    paid, exacted = (
        sum(unit.shown_price * _gone(fate) for unit, fate in _fates(cast, party, result))
        for party in (winner, winner.enemy)
    )
    ours, theirs = cast.side(winner), cast.side(winner.enemy)
    first, second = (f"{points:.0f}" if points else "nothing" for points in (paid, exacted))
    sums = f"the day cost {ours} {first} and {theirs} {second}"
    if not (paid or exacted):
        return "it had been a bloodless business, and both armies would be fit to fight again."
    if result.winner is None:
        return f"counted in points, {sums}, and neither had much to show for it."
    if paid > exacted:
        return f"it was a victory dearly bought: counted in points, {sums}."
    return f"the victors had the better of the bargain too: counted in points, {sums}."


def fallen(cast: Cast, result: Result) -> Iterator[str]:
    """Sentences on the generals who were lost, and the troops who got out."""
    fates = [(party, *each) for party in Party for each in _fates(cast, party, result)]
    generals = [(cast.unit(party, unit), fate) for party, unit, fate in fates if unit.role]
    if dead := [name for name, fate in generals if fate.destroyed]:
        yield f"{_all(dead)} lay among the dead."
    if taken := [name for name, fate in generals if fate.captured]:
        yield f"{_all(taken)} ended in enemy hands."
    for how, went in (("marched_out", "marched out with their arms"), ("fled", "got away")):
        if count := sum(getattr(fate, how) for *_, fate in fates):
            among = [name for name, fate in generals if getattr(fate, how)]
            named = f", {_all(among)} among them" if among else ""
            yield f"of the garrison, {spelt(count)} {went}{named}."


def _all(names: Sequence[str]) -> str:
    return and_list(list(dict.fromkeys(names)))


def worst_hit(cast: Cast, party: Party, result: Result, piece: str) -> str:
    """By those who fell or ran in the fighting, for a surrender takes every unit alike."""
    fates = _fates(cast, party, result)
    hurt = [(unit, fate.destroyed + fate.routed) for unit, fate in fates if not unit.role]
    hurt = [(unit, lost) for unit, lost in hurt if lost]
    if len(hurt) < 2:
        return "".join(f"the fighting told only on {cast.unit(party, unit)}." for unit, _ in hurt)
    unit, lost = max(hurt, key=lambda each: each[1])
    name = cast.unit(party, unit)
    if lost == unit.count:
        return f"nothing was left of {name}."
    if party is Party.ATTACKER:
        return f"{name} paid most dearly, with {spelt(lost)} gone out of {spelt(unit.count)}."
    return f"the fighting cost {name} {spelt(lost, piece)}."


def unscathed(cast: Cast, party: Party, result: Result) -> str:
    hurt = {unit.name for unit, fate in _fates(cast, party, result) if _gone(fate)}
    whole = a_few(cast.unit(party, unit) for unit in _troops(cast, party) if unit.name not in hurt)
    if not (hurt and whole):
        return ""
    return f"{whole} {'came through whole' if party is Party.ATTACKER else 'escaped loss'}."
