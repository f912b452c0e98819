"""Assaults and sallies, by the siege rules (C10)."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from rules.campaign.draft import Draft
from rules.campaign.kinds.kind import CampaignKind, PointsLimit, Stake
from rules.campaign.position import Position
from rules.campaign.state import Engagement, EngagementKind
from rules.campaign.thinning import thinned_apart
from rules.results import Party
from rules.siege.abandonment import Tally, counted
from rules.siege.game import SIEGE
from rules.siege.setup import Purpose, SiegeSetup, check_setup, leave_off
from rules.words import so_many


def siege_setup(draft: Draft, engagement: Engagement) -> SiegeSetup:
    """Both players see the set-up, so it shows a treasury only up to the allowance for works."""
    holding, siege = draft.holdings[engagement.place], draft.sieges[engagement.place]
    assert holding.fortress
    attackers, defenders = engagement.attacker.units, engagement.defender.units
    settings = draft.settings

    def reserve(side: str | None) -> Decimal:
        return (
            min(draft.sides[side].treasury, Decimal(settings.works_allowance))
            if side
            else Decimal(0)
        )

    return SiegeSetup(
        fortress=holding.fortress,
        attackers=attackers,
        defenders=defenders,
        settings=settings.siege,
        bound_limit=settings.assault_bounds,
        attacker_reserve=reserve(siege.besieger),
        defender_reserve=reserve(holding.owner),
        purpose=Purpose.SALLY if engagement.kind is EngagementKind.SALLY else Purpose.ASSAULT,
        works=holding.works,
        tally=siege.tally,
        left_off=leave_off(attackers, settings.siege.army_points)
        | leave_off(defenders, settings.siege.army_points),
        fortress_is_free=True,
    )


def _scale_down(setup: SiegeSetup, percent: int) -> SiegeSetup:
    rosters = {}
    left_off: dict[str, int] = {}
    for party in Party:
        rosters[party], off = thinned_apart(setup.roster(party), setup.left_off, percent)
        left_off |= off
    attackers = rosters[Party.ATTACKER]
    share = Fraction(counted(attackers) or 1, counted(setup.attackers) or 1)
    return replace(
        setup,
        attackers=attackers,
        defenders=rosters[Party.DEFENDER],
        left_off=dict(left_off),
        tally=_smaller_tally(setup.opening_tally, share),
    )


def _smaller_tally(tally: Tally, share: Fraction) -> Tally:
    """S20. Rounding must not end a siege before a die is thrown."""
    strength = round(tally.strength * share)
    return Tally(strength=strength, lost=min(round(tally.lost * share), strength // 3))


def _stakes(position: Position, engagement: Engagement, setup: SiegeSetup) -> Iterator[Stake]:
    place, prize = position.map.name(engagement.place), position.settings.fortress_prestige
    yield f"Taking {place}, or outlasting its siege, wins {prize} prestige.", "C15"
    tally = setup.opening_tally
    losses = f"{tally.lost} of {tally.strength}, and give up on losing {tally.can_bear + 1} more"
    yield f"The besiegers have lost {losses}.", "S20"
    yield _if_stormed(setup), "S21"
    yield "If it surrenders, a die of elements from each command marches out.", "S18"
    if setup.bound_limit:
        yield f"Undecided after {so_many(setup.bound_limit, 'bound')}, the siege goes on.", "C10"


def _if_stormed(setup: SiegeSetup) -> str:
    if not setup.settings.flight_through_gaps:
        return "If it is stormed, every defender inside is lost: this campaign allows no flight."
    gaps = len(setup.works.gaps(setup.fortress))
    escape = f"may flee through {so_many(gaps, 'gap')} in the lines" if gaps else "have no way out"
    return f"If it is stormed as things stand, the defenders {escape}."


KIND = CampaignKind(
    key="siege",
    rules=SIEGE,
    setup=SiegeSetup,
    fights=lambda settings, engagement: engagement.kind is not EngagementKind.BATTLE,
    house_rules=lambda settings: settings.siege,
    set_out=lambda state, engagement: siege_setup(Draft(state), engagement),
    scale_down=_scale_down,
    stakes=_stakes,
    points_limit=PointsLimit(
        allowed=lambda setup: setup.settings.army_points,
        spent=SiegeSetup.spent,
        left_off=lambda setup: setup.left_off,
        leaving_off=lambda setup, left_off: replace(setup, left_off=left_off),
        check=check_setup,
    ),
)
