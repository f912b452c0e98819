"""The siege's half of the reference sheet, from the tables that the rules themselves use."""

from typing import Any

from games.siege import wording
from rules.prices import PUBLISHED_PRICES
from rules.siege import bombardment, factors, fortress
from rules.siege.bombardment import Target, Weapon
from rules.siege.roster import ENGINES, engines
from rules.siege.settings import SiegeSettings

_RULED = (Target.GATEWAY, Target.TOWER)


def sheet(settings: SiegeSettings) -> dict[str, Any]:
    strongest = max(bombardment.full_factor(Target.KEEP, each, settings) for each in Weapon)
    return {
        "settings": settings,
        "checklist": wording.CHECKLIST,
        "warning": wording.artillery_warning(settings),
        "costs": [
            *((kind.capitalize(), cost) for kind, cost in fortress.SECTION_COSTS.items()),
            ("Keep", fortress.KEEP_COST),
            *((ditch.label.capitalize(), cost) for ditch, cost in fortress.DITCH_COSTS.items()),
            ("Temporary wall", fortress.TEMPORARY_WALL_COST),
            ("Section of ramp", fortress.RAMP_SECTION_COST),
            ("Pavise", PUBLISHED_PRICES.pavise),
            *((unit.name, unit.price) for unit in (engines(kind, 1, kind) for kind in ENGINES)),
        ],
        "attack": bombardment.ATTACK_FACTOR,
        "ram": factors.RAM_FACTOR,
        "targets": [
            (
                target.label + "†" * (target in _RULED),
                [bombardment.full_factor(target, each, settings) for each in Weapon],
            )
            for target in Target
        ],
        "hits": {n: bombardment.chances(n, settings.bombardment) for n in range(1, strongest + 1)},
        "modifiers": [
            factors.FORTIFICATION,
            *factors.STRONGHOLDS.values(),
            *factors.APPROACHES.values(),
            factors.NEAR_TOWER,
            factors.TESTUDO,
            factors.UPSLOPE,
            factors.GENERAL,
            factors.OVERLAP,
        ],
        "ruled_modifiers": [factors.RUBBLE, factors.PAVISE],
    }
