"""A scenario played many times by the computer, to show its balance."""

from collections import Counter
from dataclasses import asdict
from typing import Any

from campaign.scenarios.files import from_stored
from campaign.scenarios.opening import opening_state
from games.jobs.child import Progress
from rules.campaign.simulation import Run, simulate


def play_trial(arguments: dict[str, Any], progress: Progress) -> dict[str, Any]:
    """A job. Its seeds are those of `simulate`, so the two give the same figures."""
    opening, count = opening_state(from_stored(arguments["scenario"])), arguments["runs"]
    runs: list[Run] = []
    for seed in range(1, count + 1):
        progress(len(runs), count)
        runs.append(simulate(opening, str(seed), open_games=True))
    sieges: Counter[str] = Counter()
    for run in runs:
        sieges.update(asdict(run.sieges))
    return {
        "runs": count,
        "wins": Counter(run.winner for run in runs if run.winner),
        "turns": sum(run.turns for run in runs),
        "engagements": sum(run.engagements for run in runs),
        "open_games": sum(run.open_games or 0 for run in runs),
        "open_assaults": sum(run.open_assaults or 0 for run in runs),
        "ended_early": sum(run.turns < opening.settings.last_turn for run in runs),
        "battles": sum(run.battles for run in runs),
        "sieges": sieges,
    }
