"""C21: the people who hold one side, and what each of them may order."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.models import Member
from rules.campaign.orders import Order, Purchase
from rules.reasons import Refusal
from rules.words import and_list


@dataclass(frozen=True)
class Staff:
    """Where nobody has an army of their own, all lead, and the side is ready or absent as one."""

    members: Sequence[Member]
    turn: int
    absences_allowed: int

    @property
    def has_commands(self) -> bool:
        return any(each.army for each in self.members)

    def is_away(self, member: Member) -> bool:
        return member.missed_turns >= self.absences_allowed

    @property
    def present(self) -> list[Member]:
        return [each for each in self.members if not self.is_away(each)]

    @property
    def leaders(self) -> list[Member]:
        """While the leader is away, the longest-serving commander leads."""
        present = self.present or self.members
        return [each for each in present if each.leads] or list(present[:1])

    def has_ordered(self, member: Member) -> bool:
        return member.ordered_on == self.turn

    @property
    def owing(self) -> list[Member]:
        """Those whose army has had no word from any of its commanders this turn."""
        ordered = {each.army for each in self.members if self.has_ordered(each)}
        return [each for each in self.present if each.army not in ordered]

    def is_ready_but_for(self, member: Member | None) -> bool:
        others = (each for each in self.present if member is None or each.army != member.army)
        return all(each.ready for each in others)

    @property
    def unattended(self) -> set[str]:
        """The armies whose commanders are all away."""
        return {it.army for it in self.members if it.army} - {it.army for it in self.present}

    def fighters(self, armies: Sequence[str]) -> list[Member]:
        """Who fights a game: the commanders of its armies or, failing them, the leaders."""
        return [each for each in self.present if each.army in armies] or self.leaders

    def may_order(self, member: Member, army: str | None) -> bool:
        """With no army, it asks about the treasury and the treaties."""
        if army and army == member.army:
            return True
        spoken_for = any(army and it.army == army and self.has_ordered(it) for it in self.members)
        return member in self.leaders and not spoken_for

    def may_give(self, member: Member, order: Order) -> bool:
        return self.may_order(member, army_of(order))

    def within_remit(
        self, member: Member, standing: Sequence[Order], wanted: Sequence[Order]
    ) -> tuple[Order, ...]:
        """The orders as this member wants them, with everybody else's left as they were."""
        for order in wanted:
            if order not in standing and not self.may_give(member, order):
                raise self.refusal(order)
        kept = [it for it in standing if it not in wanted and not self.may_give(member, it)]
        return (*wanted, *kept)

    def refusal(self, order: Order) -> Refusal:
        army = army_of(order)
        theirs = [each for each in self.members if army and each.army == army] or self.leaders
        return Refusal(f"That is for {and_list(list(map(str, theirs)))} to order.", "C21")


def army_of(order: Order) -> str | None:
    """Whatever costs money is the leader's, whichever army it is for."""
    return None if isinstance(order, Purchase) else getattr(order, "army", None)
