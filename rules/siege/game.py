"""The siege as a rule set, for the logger, the forecasts and the campaign."""

from rules.game import RuleSet
from rules.siege.actions import Action
from rules.siege.computer import choose
from rules.siege.deployment import start
from rules.siege.effects import apply
from rules.siege.events import Event
from rules.siege.narration import describe
from rules.siege.offers import offers
from rules.siege.play import decide
from rules.siege.report import report, so_far
from rules.siege.roster import survivors
from rules.siege.setup import SiegeResult, SiegeSetup
from rules.siege.state import Siege

SIEGE: RuleSet[SiegeSetup, Siege, Action, Event, SiegeResult] = RuleSet(
    start=start,
    decide=decide,
    apply=apply,
    offers=offers,
    choose=choose,
    result=lambda state: state.result,
    describe=describe,
    roster=SiegeSetup.roster,
    at_risk=lambda setup, party: survivors(setup.roster(party), setup.left_off),
    so_far=so_far,
    report=report,
)
