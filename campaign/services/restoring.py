"""Putting a backup into a new site that is already running, from the browser."""

import io
import tempfile
import threading
from collections.abc import Iterable
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.management import call_command
from django.db import connection
from django.utils import dateformat, timezone

from campaign import backups
from campaign.accounts.models import User
from campaign.configuration.models import Deed, Site
from campaign.models import Heartbeat
from campaign.services import sweep
from campaign.services.deeds import disclose
from rules.reasons import Refusal

# The sweep waits for this, so that no old deadline falls before it has had its grace.
under_way = threading.Lock()


def restore(chunks: Iterable[bytes]) -> None:
    with under_way, tempfile.TemporaryDirectory(dir=settings.HOME) as folder:
        if User.objects.exists():
            raise Refusal("This site has accounts already, so nothing was restored.")
        upload = Path(folder, "backup.zip")
        with upload.open("wb") as file:
            file.writelines(chunks)
        backups.restore_while_running(upload)
        _begin_afresh()
        last_beat = Heartbeat.objects.values_list("at", flat=True).first()
        sweep.wake()
        site = Site.stored()
        # Links must lead here, and not to wherever the old site was.
        Site.change(address="", proposed_address="", former_addresses=site.known_addresses)
        when = last_beat and dateformat.format(timezone.localtime(last_beat), "j F Y, H:i T")
        disclose(Deed.Kind.RESTORE, None, detail=when or "an earlier date")


def _begin_afresh() -> None:
    connection.close()
    cache.clear()
    ContentType.objects.clear_cache()
    if not settings.GIVEN_SECRET_KEY:
        settings.SECRET_KEY = (settings.HOME / "secret-key").read_text("utf-8")
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True, stdout=io.StringIO())
