"""Starting a score sheet, and reporting its result."""

from typing import Any

from django import forms
from django.http import QueryDict

from games.kinds.result_form import Played, ResultForm
from games.lists.fields import PASTE, ArmyField, ChosenArmy
from games.lists.limits import MAX_NAME
from games.profiles import all_profiles
from rules.reasons import Refusal
from rules.results import Ending, Party, Result
from rules.score.sheet import Army, ScoreResult, ScoreSetup
from rules.score.shipped import DBA
from rules.score.terms import Terms
from rules.troops import elements

MOST_PIECES = 500
_UNNAMED = {Party.ATTACKER: "Red", Party.DEFENDER: "Blue"}


class StartForm(forms.Form):
    rules = forms.ChoiceField(label="The rules that you play by")
    title = forms.CharField(label="Name of the game", max_length=MAX_NAME, required=False)

    def __init__(self, data: QueryDict | None, user: Any, asked_for: str = "") -> None:
        super().__init__(data)
        profiles = all_profiles()
        self.profile = profiles.get(self.data.get("rules", asked_for), DBA)
        self.initial["rules"] = self.profile.key
        self.fields["rules"].choices = [(key, it.name) for key, it in profiles.items()]  # type: ignore[attr-defined]
        for party, name in _UNNAMED.items():
            self.fields[party] = ArmyField(
                user, key_prefix=party[0], profile=self.profile, label=f"{name} army", initial=PASTE
            )

    def setup(self) -> ScoreSetup:
        chosen: dict[Party, ChosenArmy] = {party: self.cleaned_data[party] for party in Party}
        names = {party: army.name or _UNNAMED[party] for party, army in chosen.items()}
        if len(set(names.values())) == 1:
            names = {party: f"{name} ({_UNNAMED[party].lower()})" for party, name in names.items()}
        attacker, defender = (Army(names[party], chosen[party].units) for party in Party)
        setup = ScoreSetup(settings=self.profile, attacker=attacker, defender=defender)
        check_size(setup)
        return setup

    def totals(self) -> list[str]:
        armies = filter(None, (getattr(self, "cleaned_data", {}).get(party) for party in Party))
        return [Terms(self.profile).priced(army.units) for army in armies]


def check_size(setup: ScoreSetup) -> None:
    for party in Party:
        if elements(setup.army(party).roster) > MOST_PIECES:
            most = setup.settings.so_many(MOST_PIECES)
            raise Refusal(f"A score sheet holds {most} a side at most.", field=party)


class ScoreResultForm(ResultForm):
    result_type = ScoreResult
    endings = [
        *((party, Ending.BEATEN) for party in Party),
        (None, Ending.DRAWN),
        *((party, Ending.CONCEDED) for party in Party),
    ]
    columns = dict.fromkeys(Party, ("destroyed", "routed"))
    asked_for = {"dice": ()}

    camps_lost = forms.MultipleChoiceField(
        label="Whose camp was taken?", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(
        self,
        data: QueryDict | None,
        game: Played,
        earlier: Result | None = None,
        logged: Result | None = None,
    ) -> None:
        profile = game.setup.settings
        self.piece = profile.unit_word
        told = [fate for each in (earlier, logged) if each for fate in each.fates]
        if not (profile.has_routs or any(fate.routed for fate in told)):
            self.columns = dict.fromkeys(Party, ("destroyed",))
        if not profile.camp_worth:
            self.asked_for = {**self.asked_for, "camps_lost": ()}
        super().__init__(data, game, earlier, logged)
        self.fields["camps_lost"].choices = list(game.names.items())  # type: ignore[attr-defined]

    @staticmethod
    def has_generals_apart(setup: ScoreSetup) -> bool:
        return setup.settings.generals_apart
