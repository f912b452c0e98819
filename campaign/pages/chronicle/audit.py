"""C17: throwing a finished campaign's dice again from its seed, to see that they fall the same."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from campaign.models import Campaign, Engagement
from campaign.services.seeds import seeds_of_records
from rules.dice import D6, Roll, SeededDice, commitment, derive_seed


class Finding(StrEnum):
    SOUND = "sound"
    WRONG = "wrong"
    TYPED = "typed"  # real dice, thrown at the table
    SEED_UNKNOWN = "seed unknown"  # thrown before this copy of the campaign was made


@dataclass(frozen=True)
class Throw:
    """`game` is what its game's seed was derived for, and empty for a throw on the map."""

    where: str
    game: str
    seed: str
    roll: Roll
    finding: Finding


@dataclass(frozen=True)
class Audit:
    seeds_match: bool
    throws: Sequence[Throw]

    @property
    def findings(self) -> Counter[Finding]:
        return Counter(throw.finding for throw in self.throws)

    @property
    def wrong(self) -> list[Throw]:
        return [throw for throw in self.throws if throw.finding is Finding.WRONG]

    @property
    def passed(self) -> bool:
        return self.seeds_match and not self.wrong

    @property
    def faces(self) -> Counter[int]:
        """How often the server's six-sided dice showed each number."""
        sound = (throw.roll for throw in self.throws if throw.finding is Finding.SOUND)
        return Counter(value for roll in sound if roll.faces == D6 for value in roll.values)


def audit(campaign: Campaign) -> Audit | None:
    """Nothing before the end, when even the number of throws would give away secrets."""
    if campaign.revealed_seed is None:
        return None
    seeds = {each.seed_hash: each.seed for each in campaign.former_seeds.all()}
    seeds[campaign.seed_hash] = campaign.revealed_seed
    games = campaign.engagements.filter(stage=Engagement.Stage.FOUGHT).select_related("game")
    at_tables = (throw for each in games for throw in _at_table(each, list(seeds.values())))
    return Audit(
        all(commitment(seed) == published for published, seed in seeds.items() if seed),
        [*_on_the_map(campaign), *at_tables],
    )


def _on_the_map(campaign: Campaign) -> Iterator[Throw]:
    seeds = seeds_of_records(campaign)
    for record in campaign.records.standing().defer("events_json"):
        _, seed = seeds[record.pk]
        yield from _judged(str(record), "", [seed or ""], record.rolls)


def _at_table(engagement: Engagement, seeds: Sequence[str]) -> Iterator[Throw]:
    table, purpose = engagement.table, engagement.seed_purpose
    where = f"Turn {engagement.turn}: {table}"
    for log in (table.entries, table.reports):
        for throws, typed in log.values_list("throws", "typed_dice"):
            if typed:
                yield from (Throw(where, purpose, "", _roll(it), Finding.TYPED) for it in throws)
            else:
                yield from _judged(where, purpose, seeds, throws)


def _judged(where: str, game: str, seeds: Sequence[str], throws: Sequence[Any]) -> list[Throw]:
    """A game can outlast a change of seed, so any of `seeds` may have thrown one of its steps."""
    rolls = [_roll(each) for each in throws]
    for seed in filter(None, seeds):
        dice = SeededDice(derive_seed(seed, game) if game else seed)
        if all(_falls_again(dice, roll) for roll in rolls):
            return [Throw(where, game, seed, roll, Finding.SOUND) for roll in rolls]
    if not all(seeds):
        return [Throw(where, game, "", roll, Finding.SEED_UNKNOWN) for roll in rolls]
    return [
        Throw(where, game, seed, roll, Finding.SOUND if _falls_again(dice, roll) else Finding.WRONG)
        for roll in rolls
    ]


def _roll(stored: Any) -> Roll:
    return Roll(stored["purpose"], tuple(stored["values"]), tuple(stored["faces"]))


def _falls_again(dice: SeededDice, roll: Roll) -> bool:
    return dice.roll(roll.purpose, len(roll.values), roll.faces) == roll.values
