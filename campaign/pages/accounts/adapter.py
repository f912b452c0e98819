from contextlib import suppress
from typing import Any
from urllib.parse import urlencode, urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.core.mail import EmailMessage
from django.db import transaction
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from campaign.accounts.first_account import opens_first_account
from campaign.configuration.models import Site
from campaign.delivery import mail
from campaign.models import Invitation
from campaign.services import deeds, invitations
from games.links import link
from rules.reasons import Refusal

# Session keys: the link that brought a visitor to the sign-up page.
FIRST_ACCOUNT = "first_account"
INVITATION = "invitation"


def _invitation(request: HttpRequest) -> Invitation | None:
    token = getattr(request, "session", {}).get(INVITATION)  # an early error page has no session
    return Invitation.objects.open().filter(token=token).first() if token else None


def sign_in_url(request: HttpRequest) -> str:
    """Signing in leads on to the invitation that brought the visitor, or else back to this page."""
    if invitation := _invitation(request):
        after = invitation.get_absolute_url()
    elif request.path.startswith("/accounts/"):
        after = request.GET.get("next", "")
    else:
        after = request.get_full_path() if request.method == "GET" and request.path != "/" else ""
    return reverse("account_login") + (f"?{urlencode({'next': after})}" if after else "")


class ClubAdapter(DefaultAccountAdapter):
    """A club's site is not open to all comers: an account needs a link from somebody."""

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return (
            Site.current().is_open_to_all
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

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        invitation = _invitation(request)
        return invitation.get_absolute_url() if invitation else reverse("home")

    get_signup_redirect_url = get_login_redirect_url

    def can_delete_email(self, email_address: EmailAddress) -> bool:
        """Only a change can be cancelled, and an old tab may offer to cancel one that is made."""
        return bool(email_address.email != email_address.user.email)

    def login(self, request: HttpRequest, user: Any) -> None:
        super().login(request, user)
        if resets := deeds.recent_resets(user):
            warning = render_to_string("account/messages/resets.txt", {"resets": resets})
            messages.warning(request, warning.strip())

    def format_email_subject(self, subject: str) -> str:
        return f"[{Site.current()}] {subject}"

    def render_mail(self, *args: Any, **kwargs: Any) -> EmailMessage:
        return mail.addressed_from(Site.current(), super().render_mail(*args, **kwargs))

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        with mail.handing_over():
            super().send_mail(template_prefix, email, context)

    # An email is often read on another machine than the one that asked for it.

    def get_reset_password_from_key_url(self, key: str) -> str:
        return link(urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return link(reverse("account_confirm_email", args=[emailconfirmation.key]))
