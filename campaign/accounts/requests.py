from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from campaign.accounts.models import User

Visitor = User | AnonymousUser


class SignedInRequest(HttpRequest):
    """What a view behind `login_required` receives."""

    user: User
