"""How a siege plugs into the logger."""

from django import forms
from django.urls import include, path

from games.kinds import GameKind, Reference, register
from games.kinds.result_form import ResultForm
from games.siege import urls
from games.siege.board import board
from games.siege.calculators import CALCULATORS
from games.siege.reference import sheet
from rules.results import Ending, Party
from rules.siege.actions import Action
from rules.siege.aftermath import WINNERS
from rules.siege.events import Event
from rules.siege.game import SIEGE
from rules.siege.settings import PUBLISHED_SETTINGS
from rules.siege.setup import SiegeResult, SiegeSetup
from rules.siege.state import Siege
from rules.siege.story import tell


class SiegeResultForm(ResultForm):
    result_type = SiegeResult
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
        Ending.STORMED: "If defenders may flee through gaps (S21), mark who was cut off. With "
        "nobody marked, each gap lets out a die of elements.",
        Ending.ABANDONED: "Attackers give up once they have lost more than a third, not counting "
        "artillery and war wagons (S20).",
        Ending.UNDECIDED: "In a campaign, the siege goes on next turn.",
    }

    gaps = forms.IntegerField(
        label="Gaps in the siege lines",
        required=False,
        min_value=0,
        help_text="Leave this empty for the lines as they stood when the game began.",
    )


KIND = GameKind(
    key="siege",
    name="Siege",
    rules=SIEGE,
    setup=SiegeSetup,
    state=Siege,
    action=Action,
    event=Event,
    outcome=SiegeResult,
    board_template="games/siege/board.html",
    board=board,
    head_template="games/siege/head.html",
    result_form=SiegeResultForm,
    chapter=lambda state: f"Bound {state.bound}",
    tell=tell,
    pages=path("siege/", include(urls)),
    sheet_template="games/siege/sheet.html",
    start_url="siege:start",
    calculators=CALCULATORS,
    reference=Reference(
        template="games/siege/reference.html", default_settings=PUBLISHED_SETTINGS, context=sheet
    ),
)
register(KIND)
