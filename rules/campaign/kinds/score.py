"""Battles by a club's own rules, of which we keep the score (C7, C8, C22)."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from rules.campaign.field_limit import crowded_party, field_points, held_back, room_for
from rules.campaign.kinds.field import stakes_of_defeat, stakes_of_room, stakes_of_the_field
from rules.campaign.kinds.kind import CampaignKind, PointsLimit, Stake
from rules.campaign.position import Position, force_name
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Engagement, EngagementKind, State
from rules.campaign.thinning import thinned_apart
from rules.reasons import Refusal
from rules.results import Party
from rules.score.game import SCORE
from rules.score.sheet import Army, ScoreSetup


def _fights(settings: CampaignSettings, engagement: Engagement) -> bool:
    return settings.profile is not None and engagement.kind is EngagementKind.BATTLE


def _set_out(state: State, engagement: Engagement) -> ScoreSetup:
    assert state.settings.profile
    forces = map(engagement.force, Party)
    attacker, defender = (Army(force_name(state, force), force.units) for force in forces)
    setup = ScoreSetup(settings=state.settings.profile, attacker=attacker, defender=defender)
    crowded = crowded_party(state.settings, engagement)
    if crowded is None:
        return setup
    own, enemy = engagement.force(crowded).units, engagement.force(crowded.enemy).units
    room = room_for(state.settings, own, enemy)
    return replace(setup, room=room, left_off=held_back(own, room))


def _spent(setup: ScoreSetup, party: Party) -> Decimal:
    return field_points(setup.present(party))


def _crowded(setup: ScoreSetup) -> Party:
    return max(Party, key=lambda party: field_points(setup.army(party).roster))


def _check_line_up(setup: ScoreSetup) -> None:
    party = _crowded(setup)
    if all(unit.role for unit in setup.present(party)):
        raise Refusal("Put some troops on the table.", "C20")
    if _spent(setup, party) > setup.room:
        raise Refusal("That is more than the field holds.", "C20")


def _scale_down(setup: ScoreSetup, percent: int) -> ScoreSetup:
    (ours, our_off), (theirs, their_off) = (
        thinned_apart(setup.army(party).roster, setup.left_off, percent) for party in Party
    )
    return replace(
        setup,
        attacker=replace(setup.attacker, roster=ours),
        defender=replace(setup.defender, roster=theirs),
        left_off=our_off | their_off,
    )


def _stakes(position: Position, engagement: Engagement, setup: ScoreSetup) -> Iterator[Stake]:
    yield from stakes_of_the_field(position, engagement)
    if setup.room:
        yield from stakes_of_room(position, setup.army(_crowded(setup)).name, setup.room)
    yield from stakes_of_defeat(position, setup.settings.unit_word)
    if setup.settings.camp_worth and position.settings.camp_prestige:
        yield f"Taking the enemy’s camp wins {position.settings.camp_prestige} prestige.", "C15"


KIND = CampaignKind(
    key="score",
    rules=SCORE,
    setup=ScoreSetup,
    fights=_fights,
    house_rules=lambda settings: settings.profile,
    played_by=lambda settings, setup: replace(settings, profile=setup.settings),
    set_out=_set_out,
    scale_down=_scale_down,
    stakes=_stakes,
    points_limit=PointsLimit(
        clause="C20",
        allowed=lambda setup: setup.room,
        spent=_spent,
        left_off=lambda setup: setup.left_off,
        leaving_off=lambda setup, left_off: replace(setup, left_off=left_off),
        check=_check_line_up,
    ),
)
