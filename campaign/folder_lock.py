"""Keeps two sites out of one data folder.

The lock is an open transaction on an empty SQLite file. That can be shared or exclusive on every
system, Windows too, and it goes with its process, so a crash leaves nothing to clear up.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from rules.reasons import Refusal


@contextmanager
def folder_held(folder: Path, *, shared: bool = False) -> Iterator[None]:
    """Those that share a folder keep out only those that want it to themselves."""
    with ExitStack() as held:
        try:
            lock = held.enter_context(closing(sqlite3.connect(folder / "in-use.lock", timeout=1)))
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN" if shared else "BEGIN EXCLUSIVE")
            lock.execute("SELECT 1 FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise Refusal(f"Cannot keep data in {folder}: {error}.") from error
            raise Refusal(
                f"{folder} is in use by a Praetorium that is running. Stop that one first, or set "
                "PRAETORIUM_HOME to another folder."
            ) from error
        yield
