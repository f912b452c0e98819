from argparse import ArgumentParser
from typing import Any

from campaign.management.base import SiteCommand, user_named
from campaign.services.accounts import reset_path
from games.links import link


class Command(SiteCommand):
    help = "Prints a one-time link with which a user can choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER")

    def handle(self, *args: Any, **options: Any) -> str:
        return link(reset_path(None, user_named(options["user"])))
