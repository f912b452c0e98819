"""The work that a rewind would undo, to be named to the umpire before and to its authors after."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.db.models import Q

from campaign.models import Campaign, Engagement, Member, Record, Submission
from campaign.services.engagements import members_of, players
from campaign.services.notices import Kind, tell
from games.models import Entry, Report
from rules.campaign.state import Phase
from rules.results import Party
from rules.words import mid_sentence

Point = tuple[int, Phase]


@dataclass(frozen=True)
class Work:
    """`follows` is the last phase that closed before it. Opening that or any earlier undoes it."""

    follows: Point
    name: str
    members: Sequence[Member]
    news: str

    def is_undone_by(self, point: Point) -> bool:
        return _order(point) <= _order(self.follows)


def _order(point: Point) -> tuple[int, bool]:
    turn, phase = point
    return turn, phase is not Phase.ORDERS


def work_done(campaign: Campaign) -> list[Work]:
    members = members_of(campaign)
    return [
        *_orders(campaign, members),
        *_games(campaign, members),
        *_corrections(campaign, members),
    ]


def tell_of_undoing(campaign: Campaign, undone: Sequence[Work]) -> None:
    """One notice each, since one side's orders and corrections are no business of another's."""
    news = defaultdict(list)
    for work in undone:
        for member in work.members:
            news[member].append(work.news)
    for member, sentences in news.items():
        tell(campaign, [member], Kind.RULING, " ".join(sentences))


def _orders(campaign: Campaign, members: list[Member]) -> Iterator[Work]:
    standing = Submission.objects.filter(side__campaign=campaign, superseded=False)
    given = standing.exclude(source=Submission.Source.COMPUTER).order_by("turn", "side")
    for turn, side, name in given.values_list("turn", "side", "side__name").distinct():
        yield Work(
            (turn - 1, Phase.ENGAGEMENTS),
            f"The orders of {mid_sentence(name)} for turn {turn}",
            [each for each in members if each.side_id == side],
            f"Your orders for turn {turn} are undone, and will be offered back when it opens.",
        )


def _games(campaign: Campaign, members: list[Member]) -> Iterator[Work]:
    """Only those that people have played or begun. The computer loses nothing by playing again."""
    logged = Entry.objects.filter(kind=Entry.Kind.PLAYED, undone=False).values("game")
    reported = Report.objects.filter(withdrawn=False).values("game")
    played = campaign.engagements.filter(Q(game__in=logged) | Q(game__in=reported))
    standing = played.exclude(stage=Engagement.Stage.VOID).select_related("game")
    for row in standing.defer("game__setup_json", "game__state_json").prefetch_related("deputies"):
        name = f"The {row} of turn {row.turn}"
        yield Work(
            (row.turn, Phase.ORDERS),
            f"{name} ({row.table.get_status_display().lower()})",
            [member for party in Party for member in players(row, party, members)],
            f"{name} is undone. It counts again if the same armies meet there on that turn.",
        )


def _corrections(campaign: Campaign, members: list[Member]) -> Iterator[Work]:
    moved = dict(
        campaign.records.standing().filter(step=Record.Step.ORDERS).values_list("turn", "pk")
    )
    for ruling in campaign.rulings.filter(record__superseded=False):
        after_moving = ruling.turn in moved and moved[ruling.turn] < (ruling.record_id or 0)
        readers = (
            each
            for each in members
            if each.side and (ruling.public or each.side_key in ruling.sides)
        )
        yield Work(
            (ruling.turn, Phase.ORDERS) if after_moving else (ruling.turn - 1, Phase.ENGAGEMENTS),
            f"The ruling “{ruling.text.removesuffix('.')}”",
            [] if ruling.event else list(readers),
            f"This ruling is undone: {ruling.text}",
        )
