"""Whether an engagement is worth unpacking figures for."""

from rules.campaign.kinds import kind_of
from rules.campaign.state import Engagement, EngagementKind, State
from rules.campaign.tables import setup_for
from rules.dice import SeededDice, derive_seed
from rules.results import Party, Result
from rules.troops import elements

FEWEST_ELEMENTS = 8
REPLAYS = 10


def is_open(state: State, engagement: Engagement, seed: str) -> bool:
    """Each side has eight elements on the table, and comes out ahead in one of ten replays."""
    setup = setup_for(state, engagement)
    kind = kind_of(setup)
    if any(elements(kind.rules.on_the_table(setup, party)) < FEWEST_ELEMENTS for party in Party):
        return False
    opening, yet_to_win = kind.rules.start(setup), set(Party)
    for replay in range(REPLAYS):
        dice = SeededDice(derive_seed(seed, f"replay {replay}/{engagement.key}"))
        yet_to_win -= {_ahead(engagement, kind.rules.play_out(opening, dice))}
        if not yet_to_win:
            return True
    return False


def _ahead(engagement: Engagement, result: Result) -> Party | None:
    """Walls held count for the defender. A drawn battle counts for nobody."""
    if engagement.kind is EngagementKind.BATTLE:
        return result.winner
    return result.winner or Party.DEFENDER
