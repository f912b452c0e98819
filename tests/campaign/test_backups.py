"""The commands are run as an operator runs them, on an embedded site of their own."""

import io
import json
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from types import SimpleNamespace

import pytest

from campaign import backups
from rules.reasons import Refusal
from tests.services.sites import MANAGE, environment_for


def run(home, *arguments):
    return subprocess.run(
        [*MANAGE, *arguments], env=environment_for(home), capture_output=True, text=True
    )


def query(file, sql):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(sql).fetchall()


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    """The data folder of a site with a campaign and a photograph."""
    home = tmp_path_factory.mktemp("site")
    steps = (
        "from django.core.management import call_command; call_command('migrate', verbosity=0);"
        "from campaign import demo; demo.set_up()"
    )
    done = run(home, "shell", "--no-imports", "--command", steps)
    assert done.returncode == 0, done.stderr
    (home / "uploads/photographs").mkdir(parents=True)
    (home / "uploads/photographs/walls.webp").write_bytes(b"the walls")
    return home


@pytest.fixture
def home(demo, tmp_path):
    return shutil.copytree(demo, tmp_path / "home")


@pytest.fixture
def work_in(settings, monkeypatch):
    """Points the backup functions of this process at a data folder."""

    def work_in(folder):
        folder.mkdir(exist_ok=True)
        settings.HOME, settings.MEDIA_ROOT = folder, folder / "uploads"
        embedded = SimpleNamespace(
            vendor="sqlite", settings_dict={"NAME": folder / "praetorium.sqlite3"}
        )
        monkeypatch.setattr(backups, "connection", embedded)
        return folder

    return work_in


def test_a_site_in_use_is_restored_with_its_uploads_and_key(home, tmp_path):
    file, restored = tmp_path / "club.zip", tmp_path / "restored"
    with closing(sqlite3.connect(home / "praetorium.sqlite3")) as running:
        # While this connection is open, the change is only in the write-ahead log.
        running.executescript("UPDATE campaign_campaign SET name = 'Just renamed'")
        assert run(home, "backup", file).returncode == 0

    assert run(restored, "restore", file).returncode == 0

    assert run(restored, "verify_campaign", "gaul-52").stdout.startswith("Just renamed matches")
    assert (restored / "uploads/photographs/walls.webp").read_bytes() == b"the walls"
    assert (restored / "secret-key").read_text() == (home / "secret-key").read_text()
    assert file.stat().st_mode & 0o077 == (restored / "secret-key").stat().st_mode & 0o077 == 0


def test_a_backup_is_made_before_a_migration_and_only_then(demo, home, tmp_path):
    sessions = "SELECT 1 FROM sqlite_master WHERE name = 'django_session'"
    assert not (demo / "backups").exists()
    assert run(home, "migrate").returncode == 0
    assert not (home / "backups").exists()
    with closing(sqlite3.connect(home / "praetorium.sqlite3")) as older:
        older.executescript(
            "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
        )

    done = run(home, "migrate")

    [file] = (home / "backups").iterdir()
    assert f"Backed up to {file}" in done.stdout
    with zipfile.ZipFile(file) as backup:
        assert query(backup.extract("praetorium.sqlite3", tmp_path), sessions) == []
    assert query(home / "praetorium.sqlite3", sessions) == [(1,)]


def test_only_the_latest_five_automatic_backups_are_kept(home, work_in):
    folder = work_in(home) / "backups"
    folder.mkdir()
    for name in ("my-own", *(f"before-migration-2001010{day}" for day in range(1, 7))):
        (folder / f"{name}.zip").touch()
    latest = backups.back_up_before_migrating()
    kept = {f"before-migration-2001010{day}" for day in (3, 4, 5, 6)} | {latest.stem, "my-own"}
    assert {each.stem for each in folder.iterdir()} == kept


def test_neither_a_site_nor_an_earlier_backup_is_overwritten(home, work_in, tmp_path):
    work_in(home)
    backups.back_up(tmp_path / "club.zip")
    with pytest.raises(Refusal, match="is there already"):
        backups.back_up(tmp_path / "club.zip")
    with pytest.raises(Refusal, match="holds a site already"):
        backups.restore(tmp_path / "club.zip")


@pytest.mark.parametrize("log", ["praetorium.sqlite3-wal", "praetorium.sqlite3-journal"])
def test_nothing_is_restored_beside_the_log_of_another_database(home, work_in, tmp_path, log):
    work_in(home)
    backups.back_up(tmp_path / "club.zip")
    left = work_in(tmp_path / "crashed") / log
    left.write_bytes(b"the last changes")

    with pytest.raises(Refusal, match=log):
        backups.restore(tmp_path / "club.zip")

    assert list(left.parent.iterdir()) == [left]


def zipped(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def test_a_damaged_or_later_backup_restores_nothing(home, work_in, tmp_path):
    work_in(home)
    backups.back_up(file := tmp_path / "club.zip")
    whole, manifest = file.read_bytes(), json.dumps(backups.MANIFEST)
    middle, later = len(whole) // 2, json.dumps(backups.MANIFEST | {"version": 2})
    empty = work_in(tmp_path / "empty")
    for data, cause in (
        (whole[:middle], "damaged"),
        (whole[:middle] + bytes(50) + whole[middle + 50 :], "damaged"),
        (zipped({"holiday.jpg": "sun"}), "not a Praetorium backup"),
        (zipped({"backup.json": manifest, "uploads/a": "no database"}), "damaged"),
        (zipped({"backup.json": manifest, "praetorium.sqlite3": "not SQLite" * 99}), "damaged"),
        (zipped({"backup.json": later}), "a later Praetorium"),
    ):
        file.write_bytes(data)
        with pytest.raises(Refusal, match=cause):
            backups.restore(file)
        assert list(empty.iterdir()) == []


def test_a_site_on_postgresql_is_pointed_to_its_own_tools(monkeypatch, tmp_path):
    monkeypatch.setattr(backups, "connection", SimpleNamespace(vendor="postgresql"))
    with pytest.raises(Refusal, match="pg_dump"):
        backups.back_up(tmp_path / "club.zip")
