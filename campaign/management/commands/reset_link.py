from argparse import ArgumentParser
from typing import Any

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.urls import reverse

from campaign.management.base import SiteCommand, user_named


class Command(SiteCommand):
    help = "Prints a one-time link with which a user can choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user", metavar="USER")

    def handle(self, *args: Any, **options: Any) -> str:
        user = user_named(options["user"])
        key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
        return settings.SITE_URL + reverse("account_reset_password_from_key", kwargs=key)
