"""Forms for a scenario's description, its sides, and what they want and have agreed."""

from collections.abc import Mapping
from itertools import combinations
from typing import Any

from django import forms

from campaign.pages.workshop.parts import PartForm, amount_field, name_field, prose_field
from campaign.pages.workshop.rule_forms import BattleRulesField
from campaign.scenarios import edits
from campaign.scenarios.format import Colour, Emblem, Scenario
from games.lists.fields import ChosenArmy
from rules.campaign.orders import Relation
from rules.words import mid_sentence

_FEWEST_PLACE_FIELDS = 3


class DescriptionForm(PartForm):
    tab = "overview"

    title = name_field()
    summary = forms.CharField(max_length=400, required=False, label="In a sentence")
    introduction = prose_field(help_text="Every player can read this.")
    credits = prose_field(help_text="Where the map and the figures come from, one to a line.")

    def heading(self) -> str:
        return "Title and introduction"

    def prepare(self) -> None:
        self.initial = dict(self.scenario) | {"credits": "\n".join(self.scenario.credits)}

    def saved(self, scenario: Scenario) -> Scenario:
        credits = [line for line in self.cleaned_data["credits"].splitlines() if line.strip()]
        return edits.revised(
            scenario, **self.values("title", "summary", "introduction"), credits=credits
        )


class BattlesForm(PartForm):
    tab = "overview"

    def heading(self) -> str:
        return "The rules for battles"

    def prepare(self) -> None:
        self.shows_stored_values = False
        self.fields["rules"] = BattleRulesField(
            self.settings.profile,
            help_text="For any but Legio VI the site keeps only the score, and lists are written "
            "as that game’s players write them. Choose before you add the armies.",
        )

    def saved(self, scenario: Scenario) -> Scenario:
        return edits.put_profile(scenario, self.cleaned_data["rules"])


class SideForm(PartForm):
    noun, tab = "side", "sides"

    name = name_field()
    colour = forms.ChoiceField(choices=[(each, each.title()) for each in Colour])
    emblem = forms.ChoiceField(choices=[(each, each.title()) for each in Emblem])
    treasury = amount_field("Treasury")
    briefing = prose_field(help_text="Only this side’s players will see it in a campaign.")

    def entries(self) -> Mapping[str, Any]:
        return {side.key: side for side in self.scenario.sides}

    def prepare(self) -> None:
        self.count_in_own_terms("treasury")
        self.fields["capital"] = self.place_field(
            "Choose later", required=False, help_text="The side is given this place."
        )
        if self.entry:
            self.add_troops(
                "recruiting",
                self.entry.recruiting,
                "Recruits",
                required=False,
                label="Troops that it may raise",
                help_text="With no list, it may raise more of whatever its armies start with.",
            )
        else:
            self.initial.update(next(iter(edits.unused_looks(self.scenario.sides))))
            self.add_troops(
                "army", required=False, label="First army", help_text="It starts at the capital."
            )
        self.order_fields(["name", "capital", "army"])

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if any(
            it.name.casefold() == name.casefold() for it in self.scenario.sides if it != self.entry
        ):
            raise forms.ValidationError("Another side has this name.")
        return name

    def clean_capital(self) -> str | None:
        capital: str | None = self.cleaned_data["capital"] or None
        for side in self.scenario.sides:
            if capital and side.capital == capital and side != self.entry:
                raise forms.ValidationError(f"That is the capital of {mid_sentence(side.name)}.")
        return capital

    def clean_army(self) -> ChosenArmy | None:
        if self.cleaned_data["army"] and not self.data.get("capital"):
            raise forms.ValidationError("Choose a capital, for the army to start at.")
        return self.led_army("army")

    def saved(self, scenario: Scenario) -> Scenario:
        side = self.values("name", "capital", "colour", "emblem", "briefing")
        side["treasury"] = self.in_ap("treasury")
        if self.entry:
            side |= {"key": self.entry.key, "recruiting": self.troops("recruiting")}
        else:
            side["key"] = edits.new_key(scenario.sides, side["name"], "side")
        scenario = edits.put_side(scenario, self.entry, side)
        if not (chosen := self.cleaned_data.get("army")):
            return scenario
        name = chosen.name or f"Army of {side['name']}"[:80]
        army = {"name": name, "side": side["key"], "place": side["capital"]}
        return edits.put_army(scenario, None, army | {"units": self.troops("army")})

    def removed(self, scenario: Scenario) -> Scenario:
        return edits.without_side(scenario, self.entry)


class ObjectiveForm(PartForm):
    noun, tab = "objective", "sides"

    text = forms.CharField(max_length=400, label="What the players are told")
    prestige = forms.IntegerField(min_value=1, max_value=1000, initial=5)

    def entries(self) -> Mapping[str, Any]:
        return {
            f"{side.key}.{edits.address(objective)}": objective
            for side in self.scenario.sides
            for objective in side.objectives
        }

    def was_sent_before(self) -> bool:
        """An objective that the side has already is never wanted twice."""
        sides = {side.key: side for side in self.saved(self.scenario).sides}
        *earlier, new = sides[self.cleaned_data["side"]].objectives
        return not self.entry and new in earlier

    def prepare(self) -> None:
        self.fields["side"] = self.side_field(disabled=bool(self.entry))
        if self.address:
            self.initial["side"] = self.address.partition(".")[0]
        places = self.entry.places if self.entry else ()
        self.place_fields = [
            f"place_{n}" for n in range(max(len(places) + 1, _FEWEST_PLACE_FIELDS))
        ]
        first, *others = self.place_fields
        self.fields[first] = self.place_field(label="Place to hold at the end")
        for name in others:
            self.fields[name] = self.place_field("No other", label="And also", required=False)
        self.initial.update(zip(self.place_fields, places, strict=False))
        self.order_fields(["side", "text", *self.place_fields])

    def saved(self, scenario: Scenario) -> Scenario:
        places = dict.fromkeys(filter(None, self.values(*self.place_fields).values()))
        objective = self.values("text", "prestige") | {"places": list(places)}
        return edits.put_objective(scenario, self.cleaned_data["side"], self.entry, objective)

    def removed(self, scenario: Scenario) -> Scenario:
        return edits.put_objective(scenario, self.initial["side"], self.entry, None)


class TreatiesForm(PartForm):
    tab = "sides"

    def heading(self) -> str:
        return "War and peace at the start"

    def prepare(self) -> None:
        agreed = {frozenset(treaty.sides): treaty.relation for treaty in self.scenario.treaties}
        self.pairs = {}
        for one, other in combinations(self.scenario.sides, 2):
            name = f"{one.key}.{other.key}"
            self.pairs[name] = one.key, other.key
            self.fields[name] = forms.ChoiceField(
                label=f"{one.name} and {other.name}",
                choices=[(each, each.title()) for each in Relation],
                initial=agreed.get(frozenset(self.pairs[name]), Relation.WAR),
            )

    def saved(self, scenario: Scenario) -> Scenario:
        relations = {pair: self.cleaned_data[name] for name, pair in self.pairs.items()}
        return edits.put_treaties(scenario, relations)
