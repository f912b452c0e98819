"""Joining a campaign by a link."""

from campaign.accounts.models import User
from campaign.models import Campaign, Invitation, Member, Side
from campaign.roles import as_organiser
from campaign.services.commands import cast, parts_of
from campaign.services.locking import changing
from campaign.services.notices import Kind, announce
from campaign.services.seats import seat
from games.errors import Stale
from rules.reasons import Refusal

MOST_MEMBERS = 200


def invite(campaign: Campaign, by: User, side: Side | None = None, army: str = "") -> Invitation:
    """The open invitation to this side or one of its commands, or to the campaign at large."""
    with changing(campaign):
        as_organiser(campaign, by)
        if side and side.campaign_id != campaign.pk:
            raise Refusal("That side is not in this campaign.", field="side")
        if army and not (side and any(it.key == army for it in parts_of(campaign, side))):
            raise Refusal("That side has no such command.", "C21", field="army")
        return campaign.invitations.get_or_create(side=side, army=army, revoked=False)[0]


def revoke(campaign: Campaign, by: User, token: str) -> None:
    with changing(campaign):
        as_organiser(campaign, by)
        campaign.invitations.filter(token=token).update(revoked=True)


def accept(invitation: Invitation, by: User) -> Member:
    """Whoever already has a part in the campaign keeps it: a link cannot switch sides."""
    campaign = invitation.campaign
    with changing(campaign):
        member = campaign.members.filter(user=by).first()
        if member and (member.side or member.umpire or not invitation.side):
            return member
        still_open = campaign.invitations.open().filter(pk=invitation.pk)
        if not still_open.exists():
            raise Stale("This invitation has been used or withdrawn. Ask for a new one.")
        member = member or enrol(campaign, by)
        if invitation.side:
            seat(member, invitation.side)
            if invitation.army:
                cast(member, invitation.army)
            still_open.update(revoked=True)
        return member


def add_member(campaign: Campaign, by: User, user: User) -> Member:
    """For somebody who has an account on the site already."""
    with changing(campaign):
        as_organiser(campaign, by)
        return campaign.members.filter(user=user).first() or enrol(campaign, user)


def enrol(campaign: Campaign, user: User) -> Member:
    if campaign.members.count() >= MOST_MEMBERS:
        raise Refusal(f"A campaign has {MOST_MEMBERS} members at most.")
    member = campaign.members.create(user=user)
    announce(campaign, Kind.SEATS, "has joined the campaign.", person=user)
    return member
