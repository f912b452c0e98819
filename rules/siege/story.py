"""The battle report: what changed the siege, without the dice or the rolls that came to nothing."""

from rules.results import Party
from rules.siege import events
from rules.siege.fortress import KEEP
from rules.siege.narration import describe
from rules.siege.state import Element, Siege, Zone


def tell(state: Siege, event: events.Event) -> str:
    return describe(state, event, with_dice=False) if _matters(state, event) else ""


def _matters(state: Siege, event: events.Event) -> bool:
    match event:
        case events.PipsThrown():
            return False
        case events.Moved(placed=placed):
            return placed[0].zone is Zone.DEAD or _breaks_in(state, placed[0])
        case events.Bombarded():
            return event.hit
        case events.Shot(placed=placed):
            return any(each.zone is Zone.DEAD for each in placed)
        case events.Fought():
            return any(_is_decisive(state, each) for each in event.placed)
    return True


def _breaks_in(state: Siege, element: Element) -> bool:
    is_first = not state.at(KEEP, Party.ATTACKER)
    return is_first and element.party is Party.ATTACKER and element.zone is Zone.INSIDE


def _is_decisive(state: Siege, after: Element) -> bool:
    """A death, a way opened, or an attacker that gains a section, loses one or flees."""
    before = state.elements[after.key]
    if after.zone is Zone.DEAD or after.opened > before.opened:
        return True
    if after.party is Party.DEFENDER:
        return False
    changes_hands = (after.zone is Zone.WALL) != (before.zone is Zone.WALL)
    flees = after.zone in (Zone.LINES, Zone.CAMP) and (after.zone, after.site) != (
        before.zone,
        before.site,
    )
    return changes_hands or flees
