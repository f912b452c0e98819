"""Whoever runs the site often plays too, so all that could open a seat or a secret is made known.

A notice can be read by somebody who has got into its reader's seat, and goes with its campaign.
The log cannot be changed, and each sign-in repeats what it lately says of that account's password.
"""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.models import User
from campaign.configuration.models import Deed
from campaign.models import Campaign, Member
from campaign.services.notices import Kind, post_to_channel, tell

LATELY = timedelta(days=30)
_DOUBLE_TAP = timedelta(minutes=1)
# Whoever gains or loses the running of the site matters to everybody.
_ABOUT_EVERYBODY = (Deed.Kind.PROMOTE, Deed.Kind.DEMOTE)
# A notice keeps its words, so these leave the member's name to be put in front when it is shown.
_AFTER_THE_NAME: dict[str, str] = {
    Deed.Kind.RESET_LINK: "can have a new password set, by a link that {by} has made.",
    Deed.Kind.RESET: "has had a new password set, by a link.",
    Deed.Kind.PROMOTE: "now runs the site too, by leave of {by}.",
    Deed.Kind.DEMOTE: "no longer runs the site, by order of {by}.",
    Deed.Kind.LOCK: "has been locked out of the site by {by}.",
    Deed.Kind.UNLOCK: "has been let back into the site by {by}.",
    Deed.Kind.RENAME: "is the name that {by} has given to a member. The site’s log says to whom.",
}


def as_operator(by: User) -> None:
    if not by.is_superuser:
        raise PermissionDenied("Only somebody who runs this site can do that.")


@transaction.atomic
def disclose(kind: Deed.Kind, by: User | None, about: User | None = None, detail: str = "") -> None:
    """Logs it, and gives one notice to each person whom it touches."""
    same = {"kind": kind, "by": by, "about": about, "detail": detail}
    just_told = Deed.objects.filter(at__gt=timezone.now() - _DOUBLE_TAP).values(*same).first()
    deed = Deed.objects.create(**same)
    if just_told != same | {"by": by and by.pk, "about": about and about.pk}:
        _tell_those_touched(deed)


def _tell_those_touched(deed: Deed) -> None:
    text, path = str(deed), reverse("site:log")
    campaigns = Campaign.objects.order_by("-pk")
    if deed.about:
        text = _AFTER_THE_NAME[deed.kind].format(by=deed.by or "whoever runs this site")
        if deed.kind not in _ABOUT_EVERYBODY:
            campaigns = campaigns.filter(members__user=deed.about)
    told: set[int] = set()
    for campaign in sorted(campaigns, key=lambda each: each.finished):
        members = list(campaign.members.exclude(user__in=told))
        tell(campaign, members, Kind.SITE, text, path=path, person=deed.about)
        told.update(each.user_id for each in members)
        if not campaign.finished:
            post_to_channel(campaign, Kind.SITE, text, path=path, person=deed.about)


def log_for(user: User) -> QuerySet[Deed]:
    """All but what was done to the accounts of people with whom they share no campaign."""
    deeds = Deed.objects.select_related("by", "about")
    if user.is_superuser:
        return deeds
    fellows = Member.objects.filter(campaign__members__user=user).values("user")
    theirs = Q(about=user) | Q(about__in=fellows)
    return deeds.filter(theirs | Q(about=None) | Q(kind__in=_ABOUT_EVERYBODY))


def recent_resets(user: User) -> QuerySet[Deed]:
    return Deed.objects.filter(kind=Deed.Kind.RESET, about=user, at__gt=timezone.now() - LATELY)
