"""Whose knowledge the past is seen with. Nobody is offered more than they may know (C16)."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.core.exceptions import PermissionDenied

from campaign.roles import Roles
from rules.campaign import game
from rules.campaign.events import Event
from rules.campaign.state import State
from rules.campaign.view import View
from rules.words import mid_sentence


@dataclass(frozen=True)
class Viewpoint:
    key: str
    label: str
    side: str | None = None
    everything: bool = False

    def view(self, state: State) -> View:
        return game.umpire_view(state) if self.everything else game.view(state, self.side)

    def known(self, events: Iterable[Event]) -> list[Event]:
        return [
            event
            for event in events
            if self.everything or event.known_to is None or self.side in event.known_to
        ]

    @property
    def sees_secrets(self) -> bool:
        return self.everything or self.side is not None


EVERYTHING = Viewpoint("all", "With the fog lifted", everything=True)
PUBLIC = Viewpoint("public", "As everybody knew it")


def offered(roles: Roles) -> list[Viewpoint]:
    """The reader's own come first. The public's are for what goes on the club's blog."""
    sides = [
        Viewpoint(f"side-{side.key}", f"As {mid_sentence(side.name)} knew it", side.key)
        for side in roles.campaign.sides.all()
        if roles.sees_everything or side == roles.side
    ]
    return [EVERYTHING, *sides, PUBLIC] if roles.sees_everything else [*sides, PUBLIC]


def chosen(roles: Roles, key: str | None) -> Viewpoint:
    for viewpoint in offered(roles):
        if not key or key == viewpoint.key:
            return viewpoint
    raise PermissionDenied("What others know opens to the members when the campaign ends.")
