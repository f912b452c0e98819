"""How a scored game ends, and what its marks mean on the map."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.dice import Dice
from rules.reasons import Refusal
from rules.results import Ending, Fate, Party, check_battle
from rules.score.profile import OnTheMap
from rules.score.sheet import ScoreResult, ScoreSetup, Sheet, camp_key
from rules.score.tally import Sort, winner


def verdict(sheet: Sheet) -> ScoreResult:
    if not sheet.broken:
        tallies = map(sheet.tally, Party)
        level = any(each.lost >= each.breaks_at for each in tallies)
        why = "neither has lost more than the other" if level else "play on, concede or draw"
        raise Refusal(f"Neither army is broken: {why}.")
    victor = winner(sheet.broken)
    return result(sheet, victor, Ending.BEATEN if victor else Ending.DRAWN)


def result(sheet: Sheet, victor: Party | None = None, ending: Ending = Ending.DRAWN) -> ScoreResult:
    return ScoreResult(
        winner=victor,
        ending=ending,
        fates=tuple(fate for party in Party for fate in _fates(sheet, party)),
        camps_lost=tuple(party for party in Party if any(sheet.marks.get(camp_key(party), ()))),
    )


def _fates(sheet: Sheet, party: Party) -> Iterator[Fate]:
    profile = sheet.setup.settings
    broken = {each.number for each in sheet.tally(party).commands if each.broken}
    for line in sheet.setup.lines(party):
        setbacks = [each.on_the_map for each in profile.setbacks][: line.lost - 1]
        meanings = [OnTheMap.UNHARMED, *setbacks, profile.lost_on_the_map]
        if line.command in broken:
            worse = profile.broken_command_on_the_map
            meanings = [max(each, worse, key=list(OnTheMap).index) for each in meanings]
        met = Counter(meanings[state] for state in line.marked(sheet.marks))
        destroyed, routed = met[OnTheMap.DESTROYED], met[OnTheMap.ROUTED]
        if (destroyed or routed) and line.sort is not Sort.CAMP:
            yield Fate(unit=line.key, destroyed=destroyed, routed=routed)


def report(
    setup: ScoreSetup, given: ScoreResult, dice: Dice, logged: ScoreResult | None = None
) -> ScoreResult:
    """A typed-in result. The table is the authority, so the winner is not worked out again."""
    units = [unit for party in Party for unit in setup.present(party)]
    camps = tuple(party for party in Party if party in given.camps_lost)
    return replace(check_battle(given, units, setup.settings.unit_word), camps_lost=camps)
