"""C7: members who take a command in a game that is not theirs. The campaign is locked."""

from django.core.exceptions import PermissionDenied

from campaign.models import Deputy, Engagement, Member
from campaign.services.engagements import members_of, players, seat_players, uninvolved
from campaign.services.notices import Kind, announce, tell
from rules.reasons import Refusal
from rules.results import Party
from rules.words import mid_sentence

WHOLE_ARMY = 0


def commands_of(engagement: Engagement, party: Party) -> dict[int, str]:
    """What a deputy can be given, by number. The generals' names are secret (C16)."""
    generals = [unit for unit in engagement.units_of(party) if unit.role]
    led = {unit.command: f"the command of {unit.name}" for unit in generals}
    return {WHOLE_ARMY: "the whole army"} | (led if len(led) > 1 else {})


def on_offer(engagement: Engagement, party: Party) -> list[int]:
    return [command for whose, command in engagement.commands_offered if whose == party]


def appoint(engagement: Engagement, party: Party, deputy: Member, command: int) -> None:
    members, post = members_of(engagement.campaign), _post(engagement, party, command)
    if deputy in players(engagement, party, members):
        return
    if deputy not in uninvolved(engagement, members):
        raise Refusal("A deputy must be a member who is not in this game.", "C7", field="member")
    _seat(engagement, party, deputy, command)
    text = f"You are asked to take {post} for {engagement.table.names[party]} in the {engagement}."
    tell(engagement.campaign, [deputy], Kind.GAME, text, path=engagement.get_absolute_url())


def dismiss(engagement: Engagement, party: Party | None, deputy: Member) -> None:
    for post in engagement.deputies.filter(member=deputy, party=party):
        _vacate(post)
    seat_players(engagement, members_of(engagement.campaign))


def release(member: Member) -> None:
    """From every command, since a change of seat may put them on the other side."""
    posts = Deputy.objects.filter(member=member)
    for post in posts.filter(engagement__stage=Engagement.Stage.OPEN):
        _vacate(post)
    posts.delete()


def _vacate(post: Deputy) -> None:
    engagement, party = post.engagement, Party(post.party)
    campaign, side = engagement.campaign, mid_sentence(engagement.table.names[party])
    concerned = players(engagement, party, members_of(campaign))
    post.delete()
    text = f"no longer has a command for {side} in the {engagement}."
    path = engagement.get_absolute_url()
    tell(campaign, concerned, Kind.GAME, text, path=path, person=post.member.user)


def offer(engagement: Engagement, party: Party, command: int) -> None:
    """To whichever spare member takes it first."""
    _post(engagement, party, command)
    if command in on_offer(engagement, party):
        return
    engagement.commands_offered.append([party, command])
    engagement.save()
    spare = [
        each for each in uninvolved(engagement, members_of(engagement.campaign)) if not each.side
    ]
    text = (
        f"There is a command for a guest in the {engagement}, for {engagement.table.names[party]}."
    )
    tell(engagement.campaign, spare, Kind.GAME, text, path=engagement.get_absolute_url())


def withdraw_offer(engagement: Engagement, party: Party, command: int) -> None:
    offers = engagement.commands_offered
    engagement.commands_offered = [each for each in offers if each != [party, command]]
    engagement.save()


def open_commands(engagement: Engagement, member: Member, members: list[Member]) -> list[Party]:
    """The parties that this member could join: those that ask for a guest, or that nobody plays.

    A side has secrets even when the computer holds it, so its rivals may command only neutrals.
    """
    if member not in uninvolved(engagement, members):
        return []
    return [
        party
        for party in Party
        if (on_offer(engagement, party) or not players(engagement, party, members))
        and not (member.side and engagement.sides_of(party))
    ]


def volunteer(engagement: Engagement, member: Member, wanted: Party | None) -> None:
    free = open_commands(engagement, member, members_of(engagement.campaign))
    party = next((each for each in free if wanted in (each, None)), None)
    if party is None:
        raise PermissionDenied("There is no command here for you to take.")
    _seat(engagement, party, member, next(iter(on_offer(engagement, party)), WHOLE_ARMY))
    text = f"takes a command for {engagement.table.names[party]} in the {engagement}."
    announce(engagement.campaign, Kind.SEATS, text, person=member.user)


def _post(engagement: Engagement, party: Party, command: int) -> str:
    commands = commands_of(engagement, party)
    if command not in commands:
        raise Refusal("Your army has no such command.", field="command")
    return commands[command]


def _seat(engagement: Engagement, party: Party, member: Member, command: int) -> None:
    engagement.deputies.create(member=member, party=party, command=command)
    withdraw_offer(engagement, party, command)
    seat_players(engagement, members_of(engagement.campaign))
