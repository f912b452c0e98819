"""What places, sieges and battles are worth to the computer general, roughly in prestige."""

from functools import cached_property

from rules.campaign.chances import ASSAULT_TOLL, battle_odds, storm_chance
from rules.campaign.general.intelligence import Intelligence
from rules.campaign.one_die import needed
from rules.campaign.prestige import standings

_AN_AP_IN_HAND = 0.09
_THE_WAR = 60
"""A capital, where to lose it is to be subdued (C15)."""
_LONGEST_SIEGE = 3
_USUAL_ELEMENTS = 30


class Prizes:
    def __init__(self, known: Intelligence) -> None:
        self._known, self._view, self._settings = known, known.view, known.view.settings
        self.turns_left = self._settings.last_turn - self._view.turn
        self.an_ap = _AN_AP_IN_HAND * min(1, self.turns_left / 4)
        self._places: dict[str, float] = {}

    @cached_property
    def forbidden(self) -> str | None:
        """The last free rival's capital, if taking it would end the campaign in defeat (C15)."""
        view, key = self._view, self._known.side.key
        rivals = [it for it in view.sides.values() if it.key != key and not it.overlord]
        if len(rivals) != 1 or not self._settings.tribute or self._settings.conquest:
            return None
        totals = {row.side: row.total for row in standings(view)}
        return rivals[0].capital if self.turns_left and totals[key] < max(totals.values()) else None

    def place(self, place: str) -> float:
        """The difference that it makes to hold a place, and not to leave it to an enemy."""
        if place not in self._places:
            self._places[place] = self._reckon(place)
        return self._places[place]

    def _reckon(self, place: str) -> float:
        view, settings, side = self._view, self._settings, self._known.side
        holding, temper = view.holdings[place], self._known.temper
        # With two sides, whatever one gains the other loses.
        swing = 1 + 1 / max(1, len(view.sides) - 1) if holding.owner else 1
        # An open place changes hands often, so only the last to take it is sure of it.
        lasts = 1 / (1 + self.turns_left * (0.05 if holding.fortress else 0.25))
        goals = (goal for goal in side.objectives if place in goal.places)
        at_the_end = swing * settings.place_prestige + temper.ambition * sum(
            goal.prestige / max(1, sum(not self._known.is_own(each) for each in goal.places))
            for goal in goals
        )
        paydays = self.turns_left / (1 if settings.income_each_turn else settings.turns_a_year)
        income = float(view.map.place[place].income) * settings.income * paydays
        value = lasts * (at_the_end + swing * income * self.an_ap)
        if holding.fortress:
            value = (value + settings.fortress_prestige) * temper.siegecraft
        else:
            value *= temper.greed
        if holding.owner and view.sides[holding.owner].capital == place and settings.tribute:
            share = 1 if place == side.capital else temper.glory / (len(view.sides) - 1)
            value += _THE_WAR * share
        return value

    def blood(self, enemy_losses: float, own_losses: float) -> float:
        margin = enemy_losses - self._known.temper.caution * own_losses
        return margin * (1 / self._settings.ap_a_prestige + self.an_ap)

    def battle(self, ours: float, theirs: float, if_won: float = 0, if_lost: float = 0) -> float:
        odds = battle_odds(self._settings, ours, theirs)
        # C23: losses that winter will make good are little reason to refuse a battle.
        relish = self._known.temper.relish * (4 if self._settings.armies_regain else 1)
        game = relish if 0.15 < odds.win < 0.85 else 0
        stakes = odds.win * if_won - (1 - odds.win) * if_lost
        return stakes + game + self.blood(odds.enemy_losses, odds.own_losses)

    def chance_of_taking(self, place: str, strength: float, skill: float) -> float:
        """In one turn, by summons or by assault."""
        walls = self._known.garrison(place)
        if strength * self._settings.garrison_odds < walls:
            return 0
        return storm_chance(strength, skill, walls)

    def conquest(self, place: str, strength: float, skill: float) -> float:
        """What a turn spent at a hostile place brings an army that meets nobody in the field."""
        holding = self._view.holdings[place]
        if place == self.forbidden or holding.barred_on >= self._view.turn:
            return 0
        if holding.fortress and self._settings.by_one_die:
            return self._by_one_die(place, strength)
        if not (walls := self._known.garrison(place) if holding.fortress else 0):
            return self.place(place)
        chance = self.chance_of_taking(place, strength, skill)
        if chance < 0.05:
            return 0
        in_the_end = 1 - (1 - chance) ** min(_LONGEST_SIEGE, self.turns_left + 1)
        turns = in_the_end / chance
        prize = in_the_end * (self.place(place) + self.blood(walls / 2, 0))
        # C15: the owner gains by a siege that is given up, as one under way would be by leaving.
        shame = self._settings.fortress_prestige * bool(self.turns_left)
        prize -= shame * ((1 - in_the_end) - (place in self._view.sieges))
        is_sickly = self._settings.sickness_from_turn <= turns
        sick = (1 - chance) * is_sickly / self._settings.sickness_one_in
        toll = self.blood(0, strength * (ASSAULT_TOLL * (1 - skill) + sick))
        game = self._known.temper.relish * (strength < self._settings.summons_odds * walls)
        return float(prize / turns**0.6 + toll + game)

    def _by_one_die(self, place: str, strength: float) -> float:
        if self._settings.is_winter(self._view.turn):
            return 0
        chance = (7 - needed(self._view, place)) / 6
        an_element = strength / (self._settings.army_limit or _USUAL_ELEMENTS)
        return chance * self.place(place) + (1 - chance) * self.blood(0, an_element) / 4
