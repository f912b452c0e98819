"""A whole scenario from a few names and lists."""

from typing import Any

from campaign.pages.workshop.parts import name_field, no_general
from campaign.pages.workshop.rule_forms import BattleRulesField
from campaign.pages.workshop.starts import Start
from campaign.scenarios.classic import classic_campaign
from campaign.scenarios.format import Scenario
from games.lists.fields import PASTE, ArmyField
from rules.score.shipped import DBA

_SEATS = range(1, 7)


class ClassicStart(Start):
    notes = ("It is ready to play. You can rename its cities on the map, or draw your own.",)
    lands_on = "overview"

    title = name_field()

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["rules"] = rules = BattleRulesField(DBA)
        self.profile = rules.profiles.get(self.data.get("rules", DBA.key))
        for seat in _SEATS:
            self.fields[f"side{seat}"] = name_field(label=f"Side {seat}", required=seat < 3)
            self.fields[f"army{seat}"] = ArmyField(
                self.user, profile=self.profile, label="Its army", initial=PASTE, required=False
            )

    def clean(self) -> None:
        names = set()
        for seat in _SEATS:
            if not {f"side{seat}", f"army{seat}"} <= self.cleaned_data.keys():
                continue
            name, army = self.cleaned_data[f"side{seat}"], self.cleaned_data[f"army{seat}"]
            if army and (not name or name.casefold() in names):
                self.add_error(f"side{seat}", "Give this side a name of its own.")
            elif name and not army:
                self.add_error(f"army{seat}", "Give this side an army.")
            elif army and not any(unit.role for unit in army.units):
                self.add_error(f"army{seat}", no_general(self.profile))
            names.add(name.casefold())

    def made(self) -> Scenario:
        typed = self.cleaned_data
        armies = {typed[f"side{n}"]: typed[f"army{n}"].units for n in _SEATS if typed[f"side{n}"]}
        return classic_campaign(typed["title"], self.profile, armies)
