"""Exporting a campaign, and importing one whole or not at all."""

from contextlib import ExitStack
from typing import IO

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone

from campaign.accounts.models import User
from campaign.archive.reading import read_archive
from campaign.archive.storing import store_campaign, store_games
from campaign.archive.writing import write_campaign
from campaign.models import Campaign
from campaign.roles import roles_in
from campaign.services.campaigns import RESERVED_SLUGS, free_slug
from campaign.services.clock import scheduled_deadline
from campaign.services.engagements import open_to_all, reseat
from campaign.services.letters import letters_for
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce
from campaign.services.seeds import replace_seed
from games.files.text import quoted
from rules.reasons import Refusal


def export_campaign(campaign: Campaign, by: User | None) -> bytes:
    """With nobody as `by`, it is for whoever runs the server, who has the database anyway."""
    with changing(campaign):
        roles = by and roles_in(campaign, by)
        if roles and not roles.sees_everything:
            raise PermissionDenied(
                "An export holds every side’s secrets, so until the campaign is over only an "
                "umpire can make one."
            )
        data = write_campaign(campaign, letters_for(roles) if roles else campaign.letters.all())
        if not campaign.finished:
            _announce(campaign, by, "has exported the campaign, with every side’s secrets.")
        return data


def import_campaign(file: IO[bytes], by: User | None, *, slug: str = "") -> Campaign:
    """A new campaign. Members with an account here keep their roles, and `by` organises it."""
    if slug:
        _check_free(slug)
    archive = read_archive(file, uploaded=by is not None)
    campaign = archive.campaign
    with ExitStack() as on_failure:
        try:
            with transaction.atomic():
                people = store_campaign(archive, slug or free_slug(campaign.slug))
                if not campaign.finished:
                    replace_seed(campaign)
                    campaign.save()
                store_games(archive, people, on_failure)
                with changing(campaign):
                    _seat_members(campaign, by)
                    _set_clock(campaign)
        except IntegrityError:
            raise Refusal("Another campaign has just taken that address.", field="slug") from None
        on_failure.pop_all()
    return campaign


def _announce(campaign: Campaign, by: User | None, deed: str) -> None:
    announce(campaign, Kind.SEATS, deed if by else f"Whoever runs this site {deed}", person=by)


def _check_free(slug: str) -> None:
    try:
        Campaign._meta.get_field("slug").run_validators(slug)
    except ValidationError:
        raise Refusal(
            "An address has up to 60 letters, digits, hyphens and underscores.", field="slug"
        ) from None
    if slug in RESERVED_SLUGS or Campaign.objects.filter(slug=slug).exists():
        raise Refusal(f"The address {quoted(slug)} is taken. Choose another.", field="slug")


def _seat_members(campaign: Campaign, by: User | None) -> None:
    campaign.members.filter(user__is_active=False).delete()
    campaign.tenures.filter(user__is_active=False, last_turn=None).update(last_turn=campaign.turn)
    if by:
        campaign.members.update_or_create(user=by, defaults={"organiser": True})
    if campaign.finished:
        open_to_all(campaign)
    else:
        reseat(campaign)
    secrets = "" if campaign.finished else " that shows every side’s secrets"
    _announce(campaign, by, f"has imported this campaign, from a file{secrets}.")


def _set_clock(campaign: Campaign) -> None:
    """Nothing falls due for the time that the campaign spent in a file."""
    now = timezone.now()
    if campaign.deadline and campaign.deadline <= now:
        campaign.deadline = scheduled_deadline(campaign, now)
    campaign.engagements.open().filter(computer_at__lte=now).update(computer_at=None)
