from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from campaign import backups
from campaign.folder_lock import folder_held
from campaign.management.base import SiteCommand


class Command(SiteCommand):
    help = "Puts a backup into a data folder that holds no site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        with folder_held(settings.HOME):
            backups.restore(file)
        self.stdout.write(f"Restored to {settings.HOME}. Start the site with `up`.")
