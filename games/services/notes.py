"""Remarks and photographs, which may still be added once a game is closed."""

import uuid
from functools import partial

from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile
from django.db import transaction
from django.db.models import QuerySet

from games.access import Access, Person, as_participant
from games.files.pictures import PHOTOGRAPH_SIDE, clean_picture
from games.models import Game, Note
from games.services.locking import changing
from rules.reasons import Refusal

LONGEST_NOTE = 2000
MOST_NOTES = 200
MOST_PHOTOGRAPHS = 30


def add_note(game: Game, by: Person, text: str, photograph: bytes | None = None) -> Note:
    as_participant(game, by)
    if not text.strip() and photograph is None:
        raise Refusal("Write a note, or choose a photograph.", field="text")
    # Redrawing a photograph is slow, so it is done before the lock is taken.
    picture = None if photograph is None else clean_picture(photograph, PHOTOGRAPH_SIDE)
    with changing(game):
        note = Note(game=game, step=game.step, text=text, **as_participant(game, by).signature())
        if game.notes.count() >= MOST_NOTES:
            raise Refusal(f"A game holds {MOST_NOTES} notes at most.", field="text")
        if picture and game.notes.exclude(photograph="").count() >= MOST_PHOTOGRAPHS:
            raise Refusal(f"A game holds {MOST_PHOTOGRAPHS} photographs.", field="photograph")
        if picture:
            note.photograph = ContentFile(picture.data, f"{uuid.uuid4()}.{picture.extension}")
        note.save()
        return note


def may_remove(access: Access, note: Note) -> bool:
    if access.is_referee or not access.seats:
        return access.is_referee
    mine = access.signature()
    if mine["user"]:
        return bool(note.user_id == mine["user"].pk)
    return (note.guest, note.party) == (mine["guest"], mine["party"])


def remove_note(game: Game, by: Person, note_id: int) -> None:
    with changing(game):
        access = as_participant(game, by)
        if note := game.notes.filter(pk=note_id).first():
            if not may_remove(access, note):
                raise PermissionDenied("You can remove only your own notes.")
            delete_notes(game.notes.filter(pk=note.pk))


def delete_notes(notes: QuerySet[Note]) -> None:
    """Their photographs are files, so those go only once the transaction has been committed."""
    for note in notes.exclude(photograph=""):
        transaction.on_commit(partial(note.photograph.storage.delete, note.photograph.name))
    notes.delete()
