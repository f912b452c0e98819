"""Forms for the settings and tables, which mark whatever differs from the published rules."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from decimal import Decimal
from enum import StrEnum
from typing import Any

from django import forms

from campaign.pages.workshop.drawn import DrawnForm
from campaign.scenarios import house_rules
from campaign.scenarios.format import Scenario
from campaign.scenarios.house_rules import DEFAULTS, Flat, Rule, price_rule, values_of
from games.files.numbers import plain
from games.profiles import all_profiles
from rules.campaign.settings import CampaignSettings
from rules.field.settings import AfterCombatTable, Outcome
from rules.score.profile import Profile
from rules.siege.settings import HIGHEST_FACTOR
from rules.troops import Drill, Grade, TroopType

LEGIO = "Legio VI Julia Augusta"

Groups = Mapping[str, Sequence[Rule]]


@dataclass(frozen=True)
class Chapter:
    """In a `table`, a cell's title makes sense only beside that of its group."""

    title: str
    advice: str
    groups: Groups
    table: bool = False


def _campaign_groups() -> Groups:
    subjects = {
        "The map and marching": (1, 5),
        "Battles": (7, 8, 20),
        "Sieges": (9, 10, 11, 19),
        "The year": (13, 14),
        "Victory": (15,),
        "Knowledge, absence and commanders": (16, 18, 21),
        "The classic campaign": (23,),
    }
    subject = {f"(C{n})": name for name, clauses in subjects.items() for n in clauses}
    groups: dict[str, list[Rule]] = {}
    for rule in house_rules.CAMPAIGN_RULES:
        groups.setdefault(subject.get(rule.title.split()[-1], "Other rules"), []).append(rule)
    return groups


def _factor_cells(path: str) -> list[Rule]:
    return [Rule(f"{path}.{it}", f"v {it}", 0, HIGHEST_FACTOR) for it in ("foot", "mounted")]


_FIGHTERS = {f"{it.label.capitalize()} ({it})": it for it in TroopType if it.fights}
CHAPTERS = {
    "campaign": Chapter("Campaign", "Every number in the campaign rules.", _campaign_groups()),
    "games": Chapter(
        "Sieges and battles",
        "As printed, artillery can never mark a permanent wall (S10), which is why the shipped "
        "scenarios read the rule as “beaten”.",
        {"Sieges": house_rules.SIEGE_RULES, "Field battles": house_rules.BATTLE_RULES},
    ),
    "prices": Chapter(
        "Prices",
        "AP an element. The scenario’s troops are bought at these prices when a campaign starts, "
        "unless their list gave another. An empty cell is a class that cannot be bought.",
        {
            **{
                name: [
                    replace(price_rule(drill, kind, grade), title=f"{drill} ({grade})")
                    for drill in Drill
                    for grade in Grade
                ]
                for name, kind in _FIGHTERS.items()
            },
            "Generals and extras": house_rules.OTHER_PRICES,
        },
        table=True,
    ),
    "factors": Chapter(
        "Factors",
        "What each type adds to its die in a siege fight (S14).",
        {
            **{name: _factor_cells(f"siege.factors.{kind}") for name, kind in _FIGHTERS.items()},
            "Artillery shooting": _factor_cells("siege.artillery_shooting"),
        },
        table=True,
    ),
    "after-combat": Chapter(
        "After combat",
        "What a unit does after each outcome (F22). Much of this table is a ruling, so if you own "
        "the printed rules, put their table here.",
        {
            column.metadata["title"]: [
                Rule(f"battle.after_combat.{column.name}.{it}", it.label) for it in Outcome
            ]
            for column in fields(AfterCombatTable)
        },
        table=True,
    ),
}


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else plain(value) if isinstance(value, Decimal) else str(value)


def house_rules_of(scenario: Scenario) -> Iterator[tuple[str, str, str]]:
    """Each setting that differs: its title, its value and the published one."""
    values = values_of(scenario.rules())
    if profile := scenario.rules().profile:
        yield "Battles are fought by (C22)", profile.name, LEGIO
    for chapter in CHAPTERS.values():
        for group, rules in chapter.groups.items():
            for rule in rules:
                value, published = values.get(rule.path), DEFAULTS.get(rule.path)
                if value != published:
                    title = (
                        f"{chapter.title}: {group}, {rule.title}" if chapter.table else rule.title
                    )
                    yield title, in_words(value), in_words(published)


def _field(rule: Rule) -> forms.Field:
    published = DEFAULTS.get(rule.path)
    limits: dict[str, Any] = {"min_value": rule.least, "max_value": rule.most}
    field: forms.Field
    if isinstance(published, bool):
        field = forms.BooleanField(required=False)
    elif isinstance(published, StrEnum):
        field = forms.ChoiceField(choices=[(each, each.value) for each in type(published)])
    elif isinstance(published, int):
        field = forms.IntegerField(**limits)
    else:
        required = not rule.path.startswith("prices.troops.")
        field = forms.DecimalField(decimal_places=2, required=required, **limits)
    field.label = rule.title
    field.widget.attrs["data-published"] = in_words(published)
    return field


class RulesForm(DrawnForm):
    def __init__(
        self, chapter: Chapter, settings: CampaignSettings, data: Any, fixed: Container[str] = ()
    ) -> None:
        super().__init__(data, initial=values_of(settings))
        self.chapter = chapter
        for rules in chapter.groups.values():
            self.fields.update({it.path: _field(it) for it in rules if it.path not in fixed})

    def groups(self) -> Iterator[tuple[str, list[tuple[forms.BoundField, str, bool]]]]:
        """Each field, with its published value and whether the scenario departs from it."""
        for name, rules in self.chapter.groups.items():
            published = {
                rule.path: DEFAULTS.get(rule.path) for rule in rules if rule.path in self.fields
            }
            yield (
                name,
                [
                    (self[path], in_words(value), self.initial.get(path) != value)
                    for path, value in published.items()
                ],
            )

    def published(self) -> Flat:
        return {path: DEFAULTS.get(path) for path in self.fields}


class BattleRulesField(forms.ChoiceField):
    """Cleans to a profile, or to None for Legio VI. `kept` may since have changed or gone."""

    def __init__(self, kept: Profile | None = None, **options: Any) -> None:
        self.profiles, initial = all_profiles(), kept.key if kept else ""
        names = {key: profile.name for key, profile in self.profiles.items()}
        if kept and self.profiles.get(kept.key) != kept:
            initial = "~kept"
            self.profiles[initial], names[initial] = kept, f"{kept.name}, as this has it"
        options = {"label": "Battles are fought by", "initial": initial} | options
        super().__init__(choices={"": LEGIO} | names, required=False, **options)

    def clean(self, value: Any) -> Profile | None:
        return self.profiles.get(super().clean(value))
