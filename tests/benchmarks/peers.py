"""Our time over a peer's, for the same kind of work in the same run."""

from tests.benchmarks.movement import turn_ratio
from tests.benchmarks.odds import odds_ratio


def run():
    return {"turn_ratio": turn_ratio(), "odds_ratio": odds_ratio()}
