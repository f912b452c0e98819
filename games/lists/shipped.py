"""The lists that come with the site. They are text files, read as any other list is."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from games.lists.reader import read_list
from rules.prices import PriceList
from rules.troops import Unit

_FOLDER = Path(__file__).parent / "armies"


@dataclass(frozen=True)
class ShippedList:
    """`units` are at the published prices."""

    slug: str
    name: str
    description: str
    text: str
    units: tuple[Unit, ...]

    def bought_at(self, prices: PriceList) -> tuple[Unit, ...]:
        return read_list(self.text, prices).whole()


@cache
def shipped_lists() -> dict[str, ShippedList]:
    return {path.stem: _load(path) for path in sorted(_FOLDER.glob("*.txt"))}


def _load(path: Path) -> ShippedList:
    text = path.read_text(encoding="utf-8")
    reading = read_list(text)
    description = reading.lines[1].text.removeprefix("// ")
    return ShippedList(path.stem, reading.name, description, text, reading.whole())
