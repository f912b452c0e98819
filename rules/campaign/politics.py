"""C2: who is at war, at peace or allied with whom. Neutrals (None) are hostile to all."""

from collections import defaultdict
from collections.abc import Iterable, Set

from rules.campaign.orders import Relation
from rules.campaign.state import Treaty


def pair(one: str, other: str) -> tuple[str, str]:
    return (one, other) if one < other else (other, one)


class Politics:
    def __init__(self, treaties: Iterable[Treaty]) -> None:
        self._between: dict[tuple[str | None, str | None], Treaty] = {}
        self._at_peace: dict[str | None, set[str | None]] = defaultdict(set)
        for treaty in treaties:
            self.sign(treaty)

    @property
    def treaties(self) -> tuple[Treaty, ...]:
        once = (each for sides, each in self._between.items() if sides == each.sides)
        return tuple(sorted(once, key=lambda treaty: treaty.sides))

    def sign(self, treaty: Treaty) -> None:
        one, other = treaty.sides
        for sides in (one, other), (other, one):
            if treaty.relation is Relation.WAR:
                self._between.pop(sides, None)
            else:
                self._between[sides] = treaty
            self._at_peace[sides[0]].discard(sides[1])
            if treaty.relation is Relation.PEACE:
                self._at_peace[sides[0]].add(sides[1])

    def treaty(self, one: str | None, other: str | None) -> Treaty | None:
        return self._between.get((one, other))

    def relation(self, one: str | None, other: str | None) -> Relation:
        if one == other:
            return Relation.ALLIANCE
        treaty = self._between.get((one, other))
        return treaty.relation if treaty else Relation.WAR

    def hostile(self, one: str | None, other: str | None) -> bool:
        return one != other and (one, other) not in self._between

    def friendly(self, one: str | None, other: str | None) -> bool:
        return one == other or ((one, other) in self._between and other not in self._at_peace[one])

    def at_peace_with(self, side: str | None) -> Set[str | None]:
        return self._at_peace[side]
