"""What needs an umpire's attention in a campaign."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaign import store
from campaign.models import Campaign, Engagement
from campaign.services.attendance import roll_call
from campaign.services.engagements import open_engagements
from campaign.services.orders import current_submission
from campaign.services.results import is_held
from campaign.services.umpire.proxies import is_unreadable
from games.models import Game
from rules.campaign.state import Phase
from rules.words import and_list, mid_sentence, so_many

_PAUSES = {
    Campaign.Pause.BROKEN: ("Set aside", "Try the turn again", "resolve"),
    Campaign.Pause.SILENCE: ("Paused", "Start the clock", "resume"),
    Campaign.Pause.REWOUND: ("Rewound", "Resolve it again", "resolve"),
}
_REWOUND = "Change any result under Results, and then resolve the turn again."


@dataclass(frozen=True)
class Alert:
    label: str
    text: str
    action: str
    url: str
    urgent: bool = False


def alerts_in(campaign: Campaign) -> list[Alert]:
    """The most pressing first."""
    if not campaign.started or campaign.finished:
        return []
    games = (_game(each) for each in open_engagements(campaign))
    alerts = [*_clock(campaign), *filter(None, games), *_letters(campaign)]
    if campaign.pause == Campaign.Pause.BROKEN:
        # Its position is left unread, for that may be the very thing that is broken.
        alerts[:0] = _unreadable_orders(campaign)
    elif campaign.phase == Phase.ORDERS:
        alerts += _missing_orders(campaign)
    return sorted(alerts, key=lambda each: not each.urgent)


def _clock(campaign: Campaign) -> Iterator[Alert]:
    if campaign.paused and (pause := Campaign.Pause(campaign.pause)) in _PAUSES:
        label, action, page = _PAUSES[pause]
        url = reverse(f"admin:campaign_campaign_{page}", args=[campaign.pk])
        text = _REWOUND if pause is Campaign.Pause.REWOUND else str(pause.label)
        yield Alert(label, text, action, url, urgent=True)
    elif campaign.is_overdue(timezone.now()):
        url = reverse("admin:campaign_campaign_resolve", args=[campaign.pk])
        text = "The deadline has passed, and the site has not yet resolved the turn."
        yield Alert("Overdue", text, "Resolve it now", url, urgent=True)


def _game(engagement: Engagement) -> Alert | None:
    table, campaign = engagement.table, engagement.campaign
    url = reverse("admin:campaign_engagement_change", args=[engagement.pk])
    if table.status == Game.Status.SETTLED or is_held(engagement):
        return None
    if table.status == Game.Status.DISPUTED:
        text = f"The sides disagree about the {table}."
        return Alert("Dispute", text, "Settle the dispute", url, urgent=True)
    if table.status == Game.Status.REPORTED:
        text = f"The result of the {table} waits to be confirmed."
        return Alert("Unconfirmed", text, "See the report", url, bool(engagement.answer_by))
    if late := _lateness(engagement, campaign):
        return Alert("Overdue", f"The {table} {late}.", "Enter a result", url, urgent=True)
    return Alert("To fight", f"The {table} has no result yet.", "Enter a result", url)


def _lateness(engagement: Engagement, campaign: Campaign) -> str:
    now, agreed = timezone.now(), engagement.table.agreed_date
    if agreed and agreed < now:
        return f"was to be played on {campaign.club_time(agreed)}, and has no result"
    if engagement.turn < campaign.turn:
        return f"was held over from turn {engagement.turn}, and has no result"
    if campaign.phase == Phase.ENGAGEMENTS and campaign.deadline and campaign.deadline < now:
        return "has no result, and the deadline has passed"
    return ""


def _letters(campaign: Campaign) -> Iterator[Alert]:
    """Those of this turn and the last, to which no umpire has replied."""
    recent = campaign.letters.filter(
        Q(sender=None) | Q(recipient=None), turn__gte=campaign.turn - 1
    )
    in_order = recent.select_related("sender", "recipient").order_by("pk")
    latest = {letter.sender or letter.recipient: letter for letter in in_order}
    for letter in latest.values():
        if letter.sender:
            url = f"{reverse('campaign:letters', args=[campaign.slug])}?to={letter.sender.key}"
            yield Alert(
                "Letter", f"A letter from {mid_sentence(letter.sender.name)}.", "Read it", url
            )


def _unreadable_orders(campaign: Campaign) -> Iterator[Alert]:
    for side in campaign.sides.all():
        if (given := current_submission(side, campaign.turn)) and is_unreadable(given):
            url = reverse("admin:campaign_side_orders", args=[side.pk])
            text = f"The saved orders of {mid_sentence(side.name)} cannot be read."
            yield Alert("Broken", text, "Enter them again", url, urgent=True)


def _missing_orders(campaign: Campaign) -> Iterator[Alert]:
    for each in roll_call(campaign, store.load(campaign)).values():
        side, players = each.side, and_list([str(holder) for holder in each.holders])
        url = reverse("admin:campaign_side_orders", args=[side.pk])
        if side.missed_turns and players and not each.submission:
            text = f"{side} ({players}) has missed {so_many(side.missed_turns, 'turn')}."
            yield Alert("Absent", text, "Enter orders", url, urgent=True)
        elif each.missing:
            yield Alert("No orders yet", f"{side} ({players}).", "Enter orders", url)
