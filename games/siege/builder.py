"""Editing a fortress a tap at a time. An edit is written "add:tower", as its button sends it."""

from contextlib import suppress
from dataclasses import replace

from rules.siege.fortress import (
    FEWEST_SECTIONS,
    MOST_SECTIONS,
    PRESETS,
    Ditch,
    Fortress,
    Section,
    SectionKind,
    with_section,
)

STARTING_POINTS = {**PRESETS, "bare-walls": Fortress(sections=(Section(),) * FEWEST_SECTIONS)}


def is_built(fortress: Fortress) -> bool:
    """Whether it holds work that a preset would throw away."""
    return fortress not in STARTING_POINTS.values()


def edit(fortress: Fortress, site: int, tap: str) -> tuple[Fortress, int]:
    """The fortress and the selected section after a tap. One that cannot be done does nothing."""
    verb, _, what = tap.partition(":")
    with suppress(KeyError, ValueError):
        if verb == "preset":
            return STARTING_POINTS[what], 1
        if verb in ("add", "remove"):
            return _resize(fortress, site, SectionKind(what) if verb == "add" else None)
        return _alter(fortress, site, verb, what), site
    return fortress, site


def _resize(fortress: Fortress, site: int, added: SectionKind | None) -> tuple[Fortress, int]:
    """A new section follows the selected one, and carries on its ditch and slope."""
    sections = list(fortress.sections)
    if added and len(sections) < MOST_SECTIONS:
        sections.insert(site, replace(fortress.section(site), kind=added))
        site += 1
    elif not added and len(sections) > FEWEST_SECTIONS:
        del sections[site - 1]
    return replace(fortress, sections=tuple(sections)), min(site, len(sections))


def _alter(fortress: Fortress, site: int, verb: str, what: str) -> Fortress:
    section = fortress.section(site)
    match verb:
        case "keep":
            return replace(fortress, keep=not fortress.keep)
        case "all-round":
            ground = (
                replace(each, ditch=section.ditch, upslope=section.upslope)
                for each in fortress.sections
            )
            return replace(fortress, sections=tuple(ground))
        case "kind":
            section = replace(section, kind=SectionKind(what))
        case "ditch":
            section = replace(section, ditch=Ditch(what) if what else None)
        case "upslope":
            section = replace(section, upslope=not section.upslope)
    return with_section(fortress, site, section)
