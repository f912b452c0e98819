"""Writing a campaign out. It holds no credential, and no seed that is still secret (C17)."""

import base64
from dataclasses import fields
from typing import Any

from django.db.models import QuerySet
from pydantic_core import to_json

from campaign import store
from campaign.accounts.models import User
from campaign.archive.tables import (
    CAMPAIGN,
    ENGAGEMENTS,
    FORMAT,
    LETTERS,
    OPENING,
    TABLES,
    VERSION,
    Table,
)
from campaign.models import Campaign, Letter, Side
from games import codec
from games import services as games
from games.models import Game
from rules.campaign.state import State

WITHHELD = "withheld"
SIGNED_PARTS = ("entries", "reports", "notes", "credits")
# The map and the settings are in the opening, and any change of rules is in the records.
_ELSEWHERE = "map", "settings", "next_settings"
POSITION = [each.name for each in fields(State) if each.name not in _ELSEWHERE]


def write_campaign(campaign: Campaign, letters: QuerySet[Letter]) -> bytes:
    """The campaign must be locked, or a turn could resolve half way through.

    Only these of its `letters` are written.
    """
    names = _Names()
    rows = {table: table.rows(campaign) for table in TABLES} | {LETTERS: letters.order_by("pk")}
    tables = {table.name: names.write(table, rows[table]) for table in TABLES}
    played = _games(campaign)
    state = codec.dump(State, store.read(campaign))
    signed = (row for game in played for part in SIGNED_PARTS for row in game[part])
    usernames = names.usernames | {row["user"] for row in signed if "user" in row}
    people = User.objects.filter(username__in=usernames).order_by("username")
    document = {
        "format": FORMAT,
        "version": VERSION,
        "campaign": tables.pop(CAMPAIGN.name)[0],
        "seed": campaign.revealed_seed,
        "people": {person.username: str(person) for person in people},
        "opening": tables.pop(OPENING.name)[0],
        "position": {name: state[name] for name in POSITION},
        **tables,
        "games": played,
    }
    return to_json(document, indent=1)


class _Names:
    """What stands in the file for each row that another may point to."""

    def __init__(self) -> None:
        self.numbers: dict[Any, dict[int, int]] = {}
        self.usernames: set[str] = set()

    def write(self, table: Table, rows: QuerySet[Any]) -> list[dict[str, Any]]:
        columns = table.fields
        found = list(rows.values_list("pk", *map(_lookup, columns)))
        self.numbers[table.model] = {row[0]: number for number, row in enumerate(found, 1)}
        return [
            {each.name: self._value(each, value) for each, value in zip(columns, row, strict=True)}
            for _, *row in found
        ]

    def _value(self, column: Any, value: Any) -> Any:
        if isinstance(value, bytes | memoryview):
            return base64.b64encode(value).decode()
        if value is None or column.related_model in (None, Side):
            return value
        if column.related_model is User:
            self.usernames.add(value)
            return value
        return self.numbers[column.related_model][value]


def _lookup(column: Any) -> str:
    return f"{column.name}{ {User: '__username', Side: '__key'}.get(column.related_model, '') }"


def _games(campaign: Campaign) -> list[dict[str, Any]]:
    """One for each engagement, in the same order. Who may open each follows from the members."""
    ids = list(ENGAGEMENTS.rows(campaign).values_list("game", flat=True))
    tables = Game.objects.select_for_update().in_bulk(ids)
    dumps: list[dict[str, Any]] = [games.dump_game(tables[each]) | {"seats": []} for each in ids]
    if not campaign.finished:
        for dump in dumps:
            dump["game"]["seed"] = WITHHELD
    return dumps
