"""A campaign's settings as its players read them, with the house rules marked."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from campaign.scenarios import house_rules
from campaign.scenarios.house_rules import DEFAULTS, Flat, Rule
from games.files.numbers import plain
from rules.campaign.settings import CampaignSettings


@dataclass(frozen=True)
class Setting:
    title: str
    value: str
    usual: str

    @property
    def differs(self) -> bool:
        return self.value != self.usual


def rulebook(settings: CampaignSettings) -> dict[str, list[Setting]]:
    """By heading. Prices and the table of responses are too many to list unless they differ."""
    values = house_rules.values_of(settings)
    groups = {
        "The campaign": house_rules.CAMPAIGN_RULES,
        "Sieges": house_rules.SIEGE_RULES,
        "Field battles": house_rules.BATTLE_RULES,
        "Prices in AP": house_rules.OTHER_PRICES,
    }
    listed = {rule.path for rules in groups.values() for rule in rules}
    others = [
        Rule(path, _title(path))
        for path in DEFAULTS | values
        if path not in listed and values.get(path) != DEFAULTS.get(path)
    ]
    groups["Other changes"] = tuple(others)
    return {heading: _settings(rules, values) for heading, rules in groups.items() if rules}


def changes(before: CampaignSettings, after: CampaignSettings) -> list[str]:
    """Each setting that differs, in words."""
    was = {it.title: it.value for group in rulebook(before).values() for it in group}
    now = {it.title: it for group in rulebook(after).values() for it in group}
    changed = [
        f"{title}: {each.value}, instead of {was.get(title, each.usual)}"
        for title, each in now.items()
        if each.value != was.get(title, each.usual)
    ]
    return changed + [f"{title}: as usual" for title in was if title not in now]


def _title(path: str) -> str:
    if path.startswith("prices.troops."):
        return f"The price of {path.removeprefix('prices.troops.')}"
    return path.replace("_", " ").replace(".", ": ").capitalize()


def _settings(rules: Iterable[Rule], values: Flat) -> list[Setting]:
    return [
        Setting(rule.title, _shown(values.get(rule.path)), _shown(DEFAULTS.get(rule.path)))
        for rule in rules
    ]


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    if isinstance(value, Decimal):
        return plain(value)
    return "none" if value is None else str(value).replace("-", " ")
