"""What somebody is in a campaign, and so what they may see and do."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet

from campaign import store
from campaign.accounts.models import User
from campaign.accounts.requests import Visitor
from campaign.models import Campaign, Member, Side
from rules.campaign import game
from rules.campaign.state import State
from rules.campaign.view import View


@dataclass(frozen=True)
class Roles:
    campaign: Campaign
    user: Visitor
    member: Member | None

    @property
    def account(self) -> User:
        """Who to name as `by` when calling a service."""
        if not isinstance(self.user, User):
            raise PermissionDenied("Sign in to do that.")
        return self.user

    @property
    def side(self) -> Side | None:
        return self.member.side if self.member else None

    def seat(self) -> tuple[Member, Side]:
        """For what only a player may do."""
        if not (self.member and self.member.side):
            raise PermissionDenied("Only somebody who holds a side can do that.")
        return self.member, self.member.side

    @property
    def side_key(self) -> str | None:
        return self.side.key if self.side else None

    @property
    def is_ready(self) -> bool:
        """C21: a commander can be ready before their side is."""
        return bool(self.member and self.side and (self.side.ready or self.member.ready))

    @property
    def is_organiser(self) -> bool:
        """Whoever runs the site can rescue a campaign in which they do not play."""
        appointed = self.member is not None and self.member.organiser
        return appointed or (self.user.is_superuser and self.side is None)

    @property
    def is_umpire(self) -> bool:
        """Never by being a superuser: the players must be told who can see their secrets."""
        return self.member is not None and self.member.umpire

    @property
    def can_look(self) -> bool:
        return self.member is not None or self.campaign.public or self.is_organiser

    @property
    def sees_everything(self) -> bool:
        """C16: umpires always, and every member once it is over."""
        return self.is_umpire or (self.member is not None and self.campaign.finished)

    def view(self) -> View:
        """The one way in which the position reaches a page, the API or a file."""
        return self.view_of(store.load(self.campaign))

    def view_of(self, state: State) -> View:
        look = game.umpire_view if self.sees_everything else game.view
        return look(state, self.side_key)


def roles_in(campaign: Campaign, user: Visitor) -> Roles:
    if not user.is_authenticated:
        return Roles(campaign, user, None)
    return Roles(campaign, user, campaign.members.with_sides().filter(user=user).first())


def campaigns_for(user: Visitor) -> QuerySet[Campaign]:
    """Those that this person may look at."""
    if user.is_superuser:
        return Campaign.objects.all()
    joined = Member.objects.filter(user=user.pk).values("campaign") if user.pk else []
    return Campaign.objects.filter(Q(public=True) | Q(pk__in=joined))


def as_spectator(campaign: Campaign, user: Visitor) -> Roles:
    roles = roles_in(campaign, user)
    if not roles.can_look:
        raise PermissionDenied("This campaign is open only to its members.")
    return roles


def as_member(campaign: Campaign, user: Visitor) -> Member:
    member = roles_in(campaign, user).member
    if member is None:
        raise PermissionDenied("Only the members of this campaign can do that.")
    return member


def as_player(campaign: Campaign, user: Visitor) -> Side:
    _, side = roles_in(campaign, user).seat()
    return side


def as_organiser(campaign: Campaign, user: Visitor) -> None:
    if not roles_in(campaign, user).is_organiser:
        raise PermissionDenied("Only the organiser can do that.")


def as_umpire(campaign: Campaign, user: Visitor) -> None:
    if not roles_in(campaign, user).is_umpire:
        raise PermissionDenied("Only an umpire of this campaign can do that.")
