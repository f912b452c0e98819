from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from campaign.management.base import SiteCommand, campaign_named
from campaign.services.history import discrepancies


class Command(SiteCommand):
    help = (
        "Folds a campaign's stored events from the start, and checks that they give its position."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the last part of the campaign's address")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        campaign = campaign_named(slug)
        if faults := discrepancies(campaign):
            raise CommandError(f"{campaign} does not match its history: {'; '.join(faults)}.")
        self.stdout.write(f"{campaign} matches its history.")
