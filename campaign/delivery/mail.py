"""Notices as one plain email, and the link in it that stops any more."""

import re
import smtplib
import socket
import ssl
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.urls import reverse

from campaign.accounts.models import User
from campaign.configuration.models import Site
from campaign.delivery.failures import Deferred, Disallowed, Down, Rejected, Undelivered
from campaign.delivery.lines import one_line
from campaign.models import Notice
from games.links import link

_SALT = "notices.unsubscribe"
_LONGEST_SUBJECT = 140
# News for everybody makes a poor subject when the same email asks something of its reader.
_PRESSING = (Notice.Kind.REMINDER, Notice.Kind.RESULT, Notice.Kind.GAME)
# Many servers refuse a sender only once the reader is named. In RFC 3463, 5.1.7 and 5.1.8 are the
# sender's address and 5.7 is policy. A server that gives no such code says it in words.
_ABOUT_THE_SITE = re.compile(rb"^5\.(1\.[78]|7\.\d+)\b|^(?!5\.[12]\.[1-6]).*\b(sender|relay)", re.I)
_WRONG_WAY = "Check the port and the encryption: 587 goes with STARTTLS, and 465 with SSL/TLS."
# What stops a conversation with the server before any message. The first that fits is given.
_CAUSES: tuple[tuple[type[OSError], str], ...] = (
    (
        smtplib.SMTPAuthenticationError,
        "The mail server refuses the login or the password. Many providers want an app password, "
        "made in your account’s security settings.",
    ),
    (
        smtplib.SMTPNotSupportedError,
        f"The mail server does not offer that encryption, or a login, on this port. {_WRONG_WAY}",
    ),
    (smtplib.SMTPResponseException, "The mail server turns this site away. Ask its provider why."),
    (smtplib.SMTPServerDisconnected, f"The mail server hung up, or said nothing. {_WRONG_WAY}"),
    (smtplib.SMTPException, "The mail server offers no way of signing in that this site knows."),
    (
        ssl.SSLCertVerificationError,
        "The mail server’s certificate cannot be trusted. Check that the server’s name is the one "
        "that its provider gives, and that this computer’s date is right.",
    ),
    (ssl.SSLError, f"The mail server does not speak that encryption on this port. {_WRONG_WAY}"),
    (
        socket.gaierror,
        "No mail server of that name can be found. Check its spelling, and that this computer is "
        "online.",
    ),
    (ConnectionRefusedError, "The mail server cannot be reached on that port. Check the port."),
    (
        OSError,
        "The mail server cannot be reached. Check its name and port. Some networks and hosts "
        "block email, and may allow port 2525.",
    ),
)


def unsubscribe_path(user: User) -> str:
    return reverse("notices:unsubscribe", args=[signing.Signer(salt=_SALT).sign(str(user.pk))])


def subscriber(token: str) -> User | None:
    try:
        key = signing.Signer(salt=_SALT).unsign(token)
    except signing.BadSignature:
        return None
    return User.objects.filter(pk=key, is_active=True).first()


def send(reader: User, notices: Sequence[Notice]) -> None:
    """The notices are of one campaign. Raises `Undelivered`."""
    with handing_over():
        addressed_from(Site.current(), _compose(reader, notices)).send()


def send_test(site: Site, to: str) -> None:
    """By settings that may not have been saved. Raises `Undelivered`."""
    body = f"The site at {link('/')} can send email.\n"
    with handing_over():
        addressed_from(site, EmailMessage(f"[{site}] A test message", body, to=[to])).send()


def addressed_from(site: Site, message: EmailMessage) -> EmailMessage:
    """Gives any email the site's sender and its mail server, unless the environment has one."""
    message.from_email = site.sender
    if site.mail_host and not settings.SENDS_EMAIL:
        message.connection = EmailBackend(
            host=site.mail_host,
            port=site.mail_port,
            username=site.mail_login,
            password=site.mail_password,
            use_tls=site.mail_encryption == Site.Encryption.STARTTLS,
            use_ssl=site.mail_encryption == Site.Encryption.TLS,
        )
    return message


@contextmanager
def handing_over() -> Iterator[None]:
    """Around the sending of any one email: turns what goes wrong into an `Undelivered`."""
    try:
        yield
    except smtplib.SMTPRecipientsRefused as refusal:
        ((code, words),) = refusal.recipients.values()
        if_lasting = Disallowed if _ABOUT_THE_SITE.search(words) else Rejected
        raise _failure(code, Deferred, if_lasting) from refusal
    except smtplib.SMTPDataError as refusal:
        raise _failure(refusal.smtp_code, Down, Disallowed) from refusal
    except smtplib.SMTPSenderRefused as refusal:
        raise _failure(refusal.smtp_code, Down, Down) from refusal
    except OSError as error:  # as all of smtplib's are
        why = next(words for kind, words in _CAUSES if isinstance(error, kind))
        raise Down(why + _naming("EMAIL_URL")) from error


def _naming(variable: str) -> str:
    return f" This is set by {variable}." if settings.SENDS_EMAIL else ""


def _failure(
    code: int, if_temporary: type[Undelivered], if_lasting: type[Undelivered]
) -> Undelivered:
    # A server that is closing down, or wants a password, says so at whatever step comes next.
    if code == 530:
        return Down(f"The mail server wants a login, or encryption.{_naming('EMAIL_URL')}")
    if code < 500:
        failure = Down if code == 421 else if_temporary
        return failure(f"The mail server is busy, and says to try later (code {code}).")
    if if_lasting is Rejected:
        return Rejected(f"The mail server refuses the reader’s address (code {code}).")
    return if_lasting(
        f"The mail server will not take mail from this sender (code {code}). Send from an "
        f"address that belongs to the login.{_naming('EMAIL_FROM')}"
    )


def _compose(reader: User, notices: Sequence[Notice]) -> EmailMessage:
    campaign = notices[0].campaign
    foremost = next((each for each in notices if each.kind in _PRESSING), notices[0])
    subject = one_line(f"[{campaign}] {foremost.worded_for(reader)}", _LONGEST_SUBJECT)
    stop = link(unsubscribe_path(reader))
    news = "".join(f"{each.worded_for(reader)}\n{link(each.path)}\n\n" for each in notices)
    return EmailMessage(
        # A mail program would decode "=?...?=" into whatever it spells.
        subject=subject.replace("=?", "= ?"),
        body=f"{news}-- \n{one_line(campaign)}, on Praetorium\n"
        f"Choose your notices: {link(reverse('notices:preferences'))}\n"
        f"Stop these emails: {stop}\n",
        to=[reader.email],
        headers={
            "Message-ID": f"<{uuid4().hex}@{urlsplit(link('')).hostname}>",
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
