"""C22: the two players of a battle agree to fight it by other rules than the campaign's."""

from dataclasses import replace

from campaign import store
from campaign.accounts.models import User
from campaign.models import Campaign
from campaign.services.arrangements import arranging
from campaign.services.engagements import members_of, players
from campaign.services.notices import Kind, tell
from games import services as games
from games.errors import Stale
from games.models import Game
from games.profiles import all_profiles
from rules.campaign import game
from rules.campaign.kinds import kind_of
from rules.campaign.scaling import scale_down
from rules.campaign.settings import CampaignSettings
from rules.campaign.state import EngagementKind
from rules.reasons import Refusal
from rules.score.profile import Profile

LEGIO = "legio-vi"


def rules_on_offer(settings: CampaignSettings) -> dict[str, Profile | None]:
    """The campaign's own copy of its profile stands in for whatever the club's has become."""
    own = {settings.profile.key: settings.profile} if settings.profile else {}
    return {LEGIO: None, **all_profiles(), **own}


def name_of(profile: Profile | None) -> str:
    return profile.name if profile else "Legio VI"


def played_by(settings: CampaignSettings, table: Game) -> Profile | None:
    return kind_of(table.setup).played_by(settings, table.setup).profile


def ask_for_rules(campaign: Campaign, by: User, key: str, rules: str) -> None:
    """They hold once both parties have asked. Asking for those in force turns a request down."""
    with arranging(campaign, by, key) as (engagement, party):
        state, table = store.load(campaign), engagement.table
        on_offer = rules_on_offer(state.settings)
        if rules not in on_offer or engagement.kind != EngagementKind.BATTLE:
            raise Refusal("Choose one of the site’s rules, for a battle.", "C22", field="rules")
        profile, asked, asked_by = (
            on_offer[rules],
            engagement.rules_asked,
            engagement.rules_asked_by,
        )
        is_in_force = profile == played_by(state.settings, table)
        if (asked, asked_by) == (rules, party) or (is_in_force and not asked):
            return
        if not is_in_force and table.status != Game.Status.UNPLAYED:
            raise Stale("The game has begun, so its rules can no longer change.")
        opponents = players(engagement, party.enemy, members_of(campaign))
        engagement.rules_asked = engagement.rules_asked_by = ""
        if is_in_force:
            verb = "chose to keep"
        elif asked == rules or not opponents:
            other = replace(state, settings=replace(state.settings, profile=profile))
            setup = scale_down(game.setup_for(other, state.engagements[key]), engagement.scale)
            games.set_out_again(table, setup, kind_of(setup).key)
            engagement.left_off, verb = {}, "agreed on"
        else:
            engagement.rules_asked, engagement.rules_asked_by, verb = rules, party, "asked for"
        text = f"{table.names[party]} {verb} {name_of(profile)} for the {engagement}."
        tell(campaign, opponents, Kind.GAME, text, path=engagement.get_absolute_url())
