"""C15: prestige as it is won, and the standings."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from rules.campaign.draft import Draft
from rules.campaign.effects import Honour
from rules.campaign.events import Happening
from rules.campaign.position import Position
from rules.campaign.state import Army, Award, Phase
from rules.troops import Unit, army_points
from rules.words import so_many


def award(draft: Draft, side: str | None, prestige: int, reason: str) -> None:
    if side and prestige > 0:
        won = Honour(side=side, award=Award(turn=draft.turn, prestige=prestige, reason=reason))
        draft.announce(Happening.PRESTIGE, won, side=side, count=prestige, detail=reason)


def credit_losses(
    draft: Draft, place: str, armies: Sequence[Army], own: Sequence[Unit], enemy: Sequence[Unit]
) -> None:
    """Allies share by the AP they brought. `armies[0]` commands, and is credited with generals."""
    brought: Counter[str | None] = Counter()
    for army in armies:
        brought[army.side] += max(1, int(army.ap))
    margin = army_points(enemy) - army_points(own)
    for side, points in brought.items():
        share = margin * points / brought.total()
        prestige = int(share // draft.settings.ap_a_prestige)
        award(draft, side, prestige, f"the enemy’s losses at {draft.map.name(place)}")
    _credit_generals(draft, armies[0].side, place, enemy)


def credit_army(draft: Draft, victor: str | None, army: Army, place: str, what: str) -> None:
    """For a whole army that was overrun, or that laid down its arms."""
    prestige = int(army.ap // draft.settings.ap_a_prestige)
    award(draft, victor, prestige, f"{what} at {draft.map.name(place)}")
    _credit_generals(draft, victor, place, army.units)


def _credit_generals(draft: Draft, side: str | None, place: str, lost: Sequence[Unit]) -> None:
    for unit in lost:
        if unit.role:
            draft.announce(Happening.GENERAL_LOST, name=unit.name, place=place)
            reason = f"the fall of {unit.name} at {draft.map.name(place)}"
            award(draft, side, draft.settings.general_prestige, reason)


def places_held(position: Position) -> Mapping[str | None, int]:
    return Counter(holding.owner for holding in position.holdings.values())


def award_places_and_objectives(draft: Draft) -> None:
    held = places_held(draft)
    for key, side in sorted(draft.sides.items()):
        reason = f"holding {so_many(held[key], 'place')}"
        award(draft, key, held[key] * draft.settings.place_prestige, reason)
        for objective in side.objectives:
            if all(draft.holdings[place].owner == key for place in objective.places):
                award(draft, key, objective.prestige, f"the objective “{objective.text}”")


@dataclass(frozen=True, kw_only=True)
class Standing:
    """`prospect` is what its places would bring if the campaign ended now, and 0 once it has."""

    side: str
    rank: int
    awards: tuple[Award, ...]
    won: int
    places: int
    prospect: int
    total: int
    by_turn: tuple[int, ...]  # prestige won by the end of each turn so far


def standings(position: Position) -> list[Standing]:
    """Best first. All of it is public: objectives stay secret until they are scored."""
    held = places_held(position)
    a_place = 0 if position.phase is Phase.FINISHED else position.settings.place_prestige
    won = {key: sum(a.prestige for a in side.awards) for key, side in position.sides.items()}
    totals = {key: won[key] + a_place * held[key] for key in won}
    rows = [
        Standing(
            side=key,
            rank=1 + sum(total > totals[key] for total in totals.values()),
            awards=side.awards,
            won=won[key],
            places=held[key],
            prospect=a_place * held[key],
            total=totals[key],
            by_turn=_running_total(side.awards, position.turn),
        )
        for key, side in position.sides.items()
    ]
    return sorted(rows, key=lambda row: (row.rank, row.side))


def _running_total(awards: Sequence[Award], turns: int) -> tuple[int, ...]:
    won: Counter[int] = Counter()
    for each in awards:
        won[each.turn] += each.prestige
    return tuple(accumulate(won[turn] for turn in range(1, turns + 1)))


def leader(position: Position) -> str | None:
    """The one side that is ahead, if there is one."""
    ahead = [row.side for row in standings(position) if row.rank == 1]
    return ahead[0] if len(ahead) == 1 else None
