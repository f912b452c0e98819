"""Turning the rows of a file into checked, unsaved model instances."""

import base64
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from types import UnionType
from typing import Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError
from django.db.models import BinaryField
from django.urls import NoReverseMatch
from PIL.Image import DecompressionBombError

from campaign.archive.tables import Table
from rules.reasons import Refusal

# Leaves room to show a moment in any time zone.
_YEARS = range(1970, 9001)
_DAMAGE = (
    ArithmeticError,
    AttributeError,
    DataError,
    DecompressionBombError,
    IntegrityError,
    LookupError,
    NoReverseMatch,
    OSError,  # as Pillow says that a picture is not one
    RecursionError,
    TypeError,
    ValueError,
)


class Damaged(Refusal):
    def __init__(self, where: str, cause: str) -> None:
        super().__init__(f"The file is damaged, in {where}: {cause}", field="file")


@contextmanager
def reading(where: str) -> Iterator[None]:
    """Whatever the file's contents make go wrong is put down to that part of the file."""
    try:
        yield
    except Damaged:
        raise
    except Refusal as refusal:
        raise Damaged(where, str(refusal)) from refusal
    except _DAMAGE as error:
        raise Damaged(where, "it is not as Praetorium wrote it.") from error


def part(document: Mapping[str, Any], name: str, shape: type | UnionType) -> Any:
    if not isinstance(document.get(name), shape):
        raise Damaged(f"“{name}”", "it is missing, or is the wrong kind of thing.")
    return document[name]


def read_row(table: Table, values: Any, where: str) -> Any:
    """The columns that point to other rows are left for whoever saves it."""
    row = table.model()
    with reading(where):
        if unknown := values.keys() - set(table.columns.split()):
            raise Damaged(where, f"there is no such field as “{min(unknown)[:40]}”.")
        for column in table.fields:
            if column.name not in values:
                if column.name in table.added.split():
                    continue
                raise Damaged(where, f"“{column.name}” is missing.")
            if not column.is_relation:
                setattr(row, column.name, _cleaned(column, values[column.name], row, where))
    return row


def read_rows(table: Table, document: Mapping[str, Any]) -> list[Any]:
    rows = enumerate(part(document, table.name, list), 1)
    return [read_row(table, values, place_of(table, number)) for number, values in rows]


def place_of(table: Table, number: int) -> str:
    return f"“{table.name}”, number {number}"


def _cleaned(column: Any, value: Any, row: Any, where: str) -> Any:
    if isinstance(column, BinaryField):
        return base64.b64decode(value, validate=True)
    try:
        cleaned = column.clean(value, row)
        if cleaned != value and not isinstance(cleaned, datetime):
            raise ValidationError("It is the wrong kind of value.")
        if isinstance(cleaned, datetime) and not (cleaned.tzinfo and cleaned.year in _YEARS):
            raise ValidationError("A moment needs a time zone, and a year from 1970 to 9000.")
        if isinstance(cleaned, str) and "\0" in cleaned:
            raise ValidationError("It holds a null character.")
    except ValidationError as error:
        raise Damaged(f"{where}, “{column.name}”", error.messages[0][:200]) from error
    return cleaned
