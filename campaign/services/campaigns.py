"""Creating, starting and deleting a campaign."""

import secrets
from itertools import count

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify

from campaign import store
from campaign.accounts.models import User
from campaign.configuration.models import Site
from campaign.models import Campaign
from campaign.roles import as_organiser
from campaign.scenarios.files import write_scenario
from campaign.scenarios.format import Scenario
from campaign.scenarios.opening import opening_state
from campaign.schedule import Schedule, Unscheduled, Weekly
from campaign.services.clock import scheduled_deadline, what_is_due
from campaign.services.engagements import open_to_all
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce
from campaign.services.seats import take_side
from games import codec
from games import services as games
from games.models import Game
from rules.campaign.levels import Level
from rules.dice import commitment
from rules.reasons import Refusal

# Addresses beside the campaigns' own, under /campaigns/.
RESERVED_SLUGS = ("new", "solo", "join", "import")


def new_seed() -> dict[str, str]:
    seed = secrets.token_hex(32)
    return {"seed": seed, "seed_hash": commitment(seed)}


def free_slug(name: str) -> str:
    stem = slugify(name)[:50].strip("-_") or "campaign"
    taken = {
        *RESERVED_SLUGS,
        *Campaign.objects.filter(slug__startswith=stem).values_list("slug", flat=True),
    }
    candidates = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(slug for slug in candidates if slug not in taken)


def create_campaign(
    by: User,
    scenario: Scenario,
    *,
    name: str = "",
    schedule: Schedule | None = None,
    time_zone: str = "",
    ends_early: bool = True,
    public: bool = False,
    slug: str = "",
) -> Campaign:
    """The armies are put on the map here, once, so that starting has nothing to copy."""
    state = opening_state(scenario)
    name = name or scenario.title
    try:
        with transaction.atomic():
            campaign = Campaign.objects.create(
                slug=slug or free_slug(name),
                name=name,
                public=public,
                schedule_data=codec.dump(Schedule, schedule or Weekly()),
                time_zone=time_zone or Site.current().time_zone,
                ends_early=ends_early,
                **new_seed(),
            )
            store.create(campaign, state, write_scenario(scenario).decode())
            campaign.members.create(user=by, organiser=True)
            campaign.invitations.create()
    except IntegrityError:
        raise Refusal("Another campaign has just taken that name.", field="name") from None
    return campaign


def start(campaign: Campaign, by: User) -> None:
    """Opens the first turn. The computer plays any side that nobody holds."""
    with changing(campaign):
        as_organiser(campaign, by)
        if campaign.started:
            return
        campaign.started_at = timezone.now()
        campaign.deadline = scheduled_deadline(campaign, campaign.started_at)
        announce(campaign, Kind.TURN, f"The campaign has begun. {what_is_due(campaign)}")


@transaction.atomic
def start_solo(
    by: User, scenario: Scenario, side_key: str, time_zone: str = "", level: Level = Level.USUAL
) -> Campaign:
    """A campaign with no deadlines, in which the computer plays every other side."""
    if side_key not in (side.key for side in scenario.sides):
        raise Refusal("Choose one of the scenario’s sides.", field="side")
    campaign = create_campaign(
        by,
        scenario,
        name=f"{scenario.title[:90]} (solo)",
        schedule=Unscheduled(),
        time_zone=by.time_zone or time_zone,
    )
    campaign.sides.update(level=level)
    take_side(campaign, by, campaign.sides.get(key=side_key))
    start(campaign, by)
    return campaign


def describe(campaign: Campaign, by: User, *, name: str, public: bool) -> None:
    with changing(campaign):
        as_organiser(campaign, by)
        campaign.name, campaign.public = name, public
        if campaign.finished:
            open_to_all(campaign)


@transaction.atomic
def delete_campaign(campaign: Campaign, by: User, confirmation: str) -> None:
    with changing(campaign):
        as_organiser(campaign, by)
        if confirmation.strip().casefold() != campaign.slug:
            raise Refusal(f"Type {campaign.slug} to delete the campaign.", field="confirmation")
    tables = list(Game.objects.filter(engagement__campaign=campaign))
    campaign.delete()
    for table in tables:
        games.discard_game(table)
