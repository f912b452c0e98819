"""Results and standings as rows for a spreadsheet. All of it is public (C16)."""

from collections.abc import Collection, Iterator, Sequence

from django.db.models import prefetch_related_objects

from campaign import store
from campaign.models import Engagement, Tenure
from campaign.pages.chronicle.chapters import events_by_turn
from campaign.pages.chronicle.viewpoints import PUBLIC
from campaign.roles import Roles
from campaign.services.fixtures import fixtures
from games.files.writing import Cell
from rules.campaign.events import Happening
from rules.campaign.prestige import standings as rank_sides
from rules.results import Party

Rows = Iterator[Sequence[Cell]]


def results(roles: Roles) -> Rows:
    """The games whose results have reached the map, oldest first."""
    campaign, tenures = roles.campaign, _tenures(roles)
    losses = {
        (turn, event.place): (event.count, event.second_count)
        for turn, events in events_by_turn(campaign, PUBLIC).items()
        for event in events
        if event.kind is Happening.CASUALTIES
    }
    yield (
        *("Turn", "Game", "Kind", "Place", "Attacker", "Defender", "Winner", "Ending"),
        *("Attacker lost", "Defender lost", "Attacker's players", "Defender's players", "Settled"),
    )
    places = store.opening(campaign).map
    games = (each.engagement for each in fixtures(roles))
    fought = [row for row in games if row.stage == Engagement.Stage.FOUGHT]
    prefetch_related_objects(fought, "game__credits__user")
    for row in sorted(fought, key=lambda row: (row.fought_on, row.pk)):
        game, result, turn = row.table, row.table.result, row.fought_on or row.turn
        yield (
            turn,
            *(game.title, row.kind, places.name(row.place), *game.names.values()),
            game.names[Party(result.winner)] if result.winner else "",
            result.ending,
            *losses.get((turn, row.place), (0, 0)),
            *(_names(*_players(row, party, tenures)) for party in Party),
            result.get_source_display(),
        )


def standings(roles: Roles) -> Rows:
    view, tenures = PUBLIC.view(store.load(roles.campaign)), _tenures(roles)
    yield (
        *("Rank", "Side", "Players", "Prestige won", "Places", "Prestige to come", "Total"),
        *(f"Won by turn {turn}" for turn in range(1, view.turn + 1)),
    )
    present = [each for each in tenures if each.last_turn is None or roles.campaign.finished]
    for row in rank_sides(view):
        players = _names(*_holders(present, [row.side], view.turn))
        yield (
            *(row.rank, view.sides[row.side].name, players),
            *(row.won, row.places, row.prospect, row.total, *row.by_turn),
        )


def _tenures(roles: Roles) -> list[Tenure]:
    return list(roles.campaign.tenures.select_related("user", "side"))


def _players(row: Engagement, party: Party, tenures: Sequence[Tenure]) -> list[object]:
    """A game from an older export credits nobody, so it goes by who held the side that turn."""
    if credits := row.table.credits.all():
        return [each for each in credits if each.party == party]
    deputies = (each for each in row.deputies.all() if each.party == party)
    return [*_holders(tenures, row.sides_of(party), row.fought_on or row.turn), *deputies]


def _holders(tenures: Sequence[Tenure], sides: Collection[str], turn: int) -> list[object]:
    return [
        each.user
        for each in tenures
        if each.side
        and each.side.key in sides
        and each.first_turn <= turn <= (each.last_turn or turn)
    ]


def _names(*people: object) -> str:
    return ", ".join(dict.fromkeys(map(str, people)))
