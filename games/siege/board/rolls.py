"""One roll in full: who else could make it, and how."""

from collections.abc import Sequence
from dataclasses import replace

from games.siege import wording
from games.siege.board.buttons import button
from games.siege.board.controls import Choice, Picked, choose, troops
from games.siege.board.odds import Roll, Side, opposed
from rules.reasons import Modifier
from rules.results import Party
from rules.siege import bombardment, likely, melee
from rules.siege.actions import Assault, Bombard, Fight, Shoot
from rules.siege.factors import Approach
from rules.siege.fortress import KEEP
from rules.siege.offers import could_defend, groups_of
from rules.siege.options import Matchup, Option
from rules.siege.state import Siege
from rules.siege.volunteers import by_unit

# The fields of each action that can be chosen, in order. Each choice narrows the next.
_FIELDS = {
    "assault": {"attacker": "Attacker", "approach": "By"},
    "bombard": {"engine": "Engine"},
    "shoot": {"target": "Target", "shooter": "Shooter"},
    "fight": {"target": "Against", "striker": "Troops"},
}


def roll(state: Siege, picked: Picked, site: int | None, kind: str) -> Roll | None:
    if not (options := likely.ranked(state, site, kind)):
        return None
    choices, option = _narrowed(state, picked, options)
    action = option.action
    if isinstance(action, Bombard):
        return _bombardment(state, choices, option, action)
    if isinstance(action, Assault):
        choices.append(against := _defenders(state, picked, action.site))
        action = replace(action, defender=against.value or None)
    assert isinstance(action, Assault | Shoot | Fight)
    drawn = opposed(state, picked, choices, action)
    if drawn and option.matchup:
        return replace(drawn, stakes=_stakes(state, action, option.matchup))
    return drawn


def _narrowed(
    state: Siege, picked: Picked, options: Sequence[Option]
) -> tuple[list[Choice], Option]:
    """A value begins with the choices before it, so a way in for one attacker binds no other."""
    labels = {first.key: troops(state, keys) for first, keys in groups_of(state)}
    labels |= {each: each.replace("-", " ").capitalize() for each in Approach}
    choices, before = [], ""
    for name, label in _FIELDS[options[0].action.kind].items():
        values = {before + (it := getattr(each.action, name)): labels[it] for each in options}
        choices.append(choice := choose(picked, name, label, list(values.items())))
        options = [each for each in options if before + getattr(each.action, name) == choice.value]
        before = f"{choice.value} "
    return choices, options[0]


def _defenders(state: Siege, picked: Picked, site: int) -> Choice:
    """Left empty, it is whoever holds the section when the roll is made."""
    holder = state.holder(site)
    able = [
        ("" if e is holder else e.key, troops(state, [e.key])) for e in could_defend(state, site)
    ]
    return choose(picked, "defender", "Defender", able if holder else [("", "Nobody"), *able])


def _bombardment(state: Siege, choices: list[Choice], option: Option, action: Bombard) -> Roll:
    party, settings = state.active, state.setup.settings
    unit = state.unit(state.elements[action.engine])
    weapon, standing = bombardment.weapon_of(unit), bombardment.target_at(state, action.site, party)
    assert weapon
    assert standing
    target, damage = standing
    chance, falls = 1 - option.odds["no-damage"], "collapse" in option.odds
    holder = state.holder(action.site) if falls and party is Party.ATTACKER else None
    wall = target.label.capitalize() if party is Party.ATTACKER else "Siege line"
    return Roll(
        choices=choices,
        button=button(state, [replace(option, action=by_unit(state, action))], "Roll"),
        sides=[
            Side(unit.name, party, [Modifier(bombardment.ATTACK_FACTOR, weapon.title(), "S9")]),
            Side(wall, party.enemy, wording.defence(target, weapon, damage, settings)),
        ],
        odds=[
            ("It collapses" if falls else "A hit", chance, party),
            ("No damage", 1 - chance, None),
        ],
        warning="" if chance else wording.futility("This cannot be hurt", settings.bombardment),
        stakes=f"A collapse destroys {state.unit(holder).name} (S11)." if holder else "",
    )


def _stakes(state: Siege, action: Assault | Shoot | Fight, sides: Matchup) -> str:
    one, other = sides.striker, sides.target
    if isinstance(action, Assault):
        flees = action.approach is Approach.LADDER or bool(one.recoils)
        stakes = ["If the attacker recoils, it flees to the lines (S15)."] * flees
        stakes += ["If the defender recoils or dies, the city falls (S19)."] * (action.site == KEEP)
        return " ".join(stakes)
    at_risk = melee.would_burn(state, one, other) or melee.would_burn(state, other, one)
    return "If the engine recoils, it is burnt (S16)." * (at_risk and isinstance(action, Fight))
