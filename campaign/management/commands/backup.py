from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaign import backups
from campaign.management.base import SiteCommand


class Command(SiteCommand):
    help = (
        "Saves an embedded site, with its uploads and secret key, as one file. It may be running."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", help="by default, a dated file in the data folder"
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        target = file or backups.dated("praetorium")
        backups.back_up(target)
        self.stdout.write(f"Backed up to {target}")
