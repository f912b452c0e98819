"""What more than one of the siege's pages says."""

from collections.abc import Mapping
from fractions import Fraction

from rules.reasons import Modifier
from rules.results import Party
from rules.siege import deployment
from rules.siege.bombardment import Target, Weapon, chances, factor, full_factor
from rules.siege.combat import Outcome
from rules.siege.settings import Reading, SiegeSettings

OddsRow = tuple[str, Fraction | float, Party | None]

CHECKLIST = (
    "Set out the terrain as in DBM.",
    "The defender places the fortifications, anywhere on the table.",
    f"The defender places troops inside them, or within {deployment.DEPLOY_WITHIN_PACES} paces.",
    "The attacker deploys as in DBM.",
    f"After {deployment.OPENING_BOUNDS} combat bounds the defenders go inside, but for any field "
    f"army. That ends within {deployment.FIELD_ARMY_FROM_EDGE_PACES} paces of the edge furthest "
    f"from the attacker, and {deployment.FIELD_ARMY_FROM_WALLS_PACES:,} or more from any "
    "fortification.",
)


def outcome_rows(
    in_36: Mapping[Outcome, int], striker: str, target: str, party: Party = Party.ATTACKER
) -> list[OddsRow]:
    """`party` is the striker's."""
    labels = [f"{target} destroyed", f"{target} recoils", "No result"]
    labels += [f"{striker} recoils", f"{striker} destroyed"]
    favoured = (party, party, None, party.enemy, party.enemy)
    return [
        (label, Fraction(in_36[outcome], 36), side)
        for outcome, label, side in zip(Outcome, labels, favoured, strict=True)
    ]


def defence(
    target: Target, weapon: Weapon, damage: int, settings: SiegeSettings
) -> tuple[Modifier, ...]:
    """A fortification's factor, itemised."""
    full = full_factor(target, weapon, settings)
    against = "rams" if weapon is Weapon.RAM else "artillery"
    items = [Modifier(full, f"{target.label.capitalize()} against {against}", "S9")]
    if damage:
        items.append(Modifier(-damage, "Damage from either weapon", "S11"))
    if held_up := factor(target, weapon, damage, settings) - (full - damage):
        items.append(Modifier(held_up, "Never below 1 while it stands", "S11"))
    return tuple(items)


def futility(subject: str, reading: Reading) -> str:
    """S10: wherever the chance is nil, say so and name the setting."""
    return (
        f"{subject} under the “{reading}” reading of the bombardment setting, where a hit needs "
        f"{reading.meaning} (S10). Under “{Reading.BEATEN}”, any lower score is a hit."
    )


def artillery_warning(settings: SiegeSettings) -> str:
    wall = full_factor(Target.WALL, Weapon.ARTILLERY, settings)
    if chances(wall, settings.bombardment):
        return ""
    return futility("Artillery cannot hurt an undamaged wall or keep", settings.bombardment)
