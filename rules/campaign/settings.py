"""Every number and switch of the campaign rules. Metadata holds a field's title and limits."""

from dataclasses import dataclass, field
from enum import StrEnum

from rules.field.settings import FieldSettings
from rules.prices import PriceList
from rules.score.profile import Profile
from rules.score.terms import Terms
from rules.siege.settings import SiegeSettings


def _number(default: int, title: str, least: int = 1, most: int = 100) -> int:
    return field(default=default, metadata={"title": title, "ge": least, "le": most})


def _switch(default: bool, title: str) -> bool:
    return field(default=default, metadata={"title": title})


class Sieges(StrEnum):
    SIEGE_RULES = "the siege rules"
    COMPUTER = "blockade and the computer"
    ONE_DIE = "one die"


@dataclass(frozen=True, kw_only=True)
class CampaignSettings:
    last_turn: int = _number(12, "Turns in the campaign (C15)", most=1000)
    turns_a_year: int = _number(6, "Turns in a year (C13)", least=2)

    supply: bool = _switch(True, "Armies need supply (C13)")
    winter: bool = _switch(True, "The last turn of a year is winter (C13)")
    income: bool = _switch(True, "Places pay an income (C14)")
    income_each_turn: bool = _switch(False, "Income is paid every turn, not once a year (C14)")
    fog: bool = _switch(True, "Sides see only what is near them (C16)")
    revolts: bool = _switch(True, "The leader’s conquests may revolt (C14)")
    tribute: bool = _switch(True, "A side that loses its capital becomes a tributary (C15)")

    days_a_point: int = _number(3, "Days to a march point, in a map file (C1)")
    km_a_point: int = _number(90, "Kilometres to a march point, in a map file (C1)", most=5000)
    march_points: int = _number(4, "March points a turn (C5)")
    mounted_march_points: int = _number(6, "March points if all mounted (C5)")
    train_march_points: int = _number(3, "March points with artillery or wagons (C5)")
    overrun_odds: int = _number(5, "Odds at which a force is overrun (C5)", least=2)

    computer_odds: int = _number(3, "Odds at which the computer offers to play (C7)", least=2)
    hours_to_answer: int = _number(24, "Hours to answer a report (C7)", most=336)
    routed_return_one_in: int = _number(2, "One routed base returns in every (C8)")

    garrison_odds: int = _number(2, "Worst odds at which a siege can be kept up (C9)")
    blockade_bounds: int = _number(2, "Bounds in a blockade turn (C10)", most=12)
    assault_bounds: int = _number(12, "Most bounds in an assault or sally (C10)")
    works_allowance: int = _number(30, "AP for works in an assault or sally (C9)", 0, 1000)
    stores: int = _number(3, "Turns of stores in a full fortress (C11)", least=0)
    sickness_from_turn: int = _number(3, "Turn of a siege on which sickness begins (C11)")
    sickness_one_in: int = _number(20, "Sickness takes one element in every (C11)", most=1000)

    supply_range: int = _number(4, "Longest line of supply, in march points (C13)", least=0)
    attrition_one_in: int = _number(10, "Hunger or winter takes one element in every (C13)")
    revolt_on: int = _number(5, "Least throw for a revolt (C14)", most=6)

    ap_a_prestige: int = _number(10, "AP destroyed for 1 prestige (C15)", most=1000)
    general_prestige: int = _number(2, "Prestige for a general (C15)", least=0)
    fortress_prestige: int = _number(3, "Prestige for winning a siege (C15)", least=0)
    place_prestige: int = _number(3, "Prestige for each place at the end (C15)", least=0)
    tribute_one_in: int = _number(3, "A tributary pays one AP in every (C15)")

    small_army: int = _number(30, "AP at which an army looks small (C16)", most=10_000)
    middling_army: int = _number(100, "AP at which an army looks middling (C16)", most=10_000)
    large_army: int = _number(250, "AP at which an army looks large (C16)", most=10_000)
    huge_army: int = _number(500, "AP at which an army looks huge (C16)", most=10_000)
    sighting_turns: int = _number(6, "Turns that an old sighting stays on the map (C16)", least=0)

    # Off unless a scenario says so, because a campaign keeps the rules that it began with.
    conquest: bool = _switch(False, "The last free side wins, whatever the prestige (C15)")
    last_assault: bool = _switch(False, "Sickness leaves a besieger one last turn (C11)")
    summons: bool = _switch(False, "An outmatched garrison is summoned to surrender (C19)")
    summons_odds: int = _number(3, "Odds at which a garrison is summoned (C19)", least=2)
    field_limit: bool = _switch(False, "The field holds only so many (C20)")
    field_limit_percent: int = _number(
        150, "Most that a side brings to a battle, as a percentage of its enemy (C20)", 100, 1000
    )

    missed_turns: int = _number(2, "Missed turns before the computer stands in (C18)")
    commanders: bool = _switch(False, "Each army may have a player of its own (C21)")

    profile: Profile | None = None
    """C22: the rules that battles are fought by, if not Legio VI."""
    sieges: Sieges = Sieges.SIEGE_RULES

    # The parts of the classic campaign. A number that is 0 is off.
    routes_alike: bool = _switch(False, "Every route, by land or sea, costs one march point (C23)")
    army_limit: int = _number(0, "A side has one field army, of at most so many (C23)", 0, 1000)
    regained_a_place: int = _number(0, "Elements regained each winter for a place (C23)", 0)
    regained_for_capital: int = _number(0, "Elements regained for the capital instead (C23)", 0)
    contingent: int = _number(0, "Most elements lent to another side’s battle (C23)", 0)
    camp_prestige: int = _number(0, "Prestige for taking a camp (C23)", 0)

    siege: SiegeSettings = field(default_factory=lambda: SiegeSettings(flight_through_gaps=True))
    battle: FieldSettings = field(default_factory=FieldSettings)
    prices: PriceList = field(default_factory=PriceList)

    @property
    def terms(self) -> Terms:
        return Terms(self.profile)

    @property
    def by_one_die(self) -> bool:
        return self.sieges is Sieges.ONE_DIE

    @property
    def armies_regain(self) -> bool:
        return bool(self.regained_a_place or self.regained_for_capital)

    def ends_year(self, turn: int) -> bool:
        return turn % self.turns_a_year == 0

    def is_winter(self, turn: int) -> bool:
        """C13: the last turn of a year, unless the club plays without winters."""
        return self.winter and turn % self.turns_a_year == 0
