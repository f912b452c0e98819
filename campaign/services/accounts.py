"""What whoever runs the site may change about somebody else's account."""

from django.core.exceptions import PermissionDenied
from django.db import transaction

from campaign.accounts.models import User
from campaign.services.departures import delete_account
from rules.reasons import Refusal


def _as_operator(by: User) -> None:
    if not by.is_superuser:
        raise PermissionDenied("Only somebody who runs this site can manage accounts.")


@transaction.atomic
def manage_account(by: User, user: User, *, name: str, is_active: bool, is_superuser: bool) -> None:
    """Never the password or email address, either of which would be a way into a rival's seat."""
    _as_operator(by)
    operators = User.objects.select_for_update().filter(is_superuser=True, is_active=True)
    if list(operators) == [user] and not (is_active and is_superuser):
        raise Refusal("Somebody has to run this site. Give another account that right first.")
    User.objects.filter(pk=user.pk).update(
        name=name, is_active=is_active, is_superuser=is_superuser
    )


def erase_account(by: User, user: User) -> None:
    _as_operator(by)
    delete_account(user)
