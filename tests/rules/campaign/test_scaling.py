from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.scaling import (
    figures_needed,
    largest_scale,
    on_the_table,
    roster,
    scale_back,
    scale_down,
)
from rules.field.forming import form_battle
from rules.field.game import BATTLE
from rules.muster import muster
from rules.reasons import Refusal
from rules.results import Ending, Fate, Party, Result
from rules.siege.abandonment import Tally
from rules.siege.fortress import Fortress, Section
from rules.siege.game import SIEGE
from rules.siege.setup import SiegeSetup, leave_off
from rules.troops import Role, TroopType

ATTACKER, DEFENDER = Party
FATES = ("destroyed", "captured", "routed", "marched_out", "fled")
TYPES = [TroopType(each) for each in ("Bd", "Wb", "Cv", "Ps")]
PERCENTS = st.integers(10, 100)
TROOPS = st.lists(st.tuples(st.sampled_from(TYPES), st.integers(1, 40)), min_size=1, max_size=7)


def army(name, troops):
    general = muster(f"{name}-general", 1, TroopType.CAVALRY, role=Role.COMMANDER_IN_CHIEF)
    units = (muster(f"{name}{n}", count, TroopType(of)) for n, (of, count) in enumerate(troops, 1))
    return (general, *units)


def battle(attackers, defenders):
    return form_battle(army("a", attackers), army("d", defenders))


def siege(attackers, defenders, lost=0):
    besiegers, garrison = army("a", attackers), army("d", defenders)
    living = Tally().reinforced(besiegers).strength
    lost = min(lost, living // 2)
    return SiegeSetup(
        fortress=Fortress(sections=(Section(),) * 6),
        attackers=besiegers,
        defenders=garrison,
        left_off=leave_off(besiegers, 500) | leave_off(garrison, 500),
        tally=Tally(strength=living + lost, lost=lost),
        fortress_is_free=True,
    )


BATTLES = st.builds(battle, TROOPS, TROOPS)
SIEGES = st.builds(siege, TROOPS, TROOPS, st.integers(0, 60))
GAMES = BATTLES | SIEGES


def counts(setup):
    return {unit.key: unit.count for party in Party for unit in roster(setup, party)}


def brought_back(full, played, *fates):
    result = Result(winner=ATTACKER, ending=Ending.BEATEN, fates=fates)
    return scale_back({party: roster(full, party) for party in Party}, played, result)


@st.composite
def results(draw):
    """A game, the same scaled down, and any fates that its bases could meet."""
    full = draw(GAMES)
    played, fates = scale_down(full, draw(PERCENTS)), []
    for key, left in counts(played).items():
        fate = {}
        for name in draw(st.lists(st.sampled_from(FATES), unique=True, max_size=3)):
            fate[name] = draw(st.integers(0, left))
            left -= fate[name]
        fates += [Fate(unit=key, **fate)] if fate else []
    return full, played, fates


def test_half_scale_halves_the_troops_and_keeps_the_generals():
    half = scale_down(battle([("Bd", 24), ("Cv", 6)], [("Wb", 40)]), 50)
    assert counts(half) == {"a-general": 1, "a1": 12, "a2": 3, "d-general": 1, "d1": 20}


def test_small_units_of_one_type_do_not_all_round_up():
    half = scale_down(battle([("Bd", 3)] * 4, [("Wb", 12)]), 50)
    assert figures_needed(half) == {(ATTACKER, "Bd"): 6, (DEFENDER, "Wb"): 6}


def test_a_base_at_half_scale_stands_for_two_elements():
    full = battle([("Bd", 24)], [("Wb", 40)])
    result = brought_back(full, scale_down(full, 50), Fate(unit="d1", destroyed=5, routed=3))
    assert result.fates == (Fate(unit="d1", destroyed=10, routed=6),)


@pytest.mark.parametrize("percent", [0, 9, 101, -50])
def test_a_scale_outside_the_range_is_refused(percent):
    with pytest.raises(Refusal, match="10% to 100%"):
        scale_down(battle([("Bd", 24)], [("Wb", 40)]), percent)


def test_too_few_figures_for_a_base_a_unit_is_refused_with_the_number_needed():
    with pytest.raises(Refusal, match="below 4") as refused:
        largest_scale(battle([("Bd", 10)] * 4, [("Wb", 40)]), {(ATTACKER, TroopType.BLADES): 3})
    assert refused.value.field == "attacker-Bd"


def test_those_left_off_a_siege_table_stay_off_at_a_smaller_scale():
    full = siege([("Bd", 60), ("Bd", 60)], [("Wb", 30)])
    half = scale_down(full, 50)
    at_full_size = figures_needed(full)[ATTACKER, "Bd"]
    assert at_full_size < 120
    assert figures_needed(half)[ATTACKER, "Bd"] == (at_full_size + 1) // 2


@given(GAMES, PERCENTS)
def test_every_unit_keeps_a_base_and_none_grows(full, percent):
    before, after = counts(full), counts(scale_down(full, percent))
    assert after.keys() == before.keys()
    assert all(1 <= after[key] <= before[key] for key in before)


@given(GAMES, PERCENTS)
def test_each_type_is_within_half_a_base_of_its_share_unless_its_units_need_more(full, percent):
    needed = figures_needed(full)
    for (party, kind), bases in figures_needed(scale_down(full, percent)).items():
        units = [unit for unit in on_the_table(full, party) if unit.type is kind and not unit.role]
        share = max(Fraction(needed[party, kind] * percent, 100), len(units))
        assert abs(bases - share) <= Fraction(1, 2)


@given(GAMES, st.data())
def test_the_scale_found_is_the_largest_that_the_figures_allow(full, data):
    needed, fewest = figures_needed(full), figures_needed(scale_down(full, 10))
    owned = {kind: data.draw(st.integers(fewest[kind], needed[kind])) for kind in needed}

    def fits(percent):
        return all(
            n <= owned[kind] for kind, n in figures_needed(scale_down(full, percent)).items()
        )

    found = largest_scale(full, owned)
    assert fits(found)
    assert found == 100 or not fits(found + 1)


@given(BATTLES, PERCENTS)
def test_a_scaled_battle_can_be_started(full, percent):
    assert BATTLE.result(BATTLE.start(scale_down(full, percent))) is None


@given(SIEGES, PERCENTS)
def test_a_scaled_siege_can_be_started_and_is_not_already_lost(full, percent):
    played = scale_down(full, percent)
    assert SIEGE.result(SIEGE.start(played)) is None
    assert not played.opening_tally.must_abandon


@given(results())
def test_a_unit_is_wiped_out_on_the_map_exactly_when_it_is_on_the_table(game):
    full, played, fates = game
    strength, bases = counts(full), counts(played)
    for table, real in zip(fates, brought_back(full, played, *fates).fates, strict=True):
        assert (real.lost == strength[real.unit]) == (table.lost == bases[table.unit])
        assert sum(getattr(real, name) for name in FATES) <= strength[real.unit]


@given(results())
def test_each_fate_comes_back_within_an_element_of_its_share(game):
    full, played, fates = game
    strength, bases = counts(full), counts(played)
    for table, real in zip(fates, brought_back(full, played, *fates).fates, strict=True):
        for name in FATES:
            share = Fraction(getattr(table, name) * strength[table.unit], bases[table.unit])
            assert abs(getattr(real, name) - share) < 1


@given(results())
def test_an_armys_losses_come_back_within_half_an_element(game):
    full, played, fates = game
    strength, bases = counts(full), counts(played)
    real = brought_back(full, played, *fates).fates
    for side in "ad":
        own = [fate for fate in fates if fate.unit[0] == side]
        share = sum(Fraction(fate.lost * strength[fate.unit], bases[fate.unit]) for fate in own)
        assert abs(sum(fate.lost for fate in real if fate.unit[0] == side) - share) <= 0.5
