"""How the score sheet plugs into the logger."""

from django.urls import include, path

from games.kinds import GameKind, Reference, register
from games.score import board, urls
from games.score.calculator import CALCULATOR
from games.score.forms import ScoreResultForm, check_size
from rules.score.explaining import in_sentences
from rules.score.game import SCORE
from rules.score.sheet import Action, Event, ScoreResult, ScoreSetup, Sheet
from rules.score.story import recount

KIND = GameKind(
    key="score",
    name="Score sheet",
    rules=SCORE,
    setup=ScoreSetup,
    state=Sheet,
    action=Action,
    event=Event,
    outcome=ScoreResult,
    board_template="games/score/board.jinja",
    board=board.draw,
    next_template="games/score/next.jinja",
    head_template="games/score/head.html",
    result_form=ScoreResultForm,
    chapter=lambda sheet: "The battle",
    taps_merge=True,
    throws_dice=False,
    recount=recount,
    pages=path("score/", include(urls)),
    start_url="score:start",
    answers=lambda setup, title: {"title": title, "rules": setup.settings.key},
    is_setting_out=lambda sheet: not sheet.marks,
    check_size=check_size,
    calculators=(CALCULATOR,),
    reference=Reference(
        template="games/score/reference.html",
        default_settings=None,
        context=lambda profile: {"profile": profile, "sentences": list(in_sentences(profile))},
    ),
)
register(KIND)
