"""Taking elements from an army, whether by the sword, hunger or sickness (C8, C11, C13)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules.campaign.draft import Draft
from rules.campaign.effects import Effect, PutArmy, PutSiege, RemoveArmy
from rules.campaign.events import Happening
from rules.campaign.rosters import can_fight, chosen, fresh_key, joined, listed
from rules.campaign.state import Army
from rules.muster import field_grade_of
from rules.siege.abandonment import is_counted
from rules.siege.roster import survivors, take
from rules.troops import Grade, Trait, Unit


def lose(
    draft: Draft, army: Army, losses: Mapping[str, int], cause: Happening = Happening.LOSSES
) -> tuple[Unit, ...]:
    """Returns what was lost. An army with nobody left to fight is gone, baggage and all."""
    lost = chosen(army.units, losses)
    if not lost:
        return ()
    left = survivors(army.units, losses)
    fallen = (*army.fallen, *(unit for unit in lost if unit.role))
    effect: Effect = PutArmy(army=replace(army, units=left, fallen=fallen))
    if not can_fight(left):
        effect, lost = RemoveArmy(army=army.key), army.units
    draft.tell_of(army, cause, effect, detail=listed(lost))
    if army.key not in draft.armies:
        draft.tell_of(army, Happening.DESTROYED)
    return lost


def add_to_tally(draft: Draft, place: str, lost: Sequence[Unit]) -> None:
    """S20: the losses of those who serve in a siege count over the whole of it."""
    siege = draft.sieges.get(place)
    if siege is None or not (served := chosen(lost, siege.counted)):
        return
    counts = {unit.key: unit.count for unit in served}
    living = {
        key: left for key, count in siege.counted.items() if (left := count - counts.get(key, 0))
    }
    tallied = replace(siege, tally=siege.tally.after(served, counts), counted=living)
    draft.note(PutSiege(siege=tallied))


def liable(army: Army) -> list[Unit]:
    """Engines and baggage neither starve nor sicken."""
    return [unit for unit in army.units if is_counted(unit.type)]


def sufferers(armies: Sequence[Army], number: int) -> dict[str, int]:
    """The units that the owner named, then one at a time from the largest, and generals last."""
    units = {unit.key: unit for army in armies for unit in liable(army)}
    named = [units[key] for army in armies for key in army.suffer_first if key in units]
    losses = Counter(take(named, number))
    for _ in range(number - losses.total()):
        if left := survivors(units.values(), losses):
            losses[min(left, key=lambda u: (bool(u.role), -u.count, u.price, u.key)).key] += 1
    return losses


def replace_generals(draft: Draft, army: Army) -> None:
    """C8: a plain general takes each command that has lost its own and still has troops."""
    units = army.units
    for fallen in army.fallen:
        commanded = any(unit.command == fallen.command for unit in units)
        if commanded or not any(unit.role for unit in units):
            units = (*units, _plain_general(draft, fallen))
    relieved = replace(army, units=joined(units), fallen=())
    if len(units) > len(army.units):
        count = len(units) - len(army.units)
        draft.tell_of(army, Happening.GENERAL_REPLACED, PutArmy(army=relieved), count=count)
    else:
        draft.update(relieved)


def _plain_general(draft: Draft, fallen: Unit) -> Unit:
    traits = tuple(trait for trait in fallen.traits if trait is not Trait.EXCEPTIONAL)
    # In another game's terms, the name is all that says what troops he has.
    name = "New general" if fallen.points is None else fallen.name
    key = fresh_key("unit", [fallen.key, draft.turn])
    plain = replace(fallen, key=key, name=name, traits=traits)
    prices = draft.settings.prices
    is_superior = fallen.grade is Grade.SUPERIOR and fallen.points is None
    if not is_superior or f"{plain.drill} {plain.type}(O)" not in prices.troops:
        return plain
    return replace(
        plain,
        grade=Grade.ORDINARY,
        field_grade=field_grade_of(plain.type, Grade.ORDINARY, traits),
        price=prices.price(plain.type, Grade.ORDINARY, plain.drill, plain.role, traits),
    )
