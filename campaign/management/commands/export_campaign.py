from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from campaign.backups import written_whole
from campaign.management.base import SiteCommand, campaign_named
from campaign.services.copies import export_campaign


class Command(SiteCommand):
    help = "Writes a whole campaign to one file. If it is still being played, its members are told."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the last part of the campaign's address")
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, slug: str, file: Path, **options: Any) -> None:
        campaign = campaign_named(slug)
        with written_whole(file) as output:
            output.write(export_campaign(campaign, None))
        self.stdout.write(f"Exported {campaign} to {file}.")
