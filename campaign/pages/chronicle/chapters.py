"""The chronicle's chapters, one a turn: its story, its battle reports and the members' accounts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from campaign import store
from campaign.models import Campaign, Commentary, Engagement
from campaign.pages.chronicle import telling
from campaign.pages.chronicle.viewpoints import Viewpoint, offered
from campaign.pages.engagements import game_sheet
from campaign.roles import Roles
from campaign.services.commentaries import readable
from campaign.services.fixtures import Fixture, fixtures_since
from games.history.positions import standing_entries
from games.history.story import story_of
from games.models import Game, Note
from rules.campaign.events import Event
from rules.campaign.prestige import standings
from rules.campaign.reports import Line
from rules.campaign.state import Banner, Phase
from rules.story.writing import Story


@dataclass(frozen=True)
class BattleReport:
    """What only those who may open the game can know of it."""

    tolls: Sequence[game_sheet.Toll]
    ended_in: str
    """The last turn or bound in its log, if it has one."""
    story: Story
    notes: Sequence[Note]


@dataclass(frozen=True)
class Passage:
    lines: Sequence[Line]
    heading: str = ""
    fixture: Fixture | None = None
    report: BattleReport | None = None


@dataclass(frozen=True)
class Chapter:
    turn: int
    is_winter: bool
    title: str
    passages: Sequence[Passage]
    accounts: Sequence[Commentary]
    prestige: Sequence[tuple[Banner, int]]
    """Each side's, once the turn is over."""


def events_by_turn(
    campaign: Campaign, viewpoint: Viewpoint, since: int = 1
) -> dict[int, list[Event]]:
    turns: dict[int, list[Event]] = defaultdict(list)
    for record in campaign.records.standing().filter(turn__gte=since):
        turns[record.turn] += viewpoint.known(record.events)
    return turns


def chapters(roles: Roles, viewpoint: Viewpoint, since: int = 1) -> list[Chapter]:
    state = store.load(roles.campaign)
    view, events = viewpoint.view(state), events_by_turn(roles.campaign, viewpoint, since)
    table, games = standings(view), _games_by_scene(roles, since)
    accounts = defaultdict(list)
    for account in readable(roles):
        if (
            not account.sealed
            or viewpoint.everything
            or (account.side and account.side.key == viewpoint.side)
        ):
            # After a rewind, an account can be of a turn that has not happened yet.
            accounts[min(account.turn, view.turn)].append(account)
    own_eyes = viewpoint == offered(roles)[0]

    def passage(turn: int, paragraph: telling.Paragraph) -> Passage:
        if paragraph.place is None:
            return Passage(paragraph.lines)
        fixture = games.get((turn, paragraph.place))
        if fixture is None:
            return Passage(paragraph.lines, view.map.name(paragraph.place))
        public = fixture.game.audience == Game.Audience.EVERYONE
        fought_in = fixture.engagement.party_of(viewpoint.side) is not None
        known = fixture.may_open and (own_eyes or fought_in or public)
        return Passage(
            paragraph.lines, str(fixture.game), fixture, _report(fixture) if known else None
        )

    written = []
    for turn in range(since, view.turn + 1):
        over = turn < view.turn or view.phase is Phase.FINISHED
        passages = [passage(turn, each) for each in telling.paragraphs(state, events[turn])]
        prestige = [(view.sides[row.side], row.by_turn[turn - 1]) for row in table if over]
        if over or passages or accounts[turn]:
            begun = over or view.phase is Phase.ENGAGEMENTS
            written.append(
                Chapter(
                    turn,
                    view.settings.is_winter(turn),
                    telling.title(state, events[turn]) if begun else "Still to be decided",
                    passages,
                    accounts[turn],
                    sorted(prestige, key=lambda each: -each[1]),
                )
            )
    return written


def _games_by_scene(roles: Roles, since: int) -> dict[tuple[int, str], Fixture]:
    """A game that was held over belongs to the turn in which it was fought."""
    return {
        (each.engagement.fought_on or roles.campaign.turn, each.engagement.place): each
        for each in fixtures_since(roles, since)
    }


def _report(fixture: Fixture) -> BattleReport | None:
    if fixture.engagement.stage != Engagement.Stage.FOUGHT:
        return None
    game = fixture.game
    return BattleReport(
        game_sheet.tolls(fixture.engagement, game.result.outcome),
        standing_entries(game).values_list("chapter", flat=True).last() or "",
        story_of(game),
        list(game.notes.select_related("user")),
    )
