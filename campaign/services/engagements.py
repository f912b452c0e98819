"""Giving each engagement its game, and keeping the game's access list in step with the seats."""

from datetime import timedelta

from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone

from campaign import store
from campaign.models import Campaign, Deputy, Engagement, Member
from campaign.services.notices import Kind, post_to_channel, tell
from campaign.staff import Staff
from games import services as games
from games.models import Game
from rules.campaign import game
from rules.campaign.kinds import kind_of
from rules.campaign.line_up import as_chosen
from rules.campaign.position import force_name
from rules.campaign.scaling import scale_down
from rules.campaign.state import EngagementKind, State
from rules.campaign.summons import is_asked_for, is_played_at_once
from rules.campaign.tables import is_lopsided, set_out_like
from rules.dice import derive_seed
from rules.results import Party
from rules.words import mid_sentence

_TITLES = {
    EngagementKind.BATTLE: "Battle of {}",
    EngagementKind.ASSAULT: "Assault on {}",
    EngagementKind.SALLY: "Sally from {}",
}


def open_engagements(campaign: Campaign) -> QuerySet[Engagement]:
    return campaign.engagements.open().select_related("game").prefetch_related("deputies")


def players(engagement: Engagement, party: Party, members: list[Member]) -> list[Member]:
    """Those who hold one of the party's sides, and their deputies."""
    deputies = {each.member_id for each in engagement.deputies.all() if each.party == party}
    sides = engagement.sides_of(party)
    return [each for each in members if each.pk in deputies or each.side_key in sides]


def fighters(engagement: Engagement, party: Party, members: list[Member]) -> list[Member]:
    """C21: those of its players whose game it is. The rest may watch it, or step in."""
    campaign, playing = engagement.campaign, players(engagement, party, members)
    if not any(each.army for each in playing):
        return playing
    sides, allowed = engagement.sides_of(party), store.load(campaign).settings.missed_turns
    found = [each for each in playing if each.side_key not in sides]
    for side in sides:
        staff = Staff([it for it in playing if it.side_key == side], campaign.turn, allowed)
        found += staff.fighters(getattr(engagement, party)["armies"])
    return found


def party_played_by(engagement: Engagement, member: Member | None) -> Party | None:
    return next((p for p in Party if member and players(engagement, p, [member])), None)


def uninvolved(engagement: Engagement, members: list[Member]) -> list[Member]:
    playing = [member for party in Party for member in players(engagement, party, members)]
    return [member for member in members if member not in playing]


def members_of(campaign: Campaign) -> list[Member]:
    return list(campaign.members.with_sides().select_related("user"))


def referees(engagement: Engagement, members: list[Member]) -> list[Member]:
    """C7, C16: other members see the troops only when there is a dispute for them to decide."""
    others = uninvolved(engagement, members)
    everybody = engagement.table.status == Game.Status.DISPUTED or engagement.campaign.finished
    return [member for member in others if everybody or member.umpire]


def deciders(engagement: Engagement, members: list[Member]) -> list[Member]:
    """C7: a dispute is put to the umpires if there are any, and otherwise to the uninvolved."""
    judges = referees(engagement, members)
    return [member for member in judges if member.umpire] or judges


def yet_to_answer(engagement: Engagement, members: list[Member]) -> list[Member]:
    """The players of each party that has given no report."""
    reporters = engagement.table.reports.filter(withdrawn=False).values_list("party", flat=True)
    silent = (party for party in Party if party not in reporters)
    return [member for party in silent for member in fighters(engagement, party, members)]


def seat_players(engagement: Engagement, members: list[Member]) -> None:
    games.set_access(
        engagement.table,
        {party: [each.user for each in players(engagement, party, members)] for party in Party},
        [each.user for each in referees(engagement, members)],
        aides=[
            each.user
            for party in Party
            for each in set(players(engagement, party, members))
            - set(fighters(engagement, party, members))
        ],
    )


def reseat(campaign: Campaign) -> None:
    """After a change of roles. Past games too, for their troops are still secret."""
    members = members_of(campaign)
    games_played = campaign.engagements.exclude(game=None).select_related("game")
    for engagement in games_played.prefetch_related("deputies", "game__seats"):
        seat_players(engagement, members)


def open_to_all(campaign: Campaign) -> None:
    """C16: everything opens to the members when the campaign ends."""
    reseat(campaign)
    audience = Game.Audience.EVERYONE if campaign.public else Game.Audience.SEATED
    for table in Game.objects.filter(engagement__campaign=campaign):
        games.publish(table, audience)


def lay_tables(campaign: Campaign, state: State) -> None:
    """Gives new engagements their games, and seals those of engagements that are over."""
    tables = Game.objects.filter(engagement__campaign=campaign)
    for table in tables.filter(engagement__stage=Engagement.Stage.VOID, void=False):
        games.make_void(table)
    for table in tables.filter(engagement__stage=Engagement.Stage.FOUGHT, sealed=False):
        games.seal(table)
    new = list(campaign.engagements.open().filter(game=None))
    members = members_of(campaign) if new else []
    for engagement in new:
        _lay_table(engagement, state)
        prefetch_related_objects([engagement], "deputies")
        seat_players(engagement, members)
        if engagement.table.is_open and not is_played_at_once(
            state, state.engagements[engagement.key]
        ):
            _call_to_arms(engagement, members)


def _lay_table(engagement: Engagement, state: State) -> None:
    fight = state.engagements[engagement.key]
    setup = game.setup_for(state, fight)
    campaign = engagement.campaign
    if not _take_over_game(engagement, state):
        engagement.game = games.create_game(
            kind_of(setup).key,
            setup,
            title=_TITLES[fight.kind].format(state.map.name(fight.place)),
            names={party: force_name(state, fight.force(party)) for party in Party},
            seed=derive_seed(campaign.seed, engagement.seed_purpose),
            parent_url=engagement.get_absolute_url(),
            parent_label=f"{campaign.name}, turn {fight.turn}",
        )
    is_wanted = engagement.table.agreed_date or is_asked_for(state, fight) or campaign.is_solo
    if is_played_at_once(state, fight):
        engagement.computer_at = timezone.now()
    elif is_lopsided(state, fight) and not is_wanted:
        engagement.computer_at = timezone.now() + timedelta(hours=state.settings.hours_to_answer)
    engagement.save()


def _take_over_game(engagement: Engagement, state: State) -> bool:
    """After a rewind or a correction, a game whose starting position is unchanged still counts."""
    void = engagement.campaign.engagements.filter(key=engagement.key, stage=Engagement.Stage.VOID)
    for earlier in void.select_related("game"):
        if earlier.game and _starts_alike(earlier, state):
            engagement.game, engagement.held_over = earlier.game, earlier.held_over
            engagement.scale, engagement.left_off = earlier.scale, earlier.left_off
            if earlier.seen_status == Game.Status.SETTLED:  # which is not news a second time
                engagement.seen_status = earlier.seen_status
                engagement.seen_reports = earlier.seen_reports
            Deputy.objects.filter(engagement=earlier).update(engagement=engagement)
            earlier.delete()
            games.unseal(engagement.table)
            return True
    return False


def _starts_alike(earlier: Engagement, state: State) -> bool:
    setup = set_out_like(state, state.engagements[earlier.key], earlier.table.setup)
    return bool(
        earlier.table.setup == scale_down(as_chosen(setup, earlier.left_off), earlier.scale)
    )


def _call_to_arms(engagement: Engagement, members: list[Member]) -> None:
    campaign, table = engagement.campaign, engagement.table
    path = engagement.get_absolute_url()
    for party in Party:
        text = f"You have a game to fight: the {table}, against {table.names[party.enemy]}."
        if engagement.computer_at:
            text += (
                " It is so one-sided that the computer will play it on "
                f"{campaign.club_time(engagement.computer_at)}, unless a side objects."
            )
        fighting = fighters(engagement, party, members)
        tell(campaign, fighting, Kind.GAME, text, path=path, moments=[engagement.computer_at])
    sides = " against ".join(map(mid_sentence, table.names.values()))
    text = f"To be fought: the {table}, {sides}."
    post_to_channel(campaign, Kind.GAME, text, path=path)
