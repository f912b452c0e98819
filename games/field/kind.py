from django.urls import include, path

from games.field import board, calculators, reference, urls
from games.field.forms import answers_for, check_size
from games.kinds import GameKind, Reference, register
from games.kinds.result_form import ResultForm
from rules.field.actions import Action
from rules.field.events import Event
from rules.field.game import BATTLE
from rules.field.opponent import OPPONENT
from rules.field.settings import DEFAULT_SETTINGS
from rules.field.setup import BattleSetup
from rules.field.state import Battle
from rules.field.story import recount
from rules.results import Ending, Party, Result
from rules.troops import Unit


class BattleResultForm(ResultForm):
    endings = [
        *((party, Ending.BEATEN) for party in Party),
        (None, Ending.DRAWN),
        *((party, Ending.CONCEDED) for party in Party),
    ]
    columns = dict.fromkeys(Party, ("destroyed", "routed"))
    piece = "base"


def _troop_class(unit: Unit) -> str:
    if unit.role or not unit.field_type:
        return unit.shown_class
    return f"{unit.field_type} {unit.field_grade} · {unit.shown_class}"


KIND = GameKind(
    key="field",
    name="Battle",
    rules=BATTLE,
    setup=BattleSetup,
    state=Battle,
    action=Action,
    event=Event,
    outcome=Result,
    board_template="games/field/board.jinja",
    board=board.draw,
    next_template="games/field/next.jinja",
    moment=board.moment,
    head_template="games/field/head.html",
    result_form=BattleResultForm,
    chapter=lambda battle: f"Turn {battle.progress.turn}",
    recount=recount,
    worded_from_names=True,
    opponent=OPPONENT,
    pages=path("battle/", include(urls)),
    troop_class=_troop_class,
    start_url="field:start",
    answers=answers_for,
    is_setting_out=lambda battle: battle.deploying,
    check_size=check_size,
    calculators=(calculators.COMBAT, calculators.SHOOTING),
    reference=Reference(
        template="games/field/reference.html",
        default_settings=DEFAULT_SETTINGS,
        context=reference.sheet,
    ),
)
register(KIND)
