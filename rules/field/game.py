"""Legio VI Julia Augusta as a rule set."""

from rules.field import computer, deployment, ending, events, forming, narration
from rules.field.actions import Action
from rules.field.decisions import decide
from rules.field.events import Event
from rules.field.offers import offers
from rules.field.setup import BattleSetup
from rules.field.state import Battle
from rules.game import RuleSet
from rules.results import Result

BATTLE: RuleSet[BattleSetup, Battle, Action, Event, Result] = RuleSet(
    start=deployment.start,
    decide=decide,
    apply=events.apply,
    offers=offers,
    choose=computer.choose,
    result=lambda battle: battle.progress.result,
    describe=narration.describe,
    roster=lambda setup, party: setup.army(party).roster,
    at_risk=forming.on_the_table,
    so_far=ending.so_far,
    report=ending.report,
)
