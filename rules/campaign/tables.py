"""C7 and C10: an engagement as a game to be set out on a table."""

from decimal import Decimal

from rules.campaign.draft import Draft
from rules.campaign.position import Position, lines_are_closed, side_name
from rules.campaign.state import Engagement, EngagementKind, Force, State
from rules.field.forming import form_battle
from rules.field.setup import BattleSetup
from rules.results import Party
from rules.siege.setup import Purpose, SiegeSetup, leave_off
from rules.words import and_list


def setup_for(state: State, engagement: Engagement) -> BattleSetup | SiegeSetup:
    """`engagement.attacker` plays `Party.ATTACKER`, and its `side` commands; so the defender."""
    draft = Draft(state)
    if engagement.kind is not EngagementKind.BATTLE:
        return siege_setup(draft, engagement)
    return form_battle(
        engagement.attacker.units,
        engagement.defender.units,
        attacker_name=force_name(draft, engagement.attacker),
        defender_name=force_name(draft, engagement.defender),
        ground=besieging_party(draft, engagement)
        if lines_are_closed(draft, engagement.place)
        else None,
        settings=state.settings.battle,
    )


def force_name(position: State | Position, force: Force) -> str:
    allies = [side for side in force.sides if side != force.side]
    return and_list([side_name(position.sides, side) for side in (force.side, *allies)])


def besieging_party(position: Position, engagement: Engagement) -> Party | None:
    siege = position.sieges.get(engagement.place)
    return next((p for p in Party if siege and siege.besieger in engagement.force(p).sides), None)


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


def is_lopsided(position: State | Position, engagement: Engagement) -> bool:
    """C7: at odds of 3 to 1 or worse the computer plays it, unless a side objects."""
    weaker, stronger = sorted((engagement.attacker.ap, engagement.defender.ap))
    return stronger >= position.settings.computer_odds * weaker


def may_hold_over(position: State | Position, engagement: Engagement) -> bool:
    """C7: for one turn, and not past the last."""
    return engagement.turn == position.turn < position.settings.last_turn
