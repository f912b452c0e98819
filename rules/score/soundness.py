"""Refusing a profile by which no game could be played."""

import re
from collections.abc import Iterator
from decimal import Decimal

from rules.reasons import Refusal
from rules.score.profile import Breaks, Profile, Share, split
from rules.score.tally import FRESH, LOST, Line, Sort, breaking_point, camp_of, line_of
from rules.words import figure

HIGHEST = 999
LONGEST_WORD = 40
LONGEST_WORDS = 300
MOST_SETBACKS = 3
MOST_WORTHS = 6


def check_profile(profile: Profile) -> None:
    _check_words(profile)
    _check_numbers(profile)
    army = usual_army(profile)
    if not profile.worth:
        raise Refusal(
            f"No game could end, for losing an ordinary {profile.unit_word} would count nothing.",
            field="worth",
        )
    if profile.command_share and not 0 < profile.command_share.parts <= profile.command_share.of:
        never = profile.command_share.parts
        fault = "could never break" if never else "would be broken at once, and end the game"
        raise Refusal(f"At that share a {profile.command_word} {fault}.", field="command_share")
    point, most = breaking_point(profile, army), sum([line.worth for line in army], Decimal(0))
    field = "breaks_at" if profile.breaks is Breaks.NUMBER else "army_share"
    if not point:
        raise Refusal("Every game would end at once, for an army would break at 0.", field=field)
    if point > most:
        raise Refusal(
            f"No game could end: an army of {profile.so_many(profile.usual_size)} would break "
            f"at {figure(point)}, and has only {figure(most)} to lose.",
            field=field,
        )


def usual_army(profile: Profile) -> list[Line]:
    """Ordinary units, a general and a camp."""
    units = profile.usual_size - (not profile.generals_apart)
    general = profile.worth if profile.general_worth is None else profile.general_worth
    return [
        line_of(profile, "troops", "Troops", units, profile.worth),
        line_of(profile, "general", "General", 1, general, Sort.GENERAL),
        *camp_of(profile, "camp"),
    ]


def check_figure(number: Decimal | int, field: str, least: Decimal | int = 0) -> None:
    if not (Decimal(number).is_finite() and least <= number <= HIGHEST) or number * 100 % 1:
        raise Refusal(
            f"Give a number from {least} to {HIGHEST}, to two decimal places at most.", field=field
        )


def _check_numbers(profile: Profile) -> None:
    for field, number, least in _numbers(profile):
        check_figure(number, field, least)
    if any(each.counts > profile.worth > 0 for each in profile.setbacks):
        raise Refusal("No state can count for more than being lost does.", field="setbacks")


def _numbers(profile: Profile) -> Iterator[tuple[str, Decimal | int, Decimal | int]]:
    for field in ("worth", "general_worth", "camp_worth", "breaks_at", "dearest"):
        yield field, getattr(profile, field) or 0, 0
    yield "usual_size", profile.usual_size, 2
    yield "ap_a_point", profile.ap_a_point, Decimal("0.01")
    yield from (("worths", each.worth, 0) for each in profile.worths)
    yield from (("setbacks", each.counts, 0) for each in profile.setbacks)
    for field in ("army_share", "command_share"):
        share = getattr(profile, field) or Share(1, 1)
        yield from ((field, share.parts, 0), (field, share.of, 1))


def _check_words(profile: Profile) -> None:
    if not re.fullmatch(r"[a-z0-9-]{1,40}", profile.key):
        raise Refusal("A key is up to 40 small letters, digits and hyphens.", field="key")
    if len(profile.setbacks) > MOST_SETBACKS:
        raise Refusal(f"There can be {MOST_SETBACKS} states before lost.", field="setbacks")
    if len(profile.worths) > MOST_WORTHS:
        raise Refusal(f"There can be {MOST_WORTHS} other worths.", field="worths")
    states = [each.name for each in profile.setbacks]
    names = [(each, getattr(profile, each)) for each in ("name", "unit_word", "command_word")]
    for field, name in (*names, *(("setbacks", each) for each in states)):
        if not (name.strip() and name.isprintable() and len(name) <= LONGEST_WORD):
            raise Refusal(f"Give a name of up to {LONGEST_WORD} letters.", field=field)
    if len({FRESH, LOST, *map(str.lower, states)}) < len(states) + 2:
        raise Refusal("Each state needs a name of its own.", field="setbacks")
    if not all(split(each.words) for each in profile.worths):
        raise Refusal("Say which words give a unit this worth.", field="worths")
    for field, words in (
        *((it, getattr(profile, it)) for it in ("general_words", "extra_words", "aside_words")),
        *(("worths", each.words) for each in profile.worths),
        *(("class_words", each) for each in profile.class_words.values()),
    ):
        if len(words) > LONGEST_WORDS or not words.isprintable():
            raise Refusal(f"Give one line of up to {LONGEST_WORDS} letters.", field=field)
