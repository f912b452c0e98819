"""A siege played by any rules and typed in as an ending and losses, completed by S18 to S21."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.dice import Dice
from rules.reasons import Refusal
from rules.results import Ending, Fate
from rules.siege import flight, honours
from rules.siege.aftermath import WINNERS, garrison, write_up
from rules.siege.endings import end
from rules.siege.events import Cause
from rules.siege.roster import has_lost_its_generals
from rules.siege.setup import Purpose, SiegeResult, SiegeSetup
from rules.siege.state import Siege


def so_far(state: Siege) -> SiegeResult:
    return replace(end(state, Ending.UNDECIDED, Cause.CALLED_OFF).result, gaps=len(state.gaps))


def report(
    setup: SiegeSetup, typed: SiegeResult, dice: Dice, logged: SiegeResult | None = None
) -> SiegeResult:
    """The works, what they cost and the gaps are as the log left them, or else as they stood."""
    if logged is None:
        return _complete(setup, typed, dice)
    gaps = logged.gaps if typed.gaps is None else typed.gaps
    return replace(
        _complete(setup, replace(typed, gaps=gaps), dice),
        works=logged.works,
        attacker_spent=logged.attacker_spent,
        defender_spent=logged.defender_spent,
    )


def _complete(setup: SiegeSetup, typed: SiegeResult, dice: Dice) -> SiegeResult:
    """The winner follows from the ending.

    In a surrender, `marched_out` says whom the defender wants out first. In a storm, `captured`
    or `fled` mark who was cut off at the table, and with neither the dice decide; `gaps` may say
    how many there were, if not those of the lines as they stood.
    """
    _check_fates(setup, typed.fates)
    losses = {fate.unit: fate.destroyed for fate in typed.fates}
    ending = _ending(setup, typed.ending, losses)
    if ending is Ending.STORMED:
        return _storm(setup, typed, losses, dice)
    if ending is Ending.SURRENDERED:
        wishes = {fate.unit: fate.marched_out for fate in typed.fates}
        leaving = honours.surrender(garrison(setup, losses), dice, wishes)
        return write_up(setup, ending, losses, leaving)
    if any(fate.captured or fate.marched_out or fate.fled for fate in typed.fates):
        raise Refusal("Nobody is taken or leaves while the city holds.", "S19", field="fates")
    return write_up(setup, ending, losses)


def _check_fates(setup: SiegeSetup, fates: Sequence[Fate]) -> None:
    units = {unit.key: unit for unit in (*setup.attackers, *setup.defenders)}
    if len({fate.unit for fate in fates}) < len(fates):
        raise Refusal("Give each unit’s losses once.", field="fates")
    for fate in fates:
        unit = units.get(fate.unit)
        if unit is None:
            raise Refusal(f"No unit in this siege has the key {fate.unit!r}.", field="fates")
        leaving = fate.captured, fate.marched_out, fate.fled
        if min(fate.destroyed, *leaving) < 0 or fate.destroyed + sum(leaving) > unit.count:
            raise Refusal(f"{unit.name}: give from 0 to {unit.count} in all.", field="fates")
        if fate.routed:
            raise Refusal("Fleeing is no loss in a siege: give no routs.", "S20", field="fates")
        if any(leaving) and unit in setup.attackers:
            raise Refusal(f"{unit.name}: besiegers can only be destroyed.", "S20", field="fates")


def _ending(setup: SiegeSetup, claimed: Ending, losses: Mapping[str, int]) -> Ending:
    """The losses can end a siege that was reported as going on."""
    if claimed not in WINNERS:
        raise Refusal(
            "A siege is stormed, surrendered, abandoned or undecided.", "S17", field="ending"
        )
    nobody_left = not any(unit.type.fights for unit in garrison(setup, losses))
    if claimed is Ending.STORMED or nobody_left or has_lost_its_generals(setup.defenders, losses):
        return Ending.STORMED
    tally = setup.opening_tally.after(setup.attackers, losses)
    beaten = tally.must_abandon or has_lost_its_generals(setup.attackers, losses)
    if beaten and claimed is Ending.SURRENDERED:
        reason = "With those losses the attackers gave up before any surrender."
        raise Refusal(reason, "S20", field="ending")
    if claimed is Ending.ABANDONED and not beaten and setup.purpose is not Purpose.SIEGE:
        reason = f"{tally.lost} lost of {tally.strength} is not over a third: report it undecided."
        raise Refusal(reason, "S20", field="ending")
    return Ending.ABANDONED if beaten else claimed


def _storm(
    setup: SiegeSetup, typed: SiegeResult, losses: Mapping[str, int], dice: Dice
) -> SiegeResult:
    gaps = len(setup.works.gaps(setup.fortress)) if typed.gaps is None else typed.gaps
    if not 0 <= gaps <= len(setup.fortress.sections):
        raise Refusal("There cannot be more gaps than sections.", "S21", field="gaps")
    usable = gaps if setup.settings.flight_through_gaps else 0
    left = garrison(setup, losses)
    counts = {unit.key: unit.count for unit in left}
    marked = [fate for fate in typed.fates if fate.unit in counts]
    fled = {fate.unit: fate.fled for fate in marked if fate.fled}
    cut_off = {fate.unit: fate.captured for fate in marked if fate.captured}
    if fled and not setup.settings.flight_through_gaps:
        raise Refusal("Nobody gets away: this game allows no flight.", "S21", field="fates")
    if fled and not usable:
        raise Refusal("Nobody gets away unless the lines have a gap.", "S21", field="gaps")
    if fled:
        cut_off = {key: count - fled.get(key, 0) for key, count in counts.items()}
    if cut_off:
        leaving = flight.flee_as_marked(left, usable, cut_off)
    else:
        leaving = flight.flee_by_dice(left, usable, dice)
    return replace(write_up(setup, Ending.STORMED, losses, leaving), gaps=gaps)
