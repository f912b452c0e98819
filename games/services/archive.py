"""A whole game as plain data, and back again. It holds the seed, but no guest's link."""

import base64
import json
from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.db import DatabaseError, models, transaction

from games.history import old_openings
from games.history.positions import verify
from games.models import Credit, Entry, Game, Note, Opening, Report, Result, Seat
from rules.dice import commitment
from rules.reasons import Refusal

VERSION = 2
Row = TypeVar("Row", bound=models.Model)
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    DatabaseError,
    LookupError,
    TypeError,
    ValidationError,
    ValueError,
)

# Written out, so that a new column cannot change the format, or leak into it, unnoticed.
_SIGNED = "guest party at"
_COLUMNS: dict[type[models.Model], str] = {
    Game: "kind title attacker_name defender_name stands_alone parent_url parent_label audience "
    "agreed_date version setup_json state_json seed seed_hash sequence step status "
    "computer_asked_by computer_party reported_at disputed_at sealed",
    Opening: "state_json answers",
    Seat: "role party guest",
    Credit: "party",
    Entry: f"{_SIGNED} number step version kind undone action_json events_json throws typed_dice "
    "computer override waived chapter sentences state_json",
    Report: f"{_SIGNED} number source outcome_json throws typed_dice reason shared_out withdrawn",
    Note: f"{_SIGNED} step text",
    Result: "source winner ending outcome_json reason at",
}
_ADDED_LATER = {"answers": "", "computer_party": "", "computer": "", "shared_out": False}


def dump_game(game: Game) -> dict[str, Any]:
    notes = game.notes.select_related("user")
    data = {
        "version": VERSION,
        "game": _dump(game),
        "opening": _dump(Opening.objects.get(game=game)),
        "seats": [_dump(each) for each in game.seats.filter(key="").select_related("user")],
        "credits": [_dump(each) for each in game.credits.select_related("user")],
        "entries": [_dump(each) for each in game.entries.select_related("user")],
        "reports": [_dump(each) for each in game.reports.select_related("user")],
        "results": [_dump(each) for each in Result.objects.filter(game=game)],
        "notes": [_dump(each) | {"photograph": _dump_photograph(each)} for each in notes],
    }
    return dict(json.loads(json.dumps(data, default=str)))


def restore_game(
    data: Mapping[str, Any], *, seed: str | None = None, parent_url: str | None = None
) -> Game:
    """A copy with a new id, whole or not at all. People are matched by their user names."""
    try:
        with transaction.atomic():
            return _restore(data, seed, parent_url)
    except _DAMAGE as error:
        raise Refusal("A game in this file is damaged, and cannot be read.") from error


def _restore(data: Mapping[str, Any], seed: str | None, parent_url: str | None) -> Game:
    if data["version"] == 1:
        data = _with_opening(data)
    elif data["version"] != VERSION:
        raise Refusal("A game in this file was saved by a newer version of Praetorium.")
    game = _load(Game, data["game"])
    if parent_url is not None:
        game.parent_url = parent_url
    if game.parent_url[:1] not in ("", "/") or game.parent_url[1:2] in ("/", "\\"):
        raise ValueError("The link to a game’s parent must stay on this site.")
    if seed:
        game.seed, game.seed_hash = seed, commitment(seed)
    game.save()
    Opening.objects.bulk_create(_load_all(Opening, game, [data["opening"]]))
    Seat.objects.bulk_create(_load_all(Seat, game, data["seats"]))
    credits = _load_all(Credit, game, data.get("credits", ()))
    Credit.objects.bulk_create(each for each in credits if each.user_id)
    Entry.objects.bulk_create(_load_all(Entry, game, data["entries"]))
    Report.objects.bulk_create(_load_all(Report, game, data["reports"]))
    Result.objects.bulk_create(_load_all(Result, game, data["results"]))
    if not verify(game):
        raise Refusal(f"The log of “{game}” does not lead to its stored position.")
    notes = _load_all(Note, game, data["notes"])
    for note, row in zip(notes, data["notes"], strict=True):
        if row["photograph"]:
            picture = base64.b64decode(row["photograph"], validate=True)
            note.photograph = ContentFile(picture, "photograph.webp")
    Note.objects.bulk_create(notes)
    return game


def _with_opening(data: Mapping[str, Any]) -> Mapping[str, Any]:
    """Version 1 of the format held none."""
    opening = old_openings.opening_json(data["game"]["kind"], data["game"]["setup_json"])
    return {**data, "opening": {"state_json": opening}}


def _dump(row: models.Model) -> dict[str, Any]:
    data = {name: getattr(row, name) for name in _COLUMNS[type(row)].split()}
    if user := getattr(row, "user", None):
        data["user"] = user.get_username()
    return data


def _dump_photograph(note: Note) -> str:
    if not note.photograph or not note.photograph.storage.exists(note.photograph.name):
        return ""
    with note.photograph.open() as photograph:
        return base64.b64encode(photograph.read()).decode()


def _load(model: type[Row], data: Mapping[str, Any]) -> Row:
    data = {**_ADDED_LATER, **data}
    row = model(**{name: data[name] for name in _COLUMNS[model].split()})
    row.clean_fields(exclude=["game", "user"])
    return row


def _load_all(model: type[Row], game: Game, rows: Iterable[Mapping[str, Any]]) -> list[Row]:
    named = [(dict(row).get("user"), _load(model, row)) for row in rows]
    accounts = get_user_model().objects.filter(username__in={name for name, _ in named if name})
    users = {user.get_username(): user for user in accounts}
    for name, row in named:
        row.game = game  # type: ignore[attr-defined]
        if name in users:
            row.user = users[name]  # type: ignore[attr-defined]
    return [row for _, row in named]
