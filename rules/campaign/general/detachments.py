"""What the computer general takes from an army, or adds to it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign.general.intelligence import Intelligence
from rules.campaign.losses import liable
from rules.campaign.orders import Detachment, LeaveGarrison, TakeUpGarrison
from rules.campaign.position import garrison_of
from rules.campaign.rosters import count_by_key
from rules.campaign.state import Army


def halves(known: Intelligence, army: Army) -> tuple[Army, Army] | None:
    """An army without its last command, and that command, if each could take the field."""
    commands = [unit.command for unit in army.units if unit.role]
    if len(commands) < 2 or known.view.settings.army_limit:
        return None
    main, wing = (
        replace(army, units=tuple(u for u in army.units if (u.command == max(commands)) == goes))
        for goes in (False, True)
    )
    is_viable = min(main.ap, wing.ap) >= known.view.settings.middling_army * 0.7
    return (main, wing) if is_viable else None


def _foot_worth(army: Army, points: float) -> dict[str, int]:
    """The cheapest of its rank and file, those who can man a wall first."""
    counts = {}
    troops = (unit for unit in liable(army) if not unit.role and unit.price)
    for unit in sorted(troops, key=lambda it: (it.type.is_mounted, it.price, it.key)):
        if count := min(unit.count, int(points // float(unit.price))):
            counts[unit.key] = count
            points -= count * float(unit.price)
    return counts


def adjust_garrison(known: Intelligence, army: Army, *, is_leaving: bool) -> Iterator[Detachment]:
    """It leaves men in a fortress that needs them, and draws on one that has more than it needs."""
    view, place, strength = known.view, army.place, float(army.ap)
    if not known.is_own(place) or not view.holdings[place].fortress or place in view.sieges:
        return
    if view.settings.by_one_die:
        return
    garrison = garrison_of(view, place)
    short = known.garrison_wanted(place) - (float(garrison.ap) if garrison else 0)
    if short > 0 and strength < view.settings.small_army:
        yield LeaveGarrison(army=army.key, units=dict(count_by_key(army.units)))
    elif is_leaving and not garrison:
        if known.is_prized(place) and strength >= view.settings.middling_army:
            yield LeaveGarrison(army=army.key, units=_foot_worth(army, min(short, strength / 4)))
    elif garrison:
        # The danger may be back before the army is.
        kept = known.garrison_wanted(place) * (2.2 if place == known.side.capital else 1.3)
        if spare := _foot_worth(garrison, max(0, float(garrison.ap) - kept)):
            yield TakeUpGarrison(army=army.key, units=spare)
