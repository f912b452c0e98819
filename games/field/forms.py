"""Setting up a battle that stands alone."""

from collections.abc import Iterable
from dataclasses import fields, replace
from typing import Any

from django import forms
from django.http import QueryDict

from games.lists.export import as_text
from games.lists.fields import ArmyField, ChosenArmy
from rules.field.forming import form_battle, takes_the_field
from rules.field.settings import (
    DEFAULT_SETTINGS,
    AfterCombatTable,
    FieldSettings,
    Outcome,
    Response,
    Responses,
)
from rules.field.setup import Army, BattleSetup, Wing
from rules.reasons import Refusal
from rules.results import Party
from rules.troops import Unit, elements

MOST_BASES = 400
_SETTINGS = [each for each in fields(FieldSettings) if each.name != "after_combat"]
_COLUMNS = fields(AfterCombatTable)


class BattleForm(forms.Form):
    """A house rule that is left empty keeps its default."""

    title = forms.CharField(label="Name of the battle", required=False, max_length=100)
    ground = forms.ChoiceField(
        label="Advantage of ground",
        required=False,
        choices=[("", "Neither"), (Party.ATTACKER, "First army"), (Party.DEFENDER, "Second army")],
    )
    rough = forms.MultipleChoiceField(
        label="Rough going, as the first army sees it",
        required=False,
        choices=[(wing, wing.capitalize()) for wing in Wing],
        widget=forms.CheckboxSelectMultiple,
        help_text="For the computer, should it play. At the table you say what each unit crosses.",
    )
    turn_limit = forms.IntegerField(
        required=False, min_value=1, max_value=99, help_text="Empty to fight until an army breaks."
    )

    def __init__(self, data: QueryDict | None, user: Any) -> None:
        super().__init__(data)
        self.fields["attacker"] = ArmyField(
            user, key_prefix="a", label="First army", initial="shipped:caesar"
        )
        self.fields["defender"] = ArmyField(
            user, key_prefix="d", label="Second army", initial="shipped:gauls"
        )
        for each in _SETTINGS:
            common: dict[str, Any] = {"label": each.metadata["title"], "initial": each.default}
            if each.type is bool:
                self.fields[each.name] = forms.BooleanField(required=False, **common)
            else:
                self.fields[each.name] = forms.IntegerField(
                    required=False,
                    min_value=each.metadata["ge"],
                    max_value=each.metadata["le"],
                    **common,
                )
        for column in _COLUMNS:
            for outcome in Outcome:
                self.fields[f"{column.name}-{outcome}"] = forms.ChoiceField(
                    label=outcome.label,
                    required=False,
                    choices=[(each, each.capitalize()) for each in Response],
                    initial=getattr(DEFAULT_SETTINGS.after_combat, column.name).to(outcome),
                )

    def clean_attacker(self) -> ChosenArmy:
        return _checked(self.cleaned_data["attacker"])

    def clean_defender(self) -> ChosenArmy:
        return _checked(self.cleaned_data["defender"])

    def house_rules(self) -> list[forms.BoundField]:
        return [self[each.name] for each in _SETTINGS]

    def after_combat(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (column.metadata["title"], [self[f"{column.name}-{each}"] for each in Outcome])
            for column in _COLUMNS
        ]

    def setup(self) -> BattleSetup:
        data = self.cleaned_data
        first, second = (
            data["attacker"].name or "First army",
            data["defender"].name or "Second army",
        )
        if first == second:
            first, second = f"{first} (red)", f"{second} (blue)"
        return form_battle(
            data["attacker"].units,
            data["defender"].units,
            attacker_name=first,
            defender_name=second,
            ground=Party(data["ground"]) if data["ground"] else None,
            rough=map(Wing, data["rough"]),
            turn_limit=data["turn_limit"],
            settings=FieldSettings(
                after_combat=AfterCombatTable(
                    **{column.name: self._responses(column.name) for column in _COLUMNS}
                ),
                **{each.name: self._chosen(each.name) for each in _SETTINGS},
            ),
        )

    def _responses(self, column: str) -> Responses:
        return Responses(**{each: Response(self._chosen(f"{column}-{each}")) for each in Outcome})

    def _chosen(self, name: str) -> Any:
        value = self.cleaned_data[name]
        return self.fields[name].initial if value in (None, "") else value


def check_size(setup: BattleSetup) -> None:
    for party in Party:
        if excess := _excess(_bases(setup.army(party).roster)):
            raise Refusal(excess, field=f"setup.{party}")


def _bases(units: Iterable[Unit]) -> int:
    return elements(filter(takes_the_field, units))


def _excess(bases: int) -> str:
    too_many = bases > MOST_BASES
    return f"An army has {MOST_BASES} bases at most, and this has {bases}." if too_many else ""


def _checked(army: ChosenArmy) -> ChosenArmy:
    bases = _bases(army.units)
    if not bases:
        raise forms.ValidationError("This list has no troops who fight in the field.")
    if excess := _excess(bases):
        raise forms.ValidationError(excess)
    return army


def answers_for(setup: BattleSetup, title: str) -> dict[str, Any]:
    table = setup.settings.after_combat
    return {
        "title": title,
        **{name: getattr(setup, name) for name in ("ground", "rough", "turn_limit")},
        **{each.name: getattr(setup.settings, each.name) for each in _SETTINGS},
        **{f"{c.name}-{o}": getattr(table, c.name).to(o) for c in _COLUMNS for o in Outcome},
    }


def drawn_up_as_before(setup: BattleSetup, earlier: BattleSetup) -> BattleSetup:
    """Keeps the units and the line of battle if neither list has changed."""
    same = all(_listed(setup.army(party)) == _listed(earlier.army(party)) for party in Party)
    return replace(setup, attacker=earlier.attacker, defender=earlier.defender) if same else setup


def _listed(army: Army) -> str:
    return as_text(army.name, army.roster)
