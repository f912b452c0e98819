"""An embedded site as one ZIP file: its database, its uploads and its secret key."""

import json
import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from rules.reasons import Refusal

MANIFEST = {"format": "praetorium-backup", "version": 1}
AUTOMATIC_BACKUPS_KEPT = 5

_MANIFEST = "backup.json"
_DATABASE = "praetorium.sqlite3"
_UPLOADS = "uploads"
_SMALL_FILES = ("secret-key", "demo")
_LATER = "The backup was made by a later Praetorium, which is needed to restore it."


def is_embedded() -> bool:
    return connection.vendor == "sqlite"


def _database() -> Path:
    if not is_embedded():
        raise Refusal(
            "This site’s database is on a server of its own. Use that server’s tools, such as "
            f"pg_dump, and keep a copy of {settings.HOME} with it."
        )
    return Path(connection.settings_dict["NAME"])


def _holds_anything(file: Path) -> bool:
    if not file.exists():
        return False
    with closing(sqlite3.connect(file)) as database:
        try:
            return database.execute("SELECT 1 FROM sqlite_master").fetchone() is not None
        except sqlite3.DatabaseError:
            return True


@contextmanager
def written_whole(target: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, which appears at `target` once it is complete."""
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "draft")
            draft.touch(0o600)
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise Refusal(f"{target} cannot be written: {error.strerror}.") from error


def dated(name: str) -> Path:
    folder = settings.HOME / "backups"
    folder.mkdir(exist_ok=True)
    return Path(folder, f"{name}-{timezone.now():%Y%m%d-%H%M%S}.zip")


def room_needed() -> int:
    """For a backup, with the copy of the database that it is made from."""
    uploads = (path.stat().st_size for path in Path(settings.MEDIA_ROOT).rglob("*"))
    return 2 * _database().stat().st_size + sum(uploads)


def back_up(target: Path) -> None:
    """Safe while the site runs: SQLite copies the database as it stood at one moment."""
    if not _holds_anything(_database()):
        raise Refusal(f"There is no site in {settings.HOME} to back up.")
    if target.exists():
        raise Refusal(f"{target} is there already. Give the backup a new name.")
    with written_whole(target) as file, zipfile.ZipFile(file, "w", strict_timestamps=False) as out:
        out.writestr(_MANIFEST, json.dumps(MANIFEST))
        _add_database(out)
        # After the database, so that every photograph it names has been written by now.
        files = {Path(name): settings.HOME / name for name in _SMALL_FILES}
        for path in sorted(Path(settings.MEDIA_ROOT).rglob("*")):
            files[_UPLOADS / path.relative_to(settings.MEDIA_ROOT)] = path
        for name, path in files.items():
            with suppress(FileNotFoundError):
                out.write(path, name)


def _add_database(out: zipfile.ZipFile) -> None:
    with tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        copy = Path(folder, _DATABASE)
        with closing(sqlite3.connect(_database())) as live, closing(sqlite3.connect(copy)) as still:
            try:
                live.backup(still)
            except sqlite3.Error as error:
                raise Refusal(f"The database cannot be copied: {error}.") from error
        out.write(copy, _DATABASE, zipfile.ZIP_DEFLATED)


def back_up_before_migrating() -> Path:
    target = dated("before-migration")
    if not target.exists():
        back_up(target)
    for old in sorted(target.parent.glob("before-migration-*.zip"))[:-AUTOMATIC_BACKUPS_KEPT]:
        old.unlink()
    return target


def check(backup: Path) -> None:
    """Reads all of it back, but unpacks only the database, to spare the disk."""
    with tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        _unpack(backup, Path(folder), only=[_DATABASE])


def restore_while_running(source: Path) -> None:
    """For a site that has no accounts yet. The caller then brings its tables up to date."""
    with tempfile.TemporaryDirectory(dir=settings.HOME) as name:
        folder = Path(name)
        _unpack(source, folder, called="That file")
        with closing(sqlite3.connect(folder / _DATABASE)) as saved:
            _check_it_can_run(saved)
            if (folder / _UPLOADS).exists():
                shutil.copytree(folder / _UPLOADS, settings.MEDIA_ROOT, dirs_exist_ok=True)
            with closing(sqlite3.connect(_database(), timeout=20)) as live:
                saved.backup(live)
        with suppress(FileNotFoundError):
            (folder / "secret-key").replace(settings.HOME / "secret-key")


def _check_it_can_run(saved: sqlite3.Connection) -> None:
    loader = MigrationLoader(None)
    applied = set(saved.execute("SELECT app, name FROM django_migrations"))
    if applied - loader.disk_migrations.keys():
        raise Refusal(_LATER)


def restore(source: Path) -> None:
    """Into a data folder that holds no site, and only once the whole backup has been read."""
    database, uploads = _database(), Path(settings.MEDIA_ROOT)
    if _holds_anything(database) or any(uploads.glob("*")):
        raise Refusal(
            f"{settings.HOME} holds a site already, and nothing in it was changed. Stop that site "
            "and move its folder aside, or set PRAETORIUM_HOME to a new folder."
        )
    for log in (Path(f"{database}-wal"), Path(f"{database}-journal")):
        # SQLite would replay it over the restored database, and it may be the old one's only copy
        # of its last changes.
        if log.exists() and log.stat().st_size:
            raise Refusal(
                f"{log} is left from an earlier database, and nothing was restored. Move it to "
                "where that database now is, or delete it if that is gone for good."
            )
    with tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        _unpack(source, Path(folder))
        for name in (*_SMALL_FILES, _UPLOADS):
            with suppress(FileNotFoundError):
                Path(folder, name).replace(settings.HOME / name)
        shutil.move(Path(folder, _DATABASE), database)


def _unpack(source: Path, folder: Path, only: list[str] | None = None, called: str = "") -> None:
    name = called or source
    try:
        with zipfile.ZipFile(source) as backup:
            _check_contents(backup, folder, only)
            if only and backup.testzip():
                raise zipfile.BadZipFile
            backup.extractall(folder, only)
        with closing(sqlite3.connect(folder / _DATABASE)) as database:
            sound = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            database.execute("SELECT 1 FROM django_migrations")
    except OSError as error:
        raise Refusal(f"{name} cannot be restored: {error.strerror or error}.") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        sqlite3.Error,
        EOFError,
        KeyError,
        RuntimeError,
        ValueError,
    ) as error:
        raise Refusal(f"{name} is not a Praetorium backup, or is damaged.") from error
    if not sound:
        raise Refusal(f"{name} holds a database that is damaged.")
    with suppress(FileNotFoundError):
        (folder / "secret-key").chmod(0o600)


def _check_contents(backup: zipfile.ZipFile, folder: Path, only: list[str] | None) -> None:
    wanted = map(backup.getinfo, only) if only else backup.infolist()
    if sum(each.file_size for each in wanted) > shutil.disk_usage(folder).free:
        raise Refusal("There is not enough room on this disk for the backup.")
    if json.loads(backup.read(_MANIFEST)) != MANIFEST:
        raise Refusal(_LATER)
