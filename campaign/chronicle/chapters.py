"""The chronicle's chapters, one a turn: its story, its battle reports and the members' accounts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from campaign import store
from campaign.chronicle import telling
from campaign.chronicle.eyes import Eyes, offered
from campaign.club_night import particulars
from campaign.club_night.fixtures import Fixture, fixtures
from campaign.models import Campaign, Commentary, Engagement
from campaign.roles import Roles
from campaign.services.commentaries import readable
from games.history import standing_entries
from games.models import Game, Note
from rules.campaign.events import Event
from rules.campaign.prestige import standings
from rules.campaign.reports import Line
from rules.campaign.state import Banner, Phase


@dataclass(frozen=True)
class BattleReport:
    """What only those who may open the game can know of it."""

    tolls: Sequence[particulars.Toll]
    ended_in: str
    """The last turn or bound in its log, if it has one."""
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


def events_by_turn(campaign: Campaign, eyes: Eyes) -> dict[int, list[Event]]:
    turns: dict[int, list[Event]] = defaultdict(list)
    for record in campaign.records.standing():
        turns[record.turn] += eyes.known(record.events)
    return turns


def chapters(roles: Roles, eyes: Eyes) -> list[Chapter]:
    state = store.load(roles.campaign)
    view, events = eyes.view(state), events_by_turn(roles.campaign, eyes)
    table, games = standings(view), _games_by_scene(roles)
    accounts = defaultdict(list)
    for account in readable(roles):
        if (
            not account.sealed
            or eyes.everything
            or (account.side and account.side.key == eyes.side)
        ):
            # After a rewind, an account can be of a turn that has not happened yet.
            accounts[min(account.turn, view.turn)].append(account)
    own_eyes = eyes == offered(roles)[0]

    def passage(turn: int, paragraph: telling.Paragraph) -> Passage:
        if paragraph.place is None:
            return Passage(paragraph.lines)
        fixture = games.get((turn, paragraph.place))
        if fixture is None:
            return Passage(paragraph.lines, view.map.name(paragraph.place))
        public = fixture.game.audience == Game.Audience.EVERYONE
        fought_in = fixture.engagement.party_of(eyes.side) is not None
        known = fixture.may_open and (own_eyes or fought_in or public)
        return Passage(
            paragraph.lines, str(fixture.game), fixture, _report(fixture) if known else None
        )

    written = []
    for turn in range(1, view.turn + 1):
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


def _games_by_scene(roles: Roles) -> dict[tuple[int, str], Fixture]:
    """A game that was held over belongs to the turn in which it was fought."""
    return {
        (each.engagement.fought_on or roles.campaign.turn, each.engagement.place): each
        for each in fixtures(roles)
    }


def _report(fixture: Fixture) -> BattleReport | None:
    if fixture.engagement.stage != Engagement.Stage.FOUGHT:
        return None
    game = fixture.game
    return BattleReport(
        particulars.tolls(fixture.engagement, game.result.outcome),
        standing_entries(game).values_list("chapter", flat=True).last() or "",
        list(game.notes.select_related("user")),
    )
