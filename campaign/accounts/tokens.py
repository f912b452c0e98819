"""API tokens. Only a digest is kept, so a token is shown once, when it is made."""

from knox.models import AuthToken

from campaign.accounts.models import User
from rules.reasons import Refusal

MOST_TOKENS = 50


def issue_token(user: User) -> str:
    if AuthToken.objects.filter(user=user).count() >= MOST_TOKENS:
        raise Refusal(f"An account has {MOST_TOKENS} tokens at most. Revoke one first.")
    _, token = AuthToken.objects.create(user)
    return str(token)


def revoke_token(user: User, token_key: str) -> None:
    AuthToken.objects.filter(user=user, token_key=token_key).delete()
