"""The link that makes a new site's first account, and is dead once that account exists."""

from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from campaign.accounts.models import User


def _token() -> str | None:
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("first account", "", algorithm="sha256").hexdigest()[:32]


def first_account_path() -> str | None:
    token = _token()
    return reverse("accounts:first", args=[token]) if token else None


def opens_first_account(token: str) -> bool:
    expected = _token()
    return expected is not None and constant_time_compare(token, expected)
