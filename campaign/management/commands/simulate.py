import json
from collections import Counter
from dataclasses import asdict
from statistics import mean
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from campaign.scenarios.files import load_scenario
from campaign.scenarios.opening import opening_state
from rules.campaign.simulation import Run, simulate
from rules.campaign.state import State
from rules.reasons import Refusal
from rules.words import so_many

MOST_RUNS = 100_000


def _figures(run: Run) -> dict[str, Any]:
    uncounted = ("open_games", "open_assaults") if run.open_games is None else ()
    return {name: figure for name, figure in asdict(run).items() if name not in uncounted}


class Command(BaseCommand):
    help = "The computer plays whole campaigns of a scenario, and says how they went."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("scenario", help="a shipped scenario, such as gaul-52, or a file")
        parser.add_argument(
            "--seed", type=int, default=1, help="the first run's seed; each run adds one (1)"
        )
        parser.add_argument("--runs", type=int, default=1, help="how many campaigns to play (1)")
        parser.add_argument(
            "--open-games",
            action="store_true",
            help="replay each game up to ten times, and count those that either side could win",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON document")

    def handle(self, *args: Any, scenario: str, seed: int, runs: int, **options: Any) -> None:
        if not 1 <= runs <= MOST_RUNS:
            raise CommandError(f"--runs is 1 to {MOST_RUNS}, not {runs}.")
        try:
            opening = opening_state(load_scenario(scenario))
            seeds = tqdm(range(seed, seed + runs), unit="run", disable=not options["verbosity"])
            played = [
                simulate(opening, str(each), open_games=options["open_games"]) for each in seeds
            ]
        except Refusal as refusal:
            raise CommandError(refusal) from refusal
        if options["json"]:
            self.stdout.write(json.dumps({"runs": [_figures(run) for run in played]}))
        else:
            self._summarise(opening, played)

    def _summarise(self, opening: State, played: list[Run]) -> None:
        wins, turns = Counter(run.winner for run in played), sum(run.turns for run in played)
        sieges: Counter[str] = Counter()
        for run in played:
            sieges.update(asdict(run.sieges))
        write = self.stdout.write
        write(f"{so_many(len(played), 'run')}, of {turns / len(played):.1f} turns on average.")
        for key, side in opening.sides.items():
            write(f"{side.name} won {wins[key]} ({wins[key] / len(played):.0%}).")
        if wins[None]:
            write(f"Nobody won {wins[None]}.")
        write(f"Engagements a turn: {sum(run.engagements for run in played) / turns:.2f}.")
        if played[0].open_games is not None:
            write(f"Open games a turn: {sum(run.open_games or 0 for run in played) / turns:.2f}.")
            write(f"Open assaults a run: {mean(run.open_assaults or 0 for run in played):.1f}.")
        write(f"Field battles a run: {mean(run.battles for run in played):.1f}.")
        write(f"Sieges: {', '.join(f'{count} {ending}' for ending, count in sieges.items())}.")
        write(f"Elements that fled through gaps: {sum(run.elements_fled for run in played)}.")
