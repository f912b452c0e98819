"""The two pages of allauth's that send an email while their reader waits."""

import logging
from typing import Any

from allauth.account import views
from allauth.account.adapter import get_adapter
from allauth.account.forms import AddEmailForm
from allauth.account.models import EmailAddress
from allauth.core import ratelimit
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.views.generic import FormView

from campaign.accounts.models import User
from campaign.configuration.models import Site
from campaign.delivery.failures import Rejected, Undelivered

logger = logging.getLogger(__name__)


class ChangeEmailForm(AddEmailForm):
    """allauth takes an unverified address for a change not yet made, and sign-up verifies none."""

    user: User

    def clean_email(self) -> str:
        email = self.cleaned_data["email"].lower()
        if email == self.user.email.lower():
            raise get_adapter().validation_error("duplicate_email")
        if User.objects.filter(email__iexact=email).exists():
            raise get_adapter().validation_error("email_taken")
        return str(email)

    def save(self, request: HttpRequest) -> EmailAddress:
        addresses = self.user.emailaddress_set
        new, created = addresses.get_or_create(email=self.cleaned_data["email"])
        sends_email = Site.current().sends_email
        if sends_email:
            try:
                new.send_confirmation(request)
            except Undelivered:
                if created:
                    new.delete()
                raise
        with transaction.atomic():
            if not sends_email:  # so no link could come
                new.set_as_primary()
            addresses.exclude(email__in=[new.email, new.user.email]).delete()
        return new


class SaysIfUnsent(FormView[Any]):
    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().post(request, *args, **kwargs)
        except Undelivered as failure:
            logger.warning("An account’s email was not sent. %s", failure)
            if isinstance(failure, Rejected):
                advice = "The mail server refuses that address. Check that it is right."
            else:
                advice = "The fault is the site’s. Try again later, or tell whoever runs it."
            messages.error(request, f"The email could not be sent. {advice}")
            typed = {"data": None, "files": None, "initial": {"email": request.POST.get("email")}}
            form = self.get_form_class()(**self.get_form_kwargs() | typed)
            return self.render_to_response(self.get_context_data(form=form))


class ChangeEmail(SaysIfUnsent, views.EmailView):
    form_class = ChangeEmailForm

    def form_valid(self, form: ChangeEmailForm) -> HttpResponse:
        email = form.cleaned_data["email"]
        too_many = ratelimit.consume_or_429(self.request, action="confirm_email", key=email)
        return too_many or super().form_valid(form)


class ResetPassword(SaysIfUnsent, views.PasswordResetView):
    pass
