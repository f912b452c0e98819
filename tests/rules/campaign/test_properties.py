"""What holds in every phase of campaigns played at random."""

import random
from collections import Counter
from dataclasses import replace
from decimal import Decimal

import pytest

from rules.campaign import game
from rules.campaign.effects import Pay
from rules.campaign.events import Happening
from rules.campaign.general import plan_orders
from rules.campaign.map import CampaignMap
from rules.campaign.orders import BuildEngine, Recruit
from rules.campaign.position import engaged_armies
from rules.campaign.reports import full_report, ledger, report
from rules.campaign.state import Army, Phase, ScheduledEvent
from rules.campaign.wording import describe_order
from rules.troops import army_points, elements
from tests.rules.campaign.cases import troops
from tests.rules.campaign.random_play import played, resolve

SEEDS = range(12)
each_campaign = pytest.mark.parametrize("seed", SEEDS)

RAISING = {Happening.RECRUITED, Happening.ENGINES_BUILT}
LOSING = {
    *(Happening.LOSSES, Happening.OVERRUN, Happening.LAID_DOWN_ARMS, Happening.DISPERSED),
    *(Happening.STARVED, Happening.SICKENED, Happening.HUNGERED, Happening.FROZE),
    Happening.ENGINES_LOST,
}
FALLING = {Happening.STORMED, Happening.SURRENDERED}


def everybody(state):
    return [unit for army in state.armies.values() for unit in army.units]


def test_random_play_reaches_the_corners_of_the_rules():
    seen = {event.kind for seed in SEEDS for _, _, events, _ in played(seed) for event in events}
    wanted = "overran avoided sheltered fled marched-out siege-abandoned siege-lifted held-over"
    assert {*wanted.split(), "alliance-made", "subdued", "split", "merged", "blockaded"} <= seen


@each_campaign
def test_every_position_is_sound_and_can_be_put_into_words(seed):
    for before, given, events, after in played(seed):
        game.check_state(after)
        assert all(line.text for line in full_report(after, events))
        if before.phase is Phase.ORDERS:
            for side, own in given.items():
                view = game.view(before, side)
                assert all(describe_order(view, order).endswith(".") for order in own)


@each_campaign
def test_c4_an_order_that_was_accepted_never_lapses(seed):
    events = [event for _, _, happened, _ in played(seed) for event in happened]
    assert not [event.detail for event in events if event.kind is Happening.ORDER_LAPSED]


@each_campaign
def test_elements_and_points_come_and_go_only_for_a_stated_reason(seed):
    """A fortress that falls takes two events to move its survivors, so it is judged at its end."""
    for state, _, events, _ in played(seed):
        unexplained = 0
        for event in events:
            before, state = everybody(state), game.apply(state, event)
            more = elements(everybody(state)) - elements(before)
            dearer = army_points(everybody(state)) - army_points(before)
            if event.kind in RAISING:
                assert dearer == -sum(it.amount for it in event.effects if isinstance(it, Pay)) > 0
            elif event.kind is Happening.GENERAL_REPLACED:
                assert more == event.count
            elif event.kind in LOSING:
                assert more < 0
            elif event.kind is Happening.NOTED:
                unexplained += more
            else:
                assert (more, dearer, unexplained) == (0, 0, 0), event.kind
        assert unexplained == 0


@each_campaign
def test_a_turn_without_bloodshed_adds_just_the_elements_that_were_ordered(seed):
    for before, given, events, after in played(seed):
        if before.phase is Phase.ORDERS and not {it.kind for it in events} & (LOSING | FALLING):
            for side, own in given.items():
                bought = sum(it.count for it in own if isinstance(it, Recruit | BuildEngine))
                was, now = (game.view(state, side).armies.values() for state in (before, after))
                count = [sum(elements(army.units) for army in armies) for armies in (was, now)]
                assert count[1] - count[0] == bought


@each_campaign
def test_the_ledger_accounts_for_every_point_and_is_never_overdrawn(seed):
    phases = played(seed)
    events = [event for _, _, happened, _ in phases for event in happened]
    for key, side in phases[-1][3].sides.items():
        entries = ledger(events, key, side.treasury)
        assert entries[0].balance - entries[0].amount == phases[0][0].sides[key].treasury
        assert min(entry.balance for entry in entries) >= 0


@each_campaign
def test_c6_a_place_has_one_engagement_and_an_army_is_in_one_at_most(seed):
    for _, _, _, state in played(seed):
        fights = state.engagements.values()
        assert set(Counter(each.place for each in fights).values()) <= {1}
        named = sum(len(each.attacker.armies + each.defender.armies) for each in fights)
        assert named == len(engaged_armies(state))


def shuffled(things, chance):
    if isinstance(things, dict):
        return dict(shuffled(list(things.items()), chance))
    return tuple(chance.sample(things, len(things)))


def relisted(state, chance):
    routes = [
        replace(route, start=route.end, end=route.start) if chance.random() < 0.5 else route
        for route in shuffled(state.map.routes, chance)
    ]
    lists = [
        "sides",
        "holdings",
        "armies",
        "treaties",
        "offers",
        "sieges",
        "engagements",
        "sightings",
    ]
    return replace(
        state,
        map=CampaignMap(places=shuffled(state.map.places, chance), routes=tuple(routes)),
        **{name: shuffled(getattr(state, name), chance) for name in lists},
    )


@each_campaign
def test_c5_shuffling_the_input_changes_nothing(seed):
    chance = random.Random(seed)
    for state, given, events, _ in played(seed):
        if state.phase is Phase.ORDERS:
            given = {side: shuffled(own, chance) for side, own in given.items()}
        assert resolve(relisted(state, chance), shuffled(given, chance), seed) == events


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_c18_shuffling_the_position_does_not_change_the_computers_orders(seed):
    chance = random.Random(seed)
    for state, *_ in played(seed)[::2]:
        again = game.view(relisted(state, chance), "rome")
        assert plan_orders(again) == plan_orders(game.view(state, "rome"))


def with_other_secrets(state, viewer):
    """Everything changed that C16 keeps from the viewer."""
    view, engaged = game.view(state, viewer), engaged_armies(state)
    rivals = [side for side in state.sides if side != viewer]
    enemy = next((side for side in rivals if not view.politics.friendly(viewer, side)), None)
    armies = {}
    for key, army in state.armies.items():
        if army.side != viewer and key not in engaged:
            units = tuple(replace(unit, name="Secret") for unit in army.units)
            if army.place not in view.in_sight:
                units += troops(f"more-{key}", "40 El")
            army = replace(army, name="Secret", units=units, path=(), suffer_first=("secret",))
        armies[key] = army
    for place in state.holdings.keys() - set(view.in_sight) if enemy else ():
        key = f"ambush-{place}"
        armies[key] = Army(key=key, name=key, side=enemy, place=place, units=troops(key, "9 Bd"))
    secrets = {"treasury": Decimal(999), "briefing": "Secret", "recruiting": ()}
    return replace(
        state,
        armies=armies,
        sides=state.sides | {key: replace(state.sides[key], **secrets) for key in rivals},
        holdings={
            key: each if each.owner == viewer else replace(each, stores=77, starving=True)
            for key, each in state.holdings.items()
        },
        sieges={
            key: each if each.besieger == viewer else replace(each, priorities=(), counted={})
            for key, each in state.sieges.items()
        },
        sightings={viewer: state.sightings.get(viewer, ())},
        offers=view.offers,
        scheduled={"plot": ScheduledEvent(key="plot", turn=99, text="Secret", side=rivals[0])},
    )


@each_campaign
def test_c16_a_hidden_fact_never_changes_a_rivals_view(seed):
    for state, *_ in played(seed):
        for viewer in state.sides:
            assert game.view(with_other_secrets(state, viewer), viewer) == game.view(state, viewer)


@each_campaign
def test_c16_a_rivals_hidden_doings_never_change_a_report(seed):
    """Names, and money beyond what its orders need, leave no mark on anybody else's news."""
    for state, given, events, _ in played(seed):
        gauls = state.sides["gauls"]
        renamed = {
            key: replace(army, name="Secret")
            for key, army in state.armies.items()
            if army.side == "gauls"
        }
        # Works are paid from the treasury, so a poor side is seen to build less.
        windfall = 500 if gauls.treasury >= 150 and not state.sieges else 0
        other = replace(
            state,
            armies=state.armies | renamed,
            sides=state.sides | {"gauls": replace(gauls, treasury=gauls.treasury + windfall)},
        )
        happened = resolve(other, given, seed)
        for reader in "rome", "germans", None:
            assert report(other, happened, reader) == report(state, events, reader)
