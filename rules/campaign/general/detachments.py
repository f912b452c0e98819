"""What the computer general takes from an army, or adds to it, as it marches off."""

from dataclasses import replace

from rules.campaign.general.appraisal import AMPLE, Appraisal, Stack
from rules.campaign.general.intelligence import Intelligence
from rules.campaign.general.siegecraft import BY_LADDER
from rules.campaign.losses import liable
from rules.campaign.orders import Detachment, LeaveGarrison, Split, TakeUpGarrison
from rules.campaign.position import garrison_of
from rules.campaign.state import Army
from rules.siege.roster import survivors, take
from rules.troops import Unit, elements

# In elements.
TOKEN_GARRISON, STRONG_GARRISON = 3, 16


def wing(known: Intelligence, appraisal: Appraisal, stack: Stack, goal: str) -> list[Detachment]:
    """An army far stronger than its task needs sends a command off to take something else."""
    army, settings = stack.army, known.view.settings
    commands = [unit.command for unit in army.units if unit.role]
    if len(commands) < 2:
        return []
    detached = replace(army, units=tuple(u for u in army.units if u.command == max(commands)))
    size = float(detached.ap)
    needed = max(
        AMPLE * max(known.danger(goal), known.danger(army.place)),
        BY_LADDER * known.garrison(goal),
        settings.large_army,
    )
    if size < settings.middling_army or stack.strength - size < needed:
        return []
    way, _ = appraisal.best_way(Stack(detached, (), size))
    if way is None or not way.path or way.place == goal:
        return []
    appraisal.commit(way.place, size)
    return [Split(army=army.key, units={u.key: u.count for u in detached.units}, path=way.path)]


def _rank_and_file(army: Army) -> list[Unit]:
    return [unit for unit in liable(army) if not unit.role]


def _cheapest(army: Army, number: int) -> dict[str, int]:
    return take(sorted(_rank_and_file(army), key=lambda unit: (unit.price, unit.key)), number)


def adjust_garrison(known: Intelligence, army: Army) -> list[Detachment]:
    """It leaves men in a fortress that is empty or in danger, and draws on one far from it."""
    view, place = known.view, army.place
    if view.holdings[place].owner != army.side or not view.holdings[place].fortress:
        return []
    if known.needs_guard(place) and army.ap >= view.settings.middling_army:
        return [LeaveGarrison(army=army.key, units=_cheapest(army, elements(army.units) // 4))]
    garrison = garrison_of(view, place)
    kept = STRONG_GARRISON if garrison and known.is_prized(place) else TOKEN_GARRISON
    kept *= 2 if garrison and place == known.side.capital else 1
    token = _cheapest(garrison or army, kept)
    if garrison is None:
        can_spare = army.ap >= view.settings.middling_army
        return [LeaveGarrison(army=army.key, units=token)] if can_spare else []
    spare = {unit.key: unit.count for unit in survivors(_rank_and_file(garrison), token)}
    if not spare or known.danger(place):
        return []
    return [TakeUpGarrison(army=army.key, units=spare)]


def stand_down(known: Intelligence, army: Army) -> list[Detachment]:
    """A handful with nothing to do joins the garrison of the fortress that it has reached."""
    view, holding = known.view, known.view.holdings[army.place]
    if army.ap >= view.settings.small_army or holding.owner != army.side or not holding.fortress:
        return []
    return [LeaveGarrison(army=army.key, units={unit.key: unit.count for unit in army.units})]
