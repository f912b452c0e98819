import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from campaign.configuration.models import Site
from campaign.services import daily_backups


@pytest.fixture(autouse=True)
def folder(transactional_db, settings, tmp_path):
    settings.HOME, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def leave_old_ones(folder, days):
    for age in range(2, days):
        made = timezone.now() - timedelta(days=age)
        (folder / f"daily-{made:%Y%m%d-%H%M%S}.zip").write_bytes(b"x" * 1000)


def embedded(count):
    """A site on PostgreSQL makes none."""
    return count if connection.vendor == "sqlite" else 0


def test_a_site_with_no_backup_from_the_last_day_makes_one_and_no_more(time_machine):
    for hours, count in ((-48, 1), (23, 1), (2, 2)):  # the disk's own clock cannot be moved on
        time_machine.move_to(timezone.now() + timedelta(hours=hours))
        daily_backups.keep_up()
        assert len(daily_backups.saved()) == embedded(count)


def test_old_ones_are_thinned_and_other_files_are_left_alone(folder, time_machine):
    time_machine.move_to("2026-06-17 12:00 +00:00")
    leave_old_ones(folder, 400)
    (folder / "mine.zip").touch()
    daily_backups.keep_up()
    days = [f"{daily_backups.made_at(each):%m-%d}" for each in daily_backups.saved()]
    week = "06-17 06-15 06-14 06-13 06-12 06-11 06-10"
    thinned = f"{week} 06-07 05-31 04-30 03-31 02-28 01-31".split()
    assert days == thinned if embedded(1) else len(days) == 398
    assert (folder / "mine.zip").exists()


def test_with_no_room_it_makes_none_deletes_none_and_says_why(folder, monkeypatch):
    leave_old_ones(folder, 5)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=10**6))
    daily_backups.keep_up()
    assert len(daily_backups.saved()) == 3
    assert ("not enough room" in Site.stored().backup_error) == bool(embedded(1))
