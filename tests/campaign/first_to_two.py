"""A whole kind of game that the product has never heard of: the first to lose two bases loses."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from django.urls import include, path

from games.kinds import GameKind, Reference
from games.kinds.result_form import ResultForm
from rules.campaign.kinds.kind import CampaignKind
from rules.campaign.state import EngagementKind
from rules.campaign.thinning import thinned
from rules.game import RuleSet
from rules.offers import Offer
from rules.results import Ending, Fate, Party, Result
from rules.troops import Unit


@dataclass(frozen=True)
class Armies:
    rosters: dict[Party, tuple[Unit, ...]]

    def roster(self, party):
        return self.rosters[party]

    def scaled(self, percent):
        return Armies({party: tuple(thinned(self.roster(party), percent)) for party in Party})


@dataclass(frozen=True)
class Loss:
    """Both the only action and the only event."""

    party: Party
    unit: str
    kind: Literal["loss"] = "loss"


@dataclass(frozen=True)
class Score:
    setup: Armies
    losses: tuple[Loss, ...] = ()

    def offers(self):
        losses = [Loss(party, unit.key) for party in Party for unit in self.setup.roster(party)]
        return [] if self.result() else [Offer(loss) for loss in losses]

    def result(self):
        for party, lost in Counter(loss.party for loss in self.losses).items():
            if lost == 2:
                units = Counter(loss.unit for loss in self.losses)
                fates = tuple(Fate(unit=unit, destroyed=count) for unit, count in units.items())
                return Result(winner=party.enemy, ending=Ending.BEATEN, fates=fates)
        return None


RULES = RuleSet(
    start=Score,
    decide=lambda score, loss, dice, waiver: [loss],
    apply=lambda score, loss: replace(score, losses=(*score.losses, loss)),
    offers=Score.offers,
    choose=lambda score: Loss(Party.DEFENDER, score.setup.roster(Party.DEFENDER)[-1].key),
    result=Score.result,
    describe=lambda score, loss: f"The {loss.party} lost a base.",
    roster=Armies.roster,
    report=lambda armies, result, dice, logged: result,
)

IN_A_CAMPAIGN = CampaignKind(
    key="two",
    rules=RULES,
    setup=Armies,
    fights=lambda settings, engagement: engagement.kind is EngagementKind.BATTLE,
    house_rules=lambda settings: settings.last_turn,
    set_out=lambda state, fight: Armies({party: fight.force(party).units for party in Party}),
    scale_down=Armies.scaled,
    stakes=lambda position, engagement, armies: [("Two bases decide it.", "T1")],
)


class Report(ResultForm):
    endings = [(party, Ending.BEATEN) for party in Party]
    columns = dict.fromkeys(Party, ("destroyed",))


TEMPLATES = {
    "two/board.jinja": "{{ table.state.losses|length }} lost so far",
    "two/sheet.html": "Bring {{ setup.rosters|length }} armies",
    "two/reference.html": "Two bases, for {{ turns }} turns",
}

AT_THE_TABLE = GameKind(
    key="two",
    name="First to two",
    rules=RULES,
    setup=Armies,
    state=Score,
    action=Loss,
    event=Loss,
    outcome=Result,
    board_template="two/board.jinja",
    board=lambda table: {},
    result_form=Report,
    chapter=lambda score: "The fight",
    pages=path("two/", include([])),
    reference=Reference(
        template="two/reference.html", default_settings=1, context=lambda turns: {"turns": turns}
    ),
    sheet_template="two/sheet.html",
    troop_class=lambda unit: "a chief" if unit.role else "followers",
)
