"""What would spoil a game, found before it starts, and the cures that change an army list."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from games.lists.fields import ChosenArmy, as_pasted
from rules.muster import muster
from rules.results import Party
from rules.troops import Role, TroopType, Unit


@dataclass(frozen=True, kw_only=True)
class Flaw:
    """Its `cure` is a button, which makes these `changes` to the fields of the set-up page."""

    headline: str
    why: str
    cure: str
    changes: Mapping[str, object]


def relisted(party: Party, army: ChosenArmy, units: Iterable[Unit]) -> dict[str, str]:
    """The changes that give a party these troops. A saved list itself is left as it is."""
    return as_pasted(party, army.name or f"{party.capitalize()}s", tuple(units))


def no_general(party: Party, army: ChosenArmy, who: str, why: str) -> Flaw:
    command = min((unit.command for unit in army.units), default=1)
    general = muster(
        "general",
        1,
        TroopType.CAVALRY,
        name="General",
        role=Role.COMMANDER_IN_CHIEF,
        command=command,
    )
    return Flaw(
        headline=f"No general leads the {who}",
        why=why,
        cure=f"Give the {who} a general",
        changes=relisted(party, army, (general, *army.units)),
    )
