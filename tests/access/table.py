"""Reads who_may.txt."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Row:
    """`allowed` has the people who may use each method that the address is meant to take."""

    address: str
    allowed: dict[str, tuple[str, ...]]

    @property
    def insider(self):
        """Somebody who gets furthest at this address."""
        return next((who[0] for who in reversed(self.allowed.values()) if who), "owner")


def people(names):
    return tuple(person for name in names.split() for person in _GROUPS.get(name, [name]))


def _rows():
    start, rows = "", defaultdict(dict)
    for line in Path(__file__).with_name("who_may.txt").read_text("utf-8").splitlines():
        match re.split(r"\s{2,}", line.partition("#")[0].strip()):
            case [""]:
                pass
            case [group, names] if names.startswith("= "):
                _GROUPS[group] = people(names[2:])
            case [heading]:
                start = heading.removesuffix(":")
            case [rest, readers, writers]:
                method, writers = re.fullmatch(r"(?:([A-Z]+) )?(.*)", writers).groups("POST")
                given = {"GET": readers, method: writers}
                allowed = {method: people(who) for method, who in given.items() if who != "-"}
                rows[start + rest.removeprefix(".")] |= allowed
            case _:
                raise ValueError(f"who_may.txt cannot be read at: {line}")
    return [Row(*each) for each in rows.items()]


_GROUPS = {"nobody": ()}
ROWS = _rows()
EVERYBODY = people("anybody")
