"""C8 and C12: what a game's result does to the armies and the siege that it was fought by."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from rules.campaign.conquest import fall
from rules.campaign.draft import Draft
from rules.campaign.effects import Pay
from rules.campaign.events import Happening
from rules.campaign.field_limit import crowded_party
from rules.campaign.losses import add_to_tally, lose
from rules.campaign.position import besieging_party, is_inside
from rules.campaign.prestige import award, credit_losses
from rules.campaign.retreat import Retreats, approaches
from rules.campaign.rosters import chosen
from rules.campaign.settings import CampaignSettings
from rules.campaign.sieges import abandon
from rules.campaign.state import Army, Engagement, Force
from rules.results import Ending, Party, Result
from rules.score.sheet import ScoreResult
from rules.siege.setup import SiegeResult
from rules.troops import Unit, elements


def is_pursued(
    settings: CampaignSettings, engagement: Engagement, result: Result, party: Party
) -> bool:
    """C20: it was beaten by an army that had troops to spare."""
    return result.winner is party.enemy and crowded_party(settings, engagement) is party.enemy


def _gone(draft: Draft, engagement: Engagement, party: Party, result: Result) -> dict[str, int]:
    """C8: destroyed and captured elements, and those of the routed who do not come back."""
    share = draft.settings.routed_return_one_in
    pursued = is_pursued(draft.settings, engagement, result, party)
    gone = {
        fate.unit: fate.lost + fate.routed - (0 if pursued else fate.routed // share)
        for fate in result.fates
    }
    return {unit.key: unit.count for unit in chosen(engagement.force(party).units, gone)}


def _armies(draft: Draft, force: Force) -> list[Army]:
    return [draft.armies[key] for key in force.armies if key in draft.armies]


def take_losses(draft: Draft, engagement: Engagement, result: Result) -> None:
    before = {party: _armies(draft, engagement.force(party)) for party in Party}
    lost: dict[Party, list[Unit]] = {}
    for party in Party:
        gone = _gone(draft, engagement, party, result)
        lenders = [draft.armies[it] for it in engagement.force(party).lenders if it in draft.armies]
        lost[party] = [unit for army in before[party] + lenders for unit in lose(draft, army, gone)]
        add_to_tally(draft, engagement.place, lost[party])
    if any(lost.values()):
        draft.announce(
            Happening.CASUALTIES,
            side=engagement.attacker.side,
            other=engagement.defender.side,
            place=engagement.place,
            count=elements(lost[Party.ATTACKER]),
            second_count=elements(lost[Party.DEFENDER]),
        )
    for party in Party:
        credit_losses(draft, engagement.place, before[party], lost[party], lost[party.enemy])
    for party in result.camps_lost if isinstance(result, ScoreResult) else ():
        reason = f"taking the enemy’s camp at {draft.map.name(engagement.place)}"
        award(draft, engagement.force(party.enemy).side, draft.settings.camp_prestige, reason)


def announce_battle(draft: Draft, engagement: Engagement, result: Result) -> None:
    winner = result.winner or Party.DEFENDER
    draft.announce(
        Happening.BATTLE_WON if result.winner else Happening.BATTLE_DRAWN,
        side=engagement.force(winner).side,
        other=engagement.force(winner.enemy).side,
        place=engagement.place,
    )
    if is_pursued(draft.settings, engagement, result, winner.enemy):
        side = engagement.force(winner).side
        draft.announce(Happening.PURSUED, side=side, place=engagement.place)


def leave_the_field(
    draft: Draft, engagement: Engagement, result: Result, retreats: Retreats
) -> None:
    """The loser retreats, or after a draw the later arrival. A beaten besieger abandons."""
    winner = result.winner or Party.DEFENDER
    victors = _armies(draft, engagement.force(winner))
    if not (victors or result.winner):
        return
    if besieging_party(draft, engagement) is winner.enemy:
        abandon(draft, engagement.place)
    cut = approaches(victors, engagement.turn)
    for army in _armies(draft, engagement.force(winner.enemy)):
        if not is_inside(draft, army):
            retreats.add(army, engagement.force(winner).side, engagement.turn, cut)


def settle_siege(draft: Draft, place: str, result: Result, retreats: Retreats) -> None:
    """After an assault, a sally or a blockade turn, once its losses have been taken."""
    if isinstance(result, SiegeResult):
        draft.update(replace(draft.holdings[place], works=result.works))
        spent = {
            draft.sieges[place].besieger: result.attacker_spent,
            draft.holdings[place].owner: result.defender_spent,
        }
        _pay_for_works(draft, place, spent)
    if result.ending in (Ending.STORMED, Ending.SURRENDERED):
        fall(draft, place, result.ending, result.fates, retreats)
    elif result.ending is Ending.ABANDONED or draft.sieges[place].tally.must_abandon:
        break_up(draft, place, retreats)


def break_up(draft: Draft, place: str, retreats: Retreats) -> None:
    """S20: the siege is abandoned, and the army retreats."""
    for army in abandon(draft, place):
        retreats.add(army, draft.holdings[place].owner, draft.turn)


def _pay_for_works(draft: Draft, place: str, spent: Mapping[str | None, Decimal]) -> None:
    for side, amount in spent.items():
        # Two games on one turn may both have counted on the same last few points.
        if side and (due := min(amount, draft.sides[side].treasury)):
            reason = f"Siege works at {draft.map.name(place)}"
            draft.note(Pay(side=side, amount=-due, reason=reason))
