"""An embedded site backs itself up whenever it has no backup from the last day."""

import logging
import shutil
import threading
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.utils import timezone

from campaign import backups
from campaign.accounts.models import User
from campaign.configuration.models import Deed, Site
from campaign.services.deeds import as_operator, disclose
from rules.reasons import Refusal

logger = logging.getLogger(__name__)

DAY = timedelta(days=1)
# The last of each of so many days, weeks and months, counting only those that have one.
KEPT = {"%Y-%j": 7, "%G-%V": 4, "%Y-%m": 6}
LEFT_FREE = 200 * 1024 * 1024
_RESTING, _REST_SECONDS = "backup-failed", 3600

_saving = threading.Lock()


def saved() -> list[Path]:
    """The newest first."""
    return sorted(Path(settings.HOME, "backups").glob("daily-*.zip"), key=made_at, reverse=True)


def made_at(backup: Path) -> datetime:
    """Copying a file may change its date, but not its name."""
    moment = datetime.fromtimestamp(backup.stat().st_mtime, UTC)
    with suppress(ValueError):
        return min(moment, datetime.strptime(f"{backup.stem}Z", "daily-%Y%m%d-%H%M%S%z"))
    return moment


def keep_up() -> None:
    if not backups.is_embedded() or cache.get(_RESTING) or _saving.locked():
        return
    if any(abs(timezone.now() - made_at(each)) < DAY for each in saved()):
        return
    try:
        logger.info("Backed up to %s", save())
    except Refusal as refusal:
        logger.error("The daily backup failed. %s", refusal)
        cache.set(_RESTING, True, _REST_SECONDS)
        Site.change(backup_error=str(refusal))


def save() -> Path:
    with _saving:
        target = backups.dated("daily")
        if not target.exists():
            _make_room(backups.room_needed() + LEFT_FREE)
            backups.back_up(target)
            try:
                backups.check(target)
            except Refusal:
                target.unlink()
                raise
        _remove([each for each in _surplus(saved()) if each != target])
    if Site.stored().backup_error:
        Site.change(backup_error="")
    return target


def take_away(by: User) -> Path:
    """A fresh one. It holds every side's secrets, so everybody is told."""
    as_operator(by)
    backup = save()
    disclose(Deed.Kind.DOWNLOAD, by)
    return backup


def _make_room(needed: int) -> None:
    """The oldest go first, but only if that would be enough, and the newest never does."""
    spare = saved()[1:]
    short = needed - shutil.disk_usage(settings.HOME).free
    if short > sum(each.stat().st_size for each in spare):
        raise Refusal("There is not enough room on the disk for a backup.")
    while short > 0:
        short -= spare[-1].stat().st_size
        _remove([spare.pop()])


def _surplus(newest_first: Sequence[Path]) -> list[Path]:
    kept: set[Path] = set()
    for period, number in KEPT.items():
        last_of: dict[str, Path] = {}
        for each in newest_first:
            last_of.setdefault(made_at(each).strftime(period), each)
        kept.update(list(last_of.values())[:number])
    return [each for each in newest_first if each not in kept]


def _remove(old: Sequence[Path]) -> None:
    for each in old:
        with suppress(OSError):  # on Windows, one that is being downloaded waits for next time
            each.unlink()
