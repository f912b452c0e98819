from argparse import ArgumentParser
from typing import Any

from campaign.accounts.tokens import issue_token
from campaign.management.base import SiteCommand, user_named


class Command(SiteCommand):
    help = "Prints a new API token for a user, to send as `Authorization: Token ...`."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER")

    def handle(self, *args: Any, user: str, **options: Any) -> str:
        return issue_token(user_named(user))
