"""The chances of each ending and the likely losses, from many runs of the computer's play."""

import secrets
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from games import codec
from games.access import Person, as_spectator
from games.jobs.child import Progress
from games.jobs.queue import job_for, start_job
from games.kinds import kind_of
from games.models import Game, Job
from games.services.locking import check_open
from rules.dice import SeededDice, derive_seed
from rules.results import Ending, Party, Result
from rules.troops import Unit, elements

RUNS = 400


@dataclass(frozen=True)
class EndingChance:
    winner: Party | None
    ending: Ending
    chance: float


@dataclass(frozen=True)
class UnitLosses:
    unit: str
    name: str
    count: int
    mean: float


@dataclass(frozen=True)
class LikelyLosses:
    """Elements destroyed, routed or captured. Four runs in five fell from `low` to `high`."""

    party: Party
    strength: int
    mean: float
    low: int
    high: int
    units: tuple[UnitLosses, ...]


@dataclass(frozen=True)
class Forecast:
    runs: int
    endings: tuple[EndingChance, ...]
    losses: tuple[LikelyLosses, ...]


def start_forecast(game: Game, by: Person) -> Job:
    """C17: it has a seed of its own, so it tells nothing of the game's next dice."""
    as_spectator(game, by)
    check_open(game)
    arguments = {
        "kind": game.kind,
        "setup": game.setup_json,
        "state": game.state_json,
        "seed": secrets.token_hex(16),
        "runs": RUNS,
    }
    return start_job(make_forecast, arguments, _key(game))


def current_forecast(game: Game) -> Job | None:
    """The one for the position as it now stands."""
    return job_for(_key(game))


def make_forecast(arguments: Mapping[str, Any], progress: Progress) -> Any:
    kind, runs = kind_of(arguments["kind"]), arguments["runs"]
    setup = codec.from_json(kind.setup, arguments["setup"])
    state = codec.from_json(kind.state, arguments["state"])
    results = []
    for run in range(runs):
        dice = SeededDice(derive_seed(arguments["seed"], f"forecast/{run}"))
        results.append(kind.rules.play_out(state, dice))
        progress(run + 1, runs)
    rosters = {party: kind.rules.roster(setup, party) for party in Party}
    return codec.dump(Forecast, summarise(results, rosters))


def summarise(results: Sequence[Result], rosters: Mapping[Party, Sequence[Unit]]) -> Forecast:
    endings = Counter((result.winner, result.ending) for result in results)
    lost = [{fate.unit: fate.lost + fate.routed for fate in result.fates} for result in results]
    return Forecast(
        len(results),
        tuple(EndingChance(*each, count / len(results)) for each, count in endings.most_common()),
        tuple(_likely_losses(party, roster, lost) for party, roster in rosters.items()),
    )


def _likely_losses(
    party: Party, roster: Sequence[Unit], lost: Sequence[Mapping[str, int]]
) -> LikelyLosses:
    totals = sorted(sum(run.get(unit.key, 0) for unit in roster) for run in lost)
    tenth = len(totals) // 10
    units = tuple(
        UnitLosses(unit.key, unit.name, unit.count, fmean(run.get(unit.key, 0) for run in lost))
        for unit in roster
    )
    return LikelyLosses(
        party, elements(roster), fmean(totals), totals[tenth], totals[-1 - tenth], units
    )


def _key(game: Game) -> str:
    """The set-up is in it, for a game that has not begun can be set out again."""
    return f"forecast/{game.pk}/{game.sequence}/{zlib.crc32(game.setup_json.encode())}"
