"""Where the computer general sends its armies."""

from collections import defaultdict
from collections.abc import Iterator

from rules.campaign.general import detachments, siegecraft
from rules.campaign.general.appraisal import FAR, TO_STAND, Appraisal, Stack, Way
from rules.campaign.general.intelligence import Intelligence, might
from rules.campaign.orders import Hold, March, Merge, OnArrival, Order, SetStance, Stance
from rules.campaign.position import (
    engaged_armies,
    is_barred,
    is_besieged,
    is_friendly_fortress,
    is_hostile_fortress,
    lines_are_closed,
)
from rules.campaign.state import Army


class Strategy:
    """The strongest army chooses first. The others go to its help, or take what is left."""

    def __init__(self, known: Intelligence) -> None:
        self._known, self._view = known, known.view
        self._appraisal = Appraisal(known)
        self._summoned: dict[str, Way] = {}
        self._relieved: set[str] = set()

    def orders(self) -> Iterator[Order]:
        view, known = self._view, self._known
        waiting = []
        for stack in self._stacks():
            yield from (Merge(army=each.key, into=stack.army.key) for each in stack.others)
            if self._stays_at_siege(stack):
                self._appraisal.commit(stack.army.place, stack.strength)
                yield siegecraft.press(known, stack.army)
                yield from self._stance(stack, stack.army.place)
            elif not is_besieged(view, stack.army) or self._breaks_out(stack):
                waiting.append(stack)
        while waiting:
            yield from self._send(waiting.pop(0), waiting)
        for place in view.sieges:
            if known.inside(place):
                yield siegecraft.defend(known, place, relief_is_coming=place in self._relieved)

    def _stacks(self) -> list[Stack]:
        together: dict[tuple[str, bool], list[Army]] = defaultdict(list)
        frozen = engaged_armies(self._view)
        for army in self._known.field_armies():
            if army.key not in frozen and army.resting_on != self._view.turn:
                together[army.place, army.sheltering].append(army)
        return [Stack(armies[0], tuple(armies[1:]), might(armies)) for armies in together.values()]

    def _stays_at_siege(self, stack: Stack) -> bool:
        view, known, side, place = self._view, self._known, stack.army.side, stack.army.place
        if not is_hostile_fortress(view, side, place) or is_barred(view, side, place):
            return False
        strength = stack.strength + known.allies.get(place, 0)
        return lines_are_closed(view, place) or (
            strength >= known.garrison(place) and strength >= TO_STAND * known.danger(place)
        )

    def _breaks_out(self, stack: Stack) -> bool:
        """A field army does not wait for the lines to close, unless it guards the capital."""
        place = stack.army.place
        beaten = stack.strength < self._known.in_the_field.get(place, 0)
        at_home = place == self._known.side.capital
        return beaten and not at_home and not lines_are_closed(self._view, place)

    def _send(self, stack: Stack, waiting: list[Stack]) -> Iterator[Order]:
        army = stack.army
        way = self._summoned.get(army.key) or self._choose(stack, waiting)
        goal = way.place if way else army.place
        if army.key not in self._summoned:
            self._appraisal.commit(goal, stack.strength)
        yield from self._stance(stack, goal if way and way.turns == 1 else army.place)
        if way is None or not way.path:
            yield from () if army.sheltering else [Hold(army=army.key)]
            yield from () if stack.others else detachments.stand_down(self._known, army)
            return
        if way.turns == 1:
            self._relieved.add(goal)
        yield March(army=army.key, path=way.path, on_arrival=self._on_arrival(stack, goal))
        wing = detachments.wing(self._known, self._appraisal, stack, goal)
        yield from wing or detachments.adjust_garrison(self._known, army)

    def _choose(self, stack: Stack, waiting: list[Stack]) -> Way | None:
        free = [each for each in waiting if each.army.key not in self._summoned]
        way, helpers = self._appraisal.best_way(stack, free)
        for helper, approach in helpers:
            self._summoned[helper.army.key] = approach
            self._appraisal.commit(approach.place, helper.strength)
        return way or self._safe_way(stack)

    def _safe_way(self, stack: Stack) -> Way | None:
        """With nothing to gain, it joins a stronger army, or else makes for a fortress."""
        view, known, army = self._view, self._known, stack.army
        committed = self._appraisal.committed
        if army.place in committed:
            return None
        ways = [way for way in self._appraisal.far(stack) if way.place not in known.in_the_field]
        # A handful is worth more on the walls than on the road to a battle.
        reach = FAR if stack.strength >= view.settings.small_army else 0
        joining = next((it for it in ways if it.place in committed and it.turns <= reach), None)
        if joining and stack.strength >= TO_STAND * known.danger(joining.path[0]):
            return joining
        if is_friendly_fortress(view, army.side, army.place) and not army.sheltering:
            return None
        return next((way for way in ways if is_friendly_fortress(view, army.side, way.place)), None)

    def _stance(self, stack: Stack, place: str) -> Iterator[SetStance]:
        known = self._known
        ours = max(stack.strength, self._appraisal.committed.get(place, 0))
        ours += known.help_at(place)
        # It may be caught before it has left, as well as where it is going.
        nearby = max(known.danger(place), known.danger(stack.army.place))
        theirs = known.in_the_field.get(place) or nearby
        stance = Stance.GIVE_BATTLE if ours >= TO_STAND * theirs else Stance.AVOID_BATTLE
        if stance is not stack.army.stance:
            yield SetStance(army=stack.army.key, stance=stance)

    def _on_arrival(self, stack: Stack, place: str) -> OnArrival | None:
        if not is_hostile_fortress(self._view, self._known.side.key, place):
            return None
        # An army seen outside the walls may well be inside them by then.
        strength = self._appraisal.committed[place] * siegecraft.climbers([stack.army])
        strength -= siegecraft.BY_LADDER * self._known.in_the_field.get(place, 0)
        storm = siegecraft.can_storm(self._known, place, strength)
        return OnArrival.ASSAULT if storm else OnArrival.BLOCKADE
