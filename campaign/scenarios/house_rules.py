"""A campaign's settings, written as their differences from the defaults."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from campaign.maps.entries import json_number
from games import codec
from games.faults import first_fault
from games.files.text import quoted
from rules.campaign.settings import CampaignSettings
from rules.field.settings import FieldSettings
from rules.reasons import Refusal
from rules.siege.settings import HIGHEST_FACTOR, check_settings
from rules.troops import Drill, Grade, TroopType

Flat = dict[str, Any]
"""Settings by dotted path, such as "siege.bombardment"."""

_TROOP_PRICE = "prices.troops."
_ADAPTER = codec.adapter(CampaignSettings)


@dataclass(frozen=True)
class Rule:
    """A setting as an organiser meets it. The limits apply to numbers."""

    path: str
    title: str
    least: int = 0
    most: int = 1000


def _titled(settings: type[CampaignSettings | FieldSettings], prefix: str) -> tuple[Rule, ...]:
    return tuple(
        Rule(
            prefix + it.name,
            it.metadata["title"],
            it.metadata.get("ge", 0),
            it.metadata.get("le", 1),
        )
        for it in fields(settings)
        if isinstance(it.default, int)
    )


CAMPAIGN_RULES = _titled(CampaignSettings, "")
BATTLE_RULES = _titled(FieldSettings, "battle.")
SIEGE_RULES = (
    Rule("sieges", "Sieges are settled by (C22)"),
    Rule("siege.bombardment", "Reading of the bombardment rule (S10)"),
    Rule("siege.flight_through_gaps", "Defenders may flee through gaps (S21)"),
    Rule("siege.lines_cost_points", "Siege lines cost AP (S5)"),
    Rule("siege.grading", "Grades count in a fight (S14)"),
    Rule("siege.keep_against_rams", "A keep’s factor against rams (S9)", 1, HIGHEST_FACTOR),
    Rule("siege.army_points", "Most AP that a side puts on the table (S1)", 50, 5000),
)
OTHER_PRICES = (
    Rule("prices.regular_general", "A regular general adds"),
    Rule("prices.irregular_general", "An irregular general adds"),
    Rule("prices.regular_ally_general", "A regular ally general adds"),
    Rule("prices.irregular_ally_general", "An irregular ally general adds"),
    Rule("prices.chariot_discount", "Chariots cost less by"),
    Rule("prices.ram", "A ram"),
    Rule("prices.pavise", "A pavise"),
    Rule("prices.temporary_fortification", "A temporary wall bought with an army"),
)


def price_rule(drill: Drill, troop_type: TroopType, grade: Grade) -> Rule:
    dbm_class = f"{drill} {troop_type}({grade})"
    return Rule(f"prices.troops.{dbm_class}", dbm_class)


_TROOP_PRICES = [
    price_rule(drill, troop_type, grade)
    for troop_type in TroopType
    for drill in Drill
    for grade in Grade
    if troop_type.fights
]
_RULES = {
    rule.path: rule
    for rule in (*CAMPAIGN_RULES, *BATTLE_RULES, *SIEGE_RULES, *OTHER_PRICES, *_TROOP_PRICES)
}


def _leaves(tree: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in tree.items():
        if isinstance(value, Mapping):
            yield from _leaves(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _nested(flat: Flat) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for path, value in flat.items():
        *branches, leaf = path.split(".")
        node = tree
        for branch in branches:
            node = node.setdefault(branch, {})
        node[leaf] = value
    return tree


def values_of(settings: CampaignSettings) -> Flat:
    return dict(_leaves(_ADAPTER.dump_python(settings, exclude={"profile"})))


DEFAULTS = values_of(CampaignSettings())


def _is_ban(path: str, value: Any) -> bool:
    """A class with no price cannot be bought."""
    return value is None and path.startswith(_TROOP_PRICE)


def settings_from(differences: Mapping[str, Any]) -> CampaignSettings:
    changed = dict(_leaves(differences))
    for path in changed:
        if path not in DEFAULTS and path not in _RULES:
            raise Refusal(f"There is no setting called {quoted(path)}.")
    values = {path: it for path, it in (DEFAULTS | changed).items() if not _is_ban(path, it)}
    try:
        settings: CampaignSettings = _ADAPTER.validate_python(_nested(values))
    except ValidationError as error:
        fault = first_fault(error)
        path = ".".join(map(str, fault.location))
        raise Refusal(f"The setting {quoted(path)}: {fault.cause}.", field=path) from error
    _check_limits(settings)
    return settings


def _check_limits(settings: CampaignSettings) -> None:
    values = values_of(settings)
    for path, rule in _RULES.items():
        value = values.get(path)
        if isinstance(value, int | Decimal) and not rule.least <= value <= rule.most:
            limits = f"from {rule.least} to {rule.most}"
            raise Refusal(f"The setting {quoted(path)} must be {limits}.", field=path)
        if isinstance(value, Decimal) and value != round(value, 2):
            raise Refusal(f"The setting {quoted(path)} has over two decimals.", field=path)
    if not settings.small_army < settings.middling_army < settings.large_army < settings.huge_army:
        raise Refusal("Small, middling, large and huge armies must rise in that order.", "C16")
    check_settings(settings.siege)


def differences_in(values: Flat) -> dict[str, Any]:
    """What a file says for these settings. None leaves the default, or bans a class."""
    return _nested(
        {
            path: json_number(value) if isinstance(value, Decimal) else value
            for path, value in values.items()
            if value != DEFAULTS.get(path) and (value is not None or _is_ban(path, value))
        }
    )
