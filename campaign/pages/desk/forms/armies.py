"""Correcting, raising and disbanding armies."""

from collections.abc import Iterator
from dataclasses import replace

from django import forms

from campaign.pages.desk.forms.ruling import CorrectionForm
from games.lists.limits import MAX_COUNT
from rules.campaign.conditions import LONGEST_NAME
from rules.campaign.corrections import AddArmy, ChangeArmy, Correction, DisbandArmy
from rules.campaign.position import engaged_armies
from rules.troops import Unit

_ITS_OWN_SIDE = "Only the army’s own side can read it."


class _OneArmyForm(CorrectionForm):
    readers = _ITS_OWN_SIDE

    @property
    def obstacle(self) -> str:
        if self.row.key in engaged_armies(self.roles.view()):
            return "It has a game to play. Settle that, or call it off, under Results."
        return super().obstacle


class ArmyForm(_OneArmyForm):
    advice = "An army that is moved forgets its march. A unit with no elements left is struck off."

    def lay_out(self) -> None:
        army = self.army = self.state.armies[self.row.key]
        self.title = f"{army.name} ({self.row.side or 'neutral'})"
        self.links = [("Take it off the map", self.row_url("disband"))]
        self.fields["name"] = forms.CharField(
            max_length=max(LONGEST_NAME, len(army.name)), initial=army.name
        )
        self.fields["place"] = self.place_field(initial=army.place)
        if not army.garrison:
            self.fields["sheltering"] = forms.BooleanField(
                label="Inside the fortress", required=False, initial=army.sheltering
            )
        for unit in army.units:
            count = self.fields[f"count-{unit.key}"] = forms.IntegerField(
                label=unit.name,
                help_text=unit.dbm_class + (", a general" if unit.role else ""),
                initial=unit.count,
                min_value=0,
                max_value=1 if unit.role else max(MAX_COUNT, unit.count),
            )
            count.template_name = "campaign/pages/play/count.html"  # type: ignore[attr-defined]
        self.fields["troops"] = self.troops_field(label="Add troops", required=False)

    def corrections(self) -> Iterator[Correction]:
        typed, units = self.cleaned_data, self._units()
        changes = {
            name: typed[name] for name in ("name", "place", "sheltering") if self.differs(name)
        }
        if changes or units != self.army.units:
            yield ChangeArmy(army=self.army.key, units=units, **changes)

    def _units(self) -> tuple[Unit, ...]:
        typed = self.cleaned_data
        counted = (replace(unit, count=typed[f"count-{unit.key}"]) for unit in self.army.units)
        added = typed["troops"].units if typed["troops"] else ()
        return (*(unit for unit in counted if unit.count), *added)


class DisbandForm(_OneArmyForm):
    button = "Take it off the map"
    advice = "Nobody gains prestige for it. A siege that it was keeping up alone ends."

    def lay_out(self) -> None:
        self.title = f"Disband {self.row}"

    def corrections(self) -> Iterator[Correction]:
        yield DisbandArmy(army=self.row.key)


class NewArmyForm(CorrectionForm):
    title, button, readers = "Add an army", "Put it on the map", _ITS_OWN_SIDE
    advice = "It appears at once, and costs its side nothing."

    def lay_out(self) -> None:
        self.fields["name"] = forms.CharField(max_length=LONGEST_NAME)
        self.fields["side"] = self.side_field("Neutral")
        self.fields["place"] = self.place_field()
        self.fields["garrison"] = forms.BooleanField(
            label="It is the garrison there", required=False
        )
        self.fields["units"] = self.troops_field(label="Troops")

    def corrections(self) -> Iterator[Correction]:
        typed = {name: self.cleaned_data[name] for name in ("name", "side", "place", "garrison")}
        yield AddArmy(units=self.cleaned_data["units"].units, **typed)
