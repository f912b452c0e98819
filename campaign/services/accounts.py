"""What whoever runs the site may change about somebody else's account."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.urls import reverse

from campaign.accounts.models import User
from campaign.configuration.models import Deed
from campaign.services.deeds import as_operator, disclose, recent_resets
from campaign.services.departures import delete_account
from rules.reasons import Refusal


@transaction.atomic
def manage_account(by: User, user: User, *, name: str, is_active: bool, is_superuser: bool) -> None:
    """Never the password or email address, either of which would be a way into a rival's seat."""
    as_operator(by)
    operators = User.objects.select_for_update().filter(is_superuser=True, is_active=True)
    if list(operators) == [user] and not (is_active and is_superuser):
        raise Refusal("Somebody has to run this site. Give another account that right first.")
    account = User.objects.filter(pk=user.pk)
    was = account.get()
    account.update(name=name, is_active=is_active, is_superuser=is_superuser)
    if name != was.name and user != by:
        disclose(Deed.Kind.RENAME, by, user)
    if is_active != was.is_active:
        disclose(Deed.Kind.UNLOCK if is_active else Deed.Kind.LOCK, by, user)
    if is_superuser != was.is_superuser:
        disclose(Deed.Kind.PROMOTE if is_superuser else Deed.Kind.DEMOTE, by, user)


@transaction.atomic
def erase_account(by: User, user: User) -> None:
    as_operator(by)
    delete_account(user)
    disclose(Deed.Kind.ERASE, by)


def reset_path(by: User | None, user: User) -> str:
    """Where `user` can choose a new password, once. Nobody as `by` is the server's own terminal."""
    if by:
        as_operator(by)
    disclose(Deed.Kind.RESET_LINK, by, user)
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)


@transaction.atomic
def reset_password(user: User, password: str) -> None:
    """By any link, since whoever controls the mail server can open an emailed one too."""
    # Somebody who got in by an earlier link must not keep a way back.
    if earliest := recent_resets(user).last():
        user.auth_token_set.filter(created__gte=earliest.at).delete()
    user.set_password(password)
    user.save(update_fields=["password"])
    disclose(Deed.Kind.RESET, None, user)
