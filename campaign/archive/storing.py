"""Storing a checked export as a new campaign, inside the caller's transaction."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

from django.db.models.functions import Lower

from campaign import store
from campaign.accounts.models import User
from campaign.archive.reading import Archive
from campaign.archive.rows import Damaged, place_of, reading
from campaign.archive.tables import ENGAGEMENTS, HISTORY, SIDES, Table
from campaign.archive.writing import SIGNED_PARTS
from campaign.models import Campaign, Engagement, Notice, Recipient, Side
from games import services as games
from games.models import Game
from rules.dice import derive_seed

_LONGEST_NAME = 60


def store_campaign(archive: Archive, slug: str) -> dict[str, User]:
    """All but the games, whose seeds come from the campaign's. Gives the file's people, by name."""
    campaign = archive.campaign
    campaign.slug = slug
    campaign.save()
    with reading("“position”"):
        store.create(campaign, archive.start, archive.opening.scenario_json)
        store.save(campaign, archive.start, replace(archive.position, engagements={}))
    _store_attendance(campaign, archive.rows[SIDES.name])
    people = _people(archive.document["people"])
    saved: dict[Any, Mapping[Any, Any]] = {
        User: people,
        Side: {side.key: side for side in campaign.sides.all()},
    }
    for table in HISTORY:
        rows = archive.rows[table.name]
        with reading(f"“{table.name}”"):
            table.model.objects.bulk_create(_linked(archive, table, saved), batch_size=500)
        saved[table.model] = dict(enumerate(rows, 1))
    return people


def store_games(archive: Archive, people: Mapping[str, User], on_failure: ExitStack) -> None:
    """Photographs are files, which no rollback removes, so `on_failure` is told of each."""
    engagements = zip(archive.rows[ENGAGEMENTS.name], archive.document["games"], strict=True)
    for number, (engagement, data) in enumerate(engagements, 1):
        with reading(f"“games”, number {number}"):
            _store_game(engagement, data, people, on_failure)
    with reading("“engagements”"):
        if store.read(archive.campaign) != archive.position:
            raise Damaged("“engagements”", "those still open are not the ones in the position.")


def _store_attendance(campaign: Campaign, sides: list[Side]) -> None:
    if sorted(side.key for side in sides) != sorted(side.key for side in campaign.sides.all()):
        raise Damaged("“sides”", "they are not the sides in the position.")
    for side in sides:
        values = {name: getattr(side, name) for name in SIDES.columns.split()}
        campaign.sides.filter(key=side.key).update(**values)


def _people(names: Mapping[str, Any]) -> dict[str, User]:
    """Each person's account here, or else one that keeps their name and can never sign in."""
    with reading("“people”"):
        accounts = User.objects.filter(is_active=True).annotate(folded=Lower("username"))
        here = {each.folded: each for each in accounts.filter(folded__in=map(str.lower, names))}
        return {
            username: here.get(username.lower()) or _absentee(name)
            for username, name in names.items()
        }


def _absentee(name: str) -> User:
    # A space is not allowed in a chosen username, so this can clash with none.
    username = f"imported {secrets.token_hex(8)}"
    shown = name.replace("\0", "")[:_LONGEST_NAME]
    return User.objects.create_user(username, name=shown, is_active=False)


def _linked(
    archive: Archive, table: Table, saved: Mapping[Any, Mapping[Any, Any]]
) -> Iterator[Any]:
    """The table's rows, pointing to this site's rows in place of the file's names for them."""
    links = [column for column in table.fields if column.is_relation]
    rows = zip(archive.rows[table.name], archive.document[table.name], strict=True)
    for number, (row, values) in enumerate(rows, 1):
        row.campaign = archive.campaign
        for column in links:
            name, known = values[column.name], saved[column.related_model]
            if name not in known and not (name is None and column.null):
                where = f"{place_of(table, number)}, “{column.name}”"
                raise Damaged(where, "it names something that is not in the file.")
            setattr(row, column.name, known.get(name))
        if isinstance(row, Notice):
            row.path = archive.campaign.get_absolute_url()
        if isinstance(row, Recipient):
            row.read = True
        yield row


def _store_game(
    engagement: Engagement, data: Any, people: Mapping[str, User], on_failure: ExitStack
) -> None:
    campaign = engagement.campaign
    for row in (row for part in SIGNED_PARTS for row in data.get(part, ()) if "user" in row):
        row["user"] = people[row["user"]].username
    data["seats"] = []
    data["game"] |= {"stands_alone": False, "audience": Game.Audience.SEATED}
    seed = derive_seed(campaign.seed, engagement.seed_purpose)
    engagement.game = games.restore_game(
        data, seed=None if campaign.finished else seed, parent_url=engagement.get_absolute_url()
    )
    for note in engagement.game.notes.exclude(photograph=""):
        on_failure.callback(note.photograph.storage.delete, note.photograph.name)
    if engagement.stage == Engagement.Stage.VOID:
        games.make_void(engagement.game)
    engagement.seen_reports = len(data["reports"])
    engagement.seen_request = engagement.game.computer_asked_by
    engagement.save()
