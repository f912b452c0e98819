"""Forms for a scenario's armies, garrisons and events."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from campaign.maps.entries import Entry
from campaign.pages.workshop.parts import PartForm, amount_field, name_field, prose_field
from campaign.scenarios import edits
from campaign.scenarios.format import Scenario
from games.lists.fields import ChosenArmy
from rules.reasons import Refusal


class ArmyForm(PartForm):
    noun, tab = "army", "armies"

    name = name_field()
    general = name_field(
        required=False,
        label="Its commander plays",
        help_text="If empty, the general in its list. A side’s first army is its leader’s.",
    )
    briefing = prose_field(label="Briefing for its commander")

    def entries(self) -> Mapping[str, Any]:
        return {army.key: army for army in self.scenario.armies}

    def alike(self, scenario: Scenario) -> Sequence[Entry]:
        return scenario.armies

    def prepare(self) -> None:
        self.fields["side"] = self.side_field()
        self.fields["place"] = self.place_field(label="Starts at")
        lines, title = (self.entry.units, self.entry.name) if self.entry else ((), "")
        self.add_troops("units", lines, title, label="Troops")
        self.order_fields(["name", "side", "place", "units"])

    def clean_units(self) -> ChosenArmy | None:
        return self.led_army("units")

    def saved(self, scenario: Scenario) -> Scenario:
        army = self.values("name", "side", "place", "briefing")
        army |= {"general": self.cleaned_data["general"] or None, "units": self.troops("units")}
        return edits.put_army(scenario, self.entry, army)

    def removed(self, scenario: Scenario) -> Scenario:
        return edits.put(scenario, "armies", self.entry, None)


class GarrisonForm(PartForm):
    noun, tab = "garrison", "armies"

    def entries(self) -> Mapping[str, Any]:
        return {key: {"place": key} for key in self.scenario.garrisons}

    def prepare(self) -> None:
        self.fields["place"] = self.place_field(
            disabled=bool(self.entry), help_text="A garrison serves whoever owns its place."
        )
        lines = self.scenario.garrisons[self.address] if self.address else ()
        self.add_troops("units", lines, "Garrison", label="Troops")

    def saved(self, scenario: Scenario) -> Scenario:
        place = self.cleaned_data["place"]
        if not self.entry and place in scenario.garrisons:
            raise Refusal("That place has a garrison already. Change that one.", field="place")
        return edits.put_garrison(scenario, place, self.troops("units"))

    def removed(self, scenario: Scenario) -> Scenario:
        return edits.put_garrison(scenario, self.entry["place"], None)


class EventForm(PartForm):
    noun, tab = "event", "events"

    text = forms.CharField(max_length=400, label="What the players are told")
    public = forms.BooleanField(required=False, label="The other sides hear of it too")
    money = amount_field("Money for its treasury")
    march_points = forms.IntegerField(
        label="Extra march points next turn", min_value=0, max_value=20, initial=0
    )
    elements = forms.IntegerField(
        label="Elements that its army gains",
        help_text="Or loses, with a minus sign.",
        required=False,
        min_value=-20,
        max_value=20,
    )
    army_name = name_field(required=False, label="Name of their army")

    def entries(self) -> Mapping[str, Any]:
        return {edits.address(event): event for event in self.scenario.events}

    def alike(self, scenario: Scenario) -> Sequence[Entry]:
        return scenario.events

    def prepare(self) -> None:
        self.count_in_own_terms("money")
        self.fields["turn"] = forms.IntegerField(
            label="At the end of turn",
            help_text="Give 0 for a line in the table of chances, of which one is diced each turn. "
            "If a chance names no side, the side is diced too.",
            min_value=0,
            max_value=self.settings.last_turn,
        )
        self.fields["side"] = self.side_field("Nobody: it is news for all", label="Side that gains")
        self.fields["place"] = self.place_field(label="Where they arrive", required=False)
        lines = self.entry.units if self.entry else ()
        self.add_troops("units", lines, "Reinforcements", label="Troops", required=False)
        self.order_fields(
            [
                "turn",
                "text",
                "side",
                "public",
                "money",
                "march_points",
                "elements",
                "units",
                "place",
            ]
        )

    def clean_units(self) -> ChosenArmy | None:
        return self.led_army("units")

    def clean(self) -> dict[str, Any]:
        event = super().clean()
        brings = any(map(event.get, ("money", "march_points", "elements", "units")))
        if event.get("turn") == 0 and event.get("units"):
            self.add_error("units", "A chance can bring elements, but not an army.")
        elif event.get("turn") and event.get("side") == "" and brings:
            self.add_error("side", "Choose the side that gains the money, march points or troops.")
        if event.get("units") and event.get("place") == "":
            self.add_error("place", "Choose where the troops arrive.")
        return event

    def saved(self, scenario: Scenario) -> Scenario:
        event = self.values("turn", "text", "public", "march_points")
        event["money"] = self.in_ap("money")
        event["elements"] = self.cleaned_data["elements"] or 0
        event |= {
            name: each or None for name, each in self.values("side", "place", "army_name").items()
        }
        return edits.put(scenario, "events", self.entry, event | {"units": self.troops("units")})

    def removed(self, scenario: Scenario) -> Scenario:
        return edits.put(scenario, "events", self.entry, None)
