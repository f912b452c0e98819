"""Where the computer general sends its armies."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign.chances import skill_at_walls
from rules.campaign.general import detachments, siegecraft
from rules.campaign.general.appraisal import Appraisal, Plan
from rules.campaign.general.intelligence import Intelligence
from rules.campaign.orders import Hold, March, Merge, OnArrival, Order, SetStance, Split, Stance
from rules.campaign.position import engaged_armies, is_besieged, is_hostile_fortress
from rules.campaign.rosters import count_by_key
from rules.campaign.state import Army

_LIKELY = 0.1


class Strategy:
    """The strongest army chooses first. Then each thinks again, knowing what the others will do."""

    def __init__(self, known: Intelligence) -> None:
        self._known, self._view = known, known.view
        self._appraisal = Appraisal(known)

    def orders(self) -> Iterator[Order]:
        armies, mergers = self._gathered()
        yield from mergers
        plans = [self._adopt(army) for army in armies]
        for index, plan in enumerate(plans):
            self._appraisal.drop(plan)
            plans[index] = self._adopt(plan.army)
        merging = {merger.into for merger in mergers}
        for plan in plans:
            if plan.army.key in merging:
                yield from self._carry_out(plan)
            else:
                yield from self._with_detachments(plan)
        for place in self._view.sieges:
            if self._known.inside(place):
                is_relieved = any(place in it.way.path for it in plans)
                yield siegecraft.defend(self._known, place, relief_is_coming=is_relieved)

    def _gathered(self) -> tuple[list[Army], list[Merge]]:
        """A small army joins a stronger one that it finds itself beside."""
        view, frozen = self._view, engaged_armies(self._view)
        armies: dict[str, Army] = {}
        strongest: dict[tuple[str, bool], str] = {}
        mergers, small = [], view.settings.middling_army * self._known.temper.merges_below
        for army in self._known.field_armies():
            if army.key in frozen or army.resting_on == view.turn:
                continue
            into = strongest.setdefault((army.place, army.sheltering), army.key)
            if into != army.key and army.ap < small:
                mergers.append(Merge(army=army.key, into=into))
                armies[into] = replace(armies[into], units=armies[into].units + army.units)
            else:
                armies[army.key] = army
        return list(armies.values()), mergers

    def _adopt(self, army: Army) -> Plan:
        plan = self._appraisal.plans(army)[0]
        self._appraisal.adopt(plan)
        return plan

    def _with_detachments(self, plan: Plan) -> Iterator[Order]:
        if divided := self._divided(plan):
            main, wing = divided
            yield from self._carry_out(main)
            units = dict(count_by_key(wing.army.units))
            yield Split(army=plan.army.key, units=units, path=wing.way.path)
        else:
            yield from self._carry_out(plan)
            leaving = bool(plan.way.path)
            yield from detachments.adjust_garrison(self._known, plan.army, is_leaving=leaving)

    def _divided(self, whole: Plan) -> tuple[Plan, Plan] | None:
        """Two plans in place of one, if a command sent off would gain enough."""
        appraisal, enough = self._appraisal, self._known.temper.divides_for
        if enough is None or not (parts := detachments.halves(self._known, whole.army)):
            return None
        appraisal.drop(whole)
        main, wing = map(self._adopt, parts)
        is_apart = wing.way.path and wing.way.place != main.way.place
        if is_apart and main.value + wing.value > whole.value + enough:
            return main, wing
        appraisal.drop(main)
        appraisal.drop(wing)
        appraisal.adopt(whole)
        return None

    def _carry_out(self, plan: Plan) -> Iterator[Order]:
        view, army, way = self._view, plan.army, plan.way
        intent = self._at_the_walls(plan)
        if way.path:
            yield March(army=army.key, path=way.path, on_arrival=intent)
        elif intent:
            yield siegecraft.press(army, intent)
        elif not is_besieged(view, army):
            yield Hold(army=army.key)
        if (stance := self._stance(plan)) is not army.stance:
            yield SetStance(army=army.key, stance=stance)

    def _at_the_walls(self, plan: Plan) -> OnArrival | None:
        place, prizes = plan.way.place, self._appraisal.prizes
        if not is_hostile_fortress(self._view, plan.army.side, place):
            return None
        if self._view.settings.by_one_die:
            return OnArrival.BLOCKADE
        strength = self._appraisal.sent[place] + self._known.allies.get(place, 0)
        chance = prizes.chance_of_taking(place, strength, skill_at_walls(plan.army.units))
        is_wanted = chance >= self._known.temper.storms_from and place != prizes.forbidden
        return OnArrival.ASSAULT if is_wanted else OnArrival.BLOCKADE

    def _stance(self, plan: Plan) -> Stance:
        """By the odds in the battles that it is likely to meet with."""
        known, likelihood, odds = self._known, 0.0, 0.0
        for move, place in plan.way.meetings:
            likelihood += move.chance
            odds += move.chance * (move.met_by[place] + known.help_at(place)) / move.foe.strength
        if likelihood < _LIKELY:
            likelihood, odds = 1, plan.strength / (known.danger(plan.way.place) or 1)
        shuns = odds < known.temper.shuns_below * likelihood
        return Stance.AVOID_BATTLE if shuns else Stance.GIVE_BATTLE
