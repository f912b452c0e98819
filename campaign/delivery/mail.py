"""Notices as one plain email, and the link in it that stops any more."""

import re
import smtplib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import urlsplit
from uuid import uuid4

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.urls import reverse

from campaign.accounts.models import User
from campaign.delivery.failures import Deferred, Disallowed, Down, Rejected, Undelivered
from campaign.delivery.lines import link, one_line
from campaign.models import Notice

_SALT = "notices.unsubscribe"
_LONGEST_SUBJECT = 140
# News for everybody makes a poor subject when the same email asks something of its reader.
_PRESSING = (Notice.Kind.REMINDER, Notice.Kind.RESULT, Notice.Kind.GAME)
# Many servers refuse a sender only once the reader is named. In RFC 3463, 5.1.7 and 5.1.8 are the
# sender's address and 5.7 is policy. A server that gives no such code says it in words.
_ABOUT_THE_SITE = re.compile(rb"^5\.(1\.[78]|7\.\d+)\b|^(?!5\.[12]\.[1-6]).*\b(sender|relay)", re.I)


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
        _compose(reader, notices).send()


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
        raise Down(_refuses(refusal.smtp_code, "EMAIL_FROM and EMAIL_URL")) from refusal
    except smtplib.SMTPResponseException as refusal:
        raise Down(_refuses(refusal.smtp_code, "EMAIL_URL")) from refusal
    except OSError as error:
        raise Down(f"The mail server cannot be reached ({type(error).__name__}).") from error


def _refuses(code: int, setting: str) -> str:
    return f"The mail server refuses this site, with code {code}. Check {setting}."


def _failure(
    code: int, if_temporary: type[Undelivered], if_lasting: type[Undelivered]
) -> Undelivered:
    text = f"The mail server answered with code {code}."
    # A server that is closing down, or wants a password, says so at whatever step comes next.
    if code in (421, 530):
        return Down(text)
    if code < 500:
        return if_temporary(text)
    return if_lasting(_refuses(code, "EMAIL_FROM") if if_lasting is Disallowed else text)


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
            "Message-ID": f"<{uuid4().hex}@{urlsplit(settings.SITE_URL).hostname}>",
            "Auto-Submitted": "auto-generated",
            "List-Unsubscribe": f"<{stop}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        },
    )
