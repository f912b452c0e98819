"""What is asked of players who report a siege."""

from django import forms
from django.http import QueryDict

from games.kinds.result_form import Played, ResultForm
from rules.results import Ending, Party, Result
from rules.siege.aftermath import WINNERS
from rules.siege.setup import SiegeResult


class SiegeResultForm(ResultForm):
    result_type = SiegeResult
    rules_take_prisoners = True
    endings = [(winner, ending) for ending, winner in WINNERS.items()]
    columns = {
        Party.ATTACKER: ("destroyed",),
        Party.DEFENDER: ("destroyed", "marched_out", "captured"),
    }
    headings = {**ResultForm.headings, "marched_out": "First out", "captured": "Cut off"}
    asked_for = {
        "marched_out": [Ending.SURRENDERED],
        "captured": [Ending.STORMED],
        "gaps": [Ending.STORMED],
        "dice": [Ending.SURRENDERED, Ending.STORMED],
    }
    advice = {
        Ending.SURRENDERED: "Each command throws a die for how many march out (S18). Mark whom "
        "you want out first, or leave it to be generals and then the dearest.",
        Ending.STORMED: "Defenders may flee through gaps (S21), so mark who was cut off. With "
        "nobody marked, each gap lets out a die of elements.",
        Ending.ABANDONED: "Attackers give up once they have lost more than a third, not counting "
        "artillery and war wagons (S20).",
        Ending.UNDECIDED: "In a campaign, the siege goes on next turn.",
    }

    gaps = forms.IntegerField(
        label="Gaps in the siege lines",
        required=False,
        min_value=0,
        help_text="Leave this empty for the lines as they stand on the plan.",
    )

    def __init__(
        self,
        data: QueryDict | None,
        game: Played,
        earlier: Result | None = None,
        logged: Result | None = None,
    ) -> None:
        if not game.setup.settings.flight_through_gaps:
            self._leave_out_flight()
        super().__init__(data, game, earlier, logged)

    def _leave_out_flight(self) -> None:
        self.columns = {**self.columns, Party.DEFENDER: ("destroyed", "marched_out")}
        self.asked_for = {**self.asked_for, "gaps": [], "dice": [Ending.SURRENDERED]}
        all_lost = "Every defender still inside is lost with the city (S21)."
        self.advice = {**self.advice, Ending.STORMED: all_lost}
