from contextlib import suppress
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest

from campaign.accounts.first_account import opens_first_account
from campaign.models import Invitation
from campaign.services import invitations
from rules.reasons import Refusal

# Session keys: the link that brought a visitor to the sign-up page.
FIRST_ACCOUNT = "first_account"
INVITATION = "invitation"


def _invitation(request: HttpRequest) -> Invitation | None:
    return Invitation.objects.open().filter(token=request.session.get(INVITATION, "")).first()


class ClubAdapter(DefaultAccountAdapter):
    """A club's site is not open to all comers: an account needs a link from somebody."""

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return (
            settings.OPEN_SIGNUP
            or opens_first_account(request.session.get(FIRST_ACCOUNT, ""))
            or _invitation(request) is not None
        )

    @transaction.atomic
    def save_user(self, request: HttpRequest, user: Any, form: Any, commit: bool = True) -> Any:
        first = opens_first_account(request.session.get(FIRST_ACCOUNT, ""))
        user.is_superuser = user.is_staff = first
        user = super().save_user(request, user, form, commit)
        invitation = _invitation(request)
        if invitation and request.POST.get("next") == invitation.get_absolute_url():
            with suppress(Refusal):  # the invitation's page, which comes next, says why
                invitations.accept(invitation, user)
        return user
