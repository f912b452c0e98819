"""How a siege plugs into the logger."""

from django.urls import include, path

from games.kinds import GameKind, Reference, register
from games.siege import urls
from games.siege.board import board
from games.siege.calculators import CALCULATORS
from games.siege.forms import answers_for
from games.siege.reference import sheet
from games.siege.result_form import SiegeResultForm
from rules.siege.actions import Action
from rules.siege.events import Event
from rules.siege.game import SIEGE
from rules.siege.opponent import OPPONENT
from rules.siege.settings import PUBLISHED_SETTINGS
from rules.siege.setup import SiegeResult, SiegeSetup
from rules.siege.state import Siege, Step
from rules.siege.story import recount

KIND = GameKind(
    key="siege",
    name="Siege",
    rules=SIEGE,
    setup=SiegeSetup,
    state=Siege,
    action=Action,
    event=Event,
    outcome=SiegeResult,
    board_template="games/siege/board.jinja",
    board=board,
    next_template="games/siege/board/next.jinja",
    head_template="games/siege/head.html",
    result_form=SiegeResultForm,
    chapter=lambda state: f"Bound {state.bound}",
    recount=recount,
    moment=lambda state: state.moment,
    opponent=OPPONENT,
    pages=path("siege/", include(urls)),
    sheet_template="games/siege/sheet.html",
    start_url="siege:start",
    answers=answers_for,
    is_setting_out=lambda state: state.step is Step.DEPLOYMENT,
    calculators=CALCULATORS,
    reference=Reference(
        template="games/siege/reference.html", default_settings=PUBLISHED_SETTINGS, context=sheet
    ),
)
register(KIND)
