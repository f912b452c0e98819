"""Writing up a result, the same way whether the siege was logged, reported or computed."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.results import Ending, Fate, Party
from rules.siege.roster import in_commands, survivors
from rules.siege.setup import SiegeResult, SiegeSetup
from rules.troops import TroopType, Unit

WINNERS = {
    Ending.STORMED: Party.ATTACKER,
    Ending.SURRENDERED: Party.ATTACKER,
    Ending.ABANDONED: Party.DEFENDER,
    Ending.UNDECIDED: None,
}


def garrison(setup: SiegeSetup, losses: Mapping[str, int]) -> tuple[Unit, ...]:
    """The defenders who share the city's fate: those left off too (C10), not the field army."""
    return tuple(
        unit
        for unit in survivors(in_commands(setup.defenders), losses)
        if unit.key not in setup.field_army and unit.type is not TroopType.TEMPORARY_FORTIFICATION
    )


def write_up(
    setup: SiegeSetup, ending: Ending, losses: Mapping[str, int], leaving: Sequence[Fate] = ()
) -> SiegeResult:
    """`leaving` is what became of the garrison. A lost city's field army always gets away (S21)."""
    fates = {fate.unit: fate for fate in leaving}
    if WINNERS[ending] is Party.ATTACKER:
        for unit in survivors(setup.defenders, losses):
            if unit.key in setup.field_army:
                fates[unit.key] = Fate(unit=unit.key, fled=unit.count)
    for key, lost in losses.items():
        if lost:
            fates[key] = replace(fates.get(key) or Fate(unit=key), destroyed=lost)
    return SiegeResult(
        winner=WINNERS[ending],
        ending=ending,
        fates=tuple(fates[u.key] for u in (*setup.attackers, *setup.defenders) if u.key in fates),
        works=setup.works,
        tally=setup.opening_tally.after(setup.attackers, losses),
    )
