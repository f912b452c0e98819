"""C24: the organiser or an umpire changes a rule, from the next turn on."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign, Record, Ruling
from campaign.scenarios.house_rules import DEFAULTS, Flat, differences_in, settings_from, values_of
from campaign.scenarios.rulebook import changes
from campaign.services import turns
from campaign.services.locking import changing
from campaign.services.rulings import log_ruling
from rules.campaign import rule_changes


def may_change_rules(campaign: Campaign, user: User) -> bool:
    member = campaign.members.filter(user=user).first()
    return bool(member and (member.organiser or member.umpire))


def change_rules(campaign: Campaign, by: User, values: Flat, reason: str) -> bool:
    """Says whether anything was different, so that a double tap acts once."""
    with changing(campaign):
        if not may_change_rules(campaign, by):
            raise PermissionDenied("Only an organiser or an umpire can change the rules.")
        state = store.load(campaign)
        before = state.next_settings or state.settings
        wanted = differences_in(dict.fromkeys(DEFAULTS) | values_of(before) | values)
        after = replace(settings_from(wanted), profile=before.profile)
        if not (words := "; ".join(changes(before, after))):
            return False
        events = rule_changes.change_rules(state, after, words)
        turns.record(campaign, state, Record.Step.RULING, events)
        text = f"The rules change from turn {state.turn + 1} on. {words}."
        log_ruling(
            campaign, by, Ruling.Kind.CORRECTION, text, reason, record=campaign.records.last()
        )
        return True
