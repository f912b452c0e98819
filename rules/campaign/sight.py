"""C16: what each side can see of other armies, and what it remembers."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from rules.campaign.draft import Draft
from rules.campaign.effects import SetSightings
from rules.campaign.events import Happening
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import Army, Band, Sighting

_BANDS = tuple(Band)


def band_floors(settings: CampaignSettings) -> list[int]:
    """The least AP in each band, from a handful to huge."""
    floors = settings.small_army, settings.middling_army, settings.large_army, settings.huge_army
    return [0, *sorted(floors)]


def sighting(draft: Draft, army: Army) -> Sighting:
    return Sighting(
        army=army.key,
        side=army.side,
        place=army.place,
        band=_BANDS[bisect_right(band_floors(draft.settings), army.ap) - 1],
        turn=draft.turn,
        garrison=army.garrison,
        sheltering=army.sheltering,
    )


def lookouts(draft: Draft) -> Mapping[str | None, set[str]]:
    """Each side's places, and those where it has an army."""
    posts: dict[str | None, set[str]] = defaultdict(set)
    for holding in draft.holdings.values():
        posts[holding.owner].add(holding.place)
    for army in draft.armies.values():
        posts[army.side].add(army.place)
    return posts


def in_sight(draft: Draft, side: str | None, posts: Mapping[str | None, set[str]]) -> list[str]:
    """At and next to its places and armies, and its allies'. A spectator sees only without fog."""
    if not draft.settings.fog:
        return sorted(draft.holdings)
    friends = [each for each in draft.sides if draft.politics.friendly(side, each)]
    near = {place for friend in friends for place in posts.get(friend, ())}
    return sorted(near.union(*(draft.map.adjacent[place] for place in near)))


def seen(draft: Draft, side: str | None, places: Iterable[str]) -> tuple[Sighting, ...]:
    armies = (army for place in places for army in draft.armies_at(place))
    return tuple(sighting(draft, army) for army in armies if side is None or army.side != side)


def remembered(draft: Draft, side: str | None, now: Iterable[Sighting]) -> tuple[Sighting, ...]:
    """The last sighting of each army that has passed out of sight, until it is too old."""
    visible, oldest = {each.army for each in now}, draft.turn - draft.settings.sighting_turns
    kept = draft.sightings.get(side, ()) if side else ()
    return tuple(each for each in kept if each.army not in visible and each.turn >= oldest)


def keep_watch(draft: Draft) -> None:
    """Every side writes down what it sees, to be dated once it is out of sight."""
    if not draft.settings.fog:
        return
    posts = lookouts(draft)
    for side in sorted(draft.sides):
        now = seen(draft, side, in_sight(draft, side, posts))
        known = tuple(sorted((*now, *remembered(draft, side, now)), key=lambda each: each.army))
        if known != draft.sightings.get(side, ()):
            draft.note(SetSightings(side=side, sightings=known))


def report_sightings(draft: Draft) -> None:
    """The scouts tell each side of the enemy armies in the field that it can see."""
    posts = lookouts(draft)
    for side in sorted(draft.sides):
        for each in seen(draft, side, in_sight(draft, side, posts)):
            if not each.garrison and draft.politics.hostile(side, each.side):
                size = each.band.label
                draft.tell(
                    [side], Happening.SIGHTED, other=each.side, place=each.place, detail=size
                )


def forget(draft: Draft, armies: Collection[str], by: Iterable[str]) -> None:
    """Armies that these sides know to be gone leave no trace on their maps."""
    for side in sorted(by):
        sightings = draft.sightings.get(side, ())
        kept = tuple(each for each in sightings if each.army not in armies)
        if kept != sightings:
            draft.note(SetSightings(side=side, sightings=kept))
