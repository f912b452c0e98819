"""Putting armies and sieges in step with a change of owner, of treaty or of strength."""

from dataclasses import replace

from rules.campaign.draft import Draft
from rules.campaign.position import engaged_places, is_friendly_fortress
from rules.campaign.sieges import review


def settle_sieges(draft: Draft) -> None:
    """A siege stands as it is while a game is to be played there."""
    for place in sorted(draft.sieges.keys() - engaged_places(draft)):
        review(draft, place)


def settle_armies(draft: Draft) -> None:
    """Only its owner garrisons a place, and only friends shelter in its fortress."""
    for army in draft.all_armies():
        if army.garrison and army.side != draft.holdings[army.place].owner:
            draft.update(replace(army, garrison=False))
        elif army.sheltering and not is_friendly_fortress(draft, army.side, army.place):
            draft.update(replace(army, sheltering=False))


def leave_shelter(draft: Draft) -> None:
    """Between turns, a field army is inside the walls only if it is under siege there."""
    for army in draft.all_armies():
        if army.sheltering and army.place not in draft.sieges:
            draft.update(replace(army, sheltering=False))
        if army.holds_out and not army.garrison and army.place not in draft.sieges:
            draft.update(replace(draft.armies[army.key], holds_out=False))
