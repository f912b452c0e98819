import re
from email.utils import formataddr, parseaddr
from urllib.parse import urlsplit

from django.conf import settings
from django.core.cache import cache
from django.db import models, transaction
from django.utils import timezone

from campaign.schedule import USUAL_ZONE

_CURRENT = "site"


class Site(models.Model):
    """One row, or none while nothing is chosen. The properties let the environment win."""

    class Encryption(models.TextChoices):
        STARTTLS = "starttls", "STARTTLS, usually on port 587"
        TLS = "tls", "SSL/TLS, usually on port 465"
        NONE = "none", "None"

    name = models.CharField("the club’s name", max_length=60, blank=True)
    time_zone = models.CharField(max_length=64, default=USUAL_ZONE)
    open_signup = models.BooleanField(default=False)

    address = models.CharField(max_length=200, blank=True)
    proposed_address = models.CharField(max_length=200, blank=True)
    former_addresses = models.JSONField(
        default=list, blank=True, help_text="Still answered, so that old links keep working."
    )

    mail_host = models.CharField(max_length=200, blank=True)
    mail_port = models.PositiveIntegerField(default=587)
    mail_encryption = models.CharField(
        max_length=10, choices=Encryption, default=Encryption.STARTTLS
    )
    mail_login = models.CharField(max_length=200, blank=True)
    mail_password = models.CharField(max_length=500, blank=True)
    mail_sender = models.EmailField(blank=True)

    backup_error = models.TextField(blank=True, help_text="Why the last daily backup failed.")

    def __str__(self) -> str:
        return self.name or "Praetorium"

    @classmethod
    def stored(cls) -> "Site":
        return cls.objects.first() or cls(pk=1)

    @classmethod
    def current(cls) -> "Site":
        """Each process keeps a copy for a few seconds, so that few requests pay for a query."""
        site = cache.get_or_set(_CURRENT, cls.stored, settings.SITE_KEPT_SECONDS)
        assert isinstance(site, cls)
        return site

    @classmethod
    def change(cls, **changes: object) -> None:
        cls.objects.update_or_create(pk=1, defaults=changes)
        # Now for this transaction's sake, and again in case another thread has read meanwhile.
        cache.delete(_CURRENT)
        transaction.on_commit(lambda: cache.delete(_CURRENT))

    @property
    def chosen_address(self) -> str:
        return settings.PUBLIC_URL or self.address

    @property
    def known_addresses(self) -> list[str]:
        return list(filter(None, [self.address, self.proposed_address, *self.former_addresses]))

    @property
    def is_open_to_all(self) -> bool:
        return self.open_signup if settings.OPEN_SIGNUP is None else settings.OPEN_SIGNUP

    @property
    def sends_email(self) -> bool:
        return settings.SENDS_EMAIL or bool(self.mail_host)

    @property
    def sender(self) -> str:
        return settings.EMAIL_FROM or formataddr((str(self), self.sender_address))

    @property
    def lacks_a_sender(self) -> bool:
        """The last resort suits only a relay on the same machine, so the operator is warned."""
        return self.sends_email and self.sender_address == "praetorium@localhost"

    @property
    def sender_address(self) -> str:
        if given := parseaddr(settings.EMAIL_FROM)[1] or self.mail_sender:
            return given
        # Most servers take mail only from the account that signs in.
        login = (settings.EMAIL_HOST_USER or "") if settings.SENDS_EMAIL else self.mail_login
        if "@" in login:
            return login
        host = urlsplit(self.chosen_address).hostname or ""
        is_domain = re.search(r"\.[a-z]", host)  # a bare IP address is not
        return f"praetorium@{host if is_domain else 'localhost'}"


def chosen_address() -> str:
    return Site.current().chosen_address


class Deed(models.Model):
    """Something that could open a member's seat or secrets. No page changes or deletes one."""

    class Kind(models.TextChoices):
        """Each label is a sentence, to be filled in from the deed."""

        RESET_LINK = "reset-link", "{by} made a link that sets a new password for {about}."
        RESET = "reset", "A new password was set for {about}, by a link."
        MAIL = (
            "mail",
            "{by} set the site to send its email through {detail}. Whoever controls that can "
            "read the emails, password resets among them.",
        )
        NO_MAIL = "no-mail", "{by} stopped the site’s email."
        ADDRESS = "address", "{by} changed the site’s address to {detail}."
        DOWNLOAD = (
            "download",
            "{by} downloaded a backup of the site. It holds every side’s secrets, and the seeds "
            "of the dice.",
        )
        RESTORE = (
            "restore",
            "The site was restored from a backup of {detail}. Whatever was done after that is "
            "lost, so check your orders.",
        )
        PROMOTE = "promote", "{by} let {about} run the site too."
        DEMOTE = "demote", "{by} took away the right of {about} to run the site."
        LOCK = "lock", "{by} locked {about} out of the site."
        UNLOCK = "unlock", "{by} let {about} sign in again."
        RENAME = "rename", "{by} changed the name shown for {about}."
        ERASE = "erase", "{by} erased a member’s account."

    kind = models.CharField(max_length=10)
    by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    about = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True, related_name="+"
    )
    detail = models.CharField(max_length=500, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        """With usernames, since whoever runs the site can change the names that are shown."""
        by = self.by.full_name if self.by else "Whoever runs this site"
        about = self.about.full_name if self.about else ""
        return self.Kind(self.kind).label.format(by=by, about=about, detail=self.detail)
