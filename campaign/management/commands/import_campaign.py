from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from campaign.management.base import SiteCommand
from campaign.services.copies import import_campaign


class Command(SiteCommand):
    help = "Makes a new campaign from an exported file, whole or not at all."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--slug", default="", help="the last part of its address")

    def handle(self, *args: Any, file: Path, slug: str, **options: Any) -> None:
        try:
            with file.open("rb") as source:
                campaign = import_campaign(source, None, slug=slug)
        except OSError as error:
            raise CommandError(f"{file} cannot be imported: {error.strerror}.") from error
        kept = ", ".join(campaign.members.values_list("user__username", flat=True))
        self.stdout.write(f"Imported {campaign} as {campaign.slug}.")
        self.stdout.write(f"Members with an account here: {kept or 'none'}.")
