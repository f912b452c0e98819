"""C16: what is known of a place, and of the armies seen there."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

from campaign.pages.play.order_sheet import Choice, Given, OrderSheet
from games.siege.plan import Plan, draw
from rules.campaign import orders
from rules.campaign.outlook import of_siege
from rules.campaign.sight import band_floors
from rules.campaign.state import Army, Band, Banner, Engagement, Holding, Sighting
from rules.campaign.view import View
from rules.siege.fortress import PRESETS, Fortress, Improvement, SectionKind
from rules.words import and_list, so_many


@dataclass(frozen=True)
class Seen:
    sighting: Sighting
    banner: Banner | None
    strength: str
    old: bool


def strength_in_words(view: View, band: Band) -> str:
    floors, index = band_floors(view.settings), list(Band).index(band)
    terms = view.settings.terms
    least = [ceil(terms.number(floor)) for floor in floors]
    if band is Band.HUGE:
        return f"{band}, {least[index]} {terms.measure} or more"
    if band is Band.HANDFUL:
        return f"a {band}, under {least[1]} {terms.measure}"
    return f"{band}, {least[index]} to {least[index + 1]} {terms.measure}"


def defences(fortress: Fortress) -> str:
    """As in "8 walls, 2 gateways and a ditch"."""
    built = Counter(section.kind for section in fortress.sections)
    ditches = sorted({section.ditch.label for section in fortress.sections if section.ditch})
    parts = [so_many(built[kind], kind) for kind in SectionKind if built[kind]]
    parts += [f"a {each}" for each in (*ditches, *["keep"] * fortress.keep)]
    steep = any(section.upslope for section in fortress.sections)
    return and_list(parts) + (", on a height" if steep else "")


class PlaceReport:
    def __init__(self, order_sheet: OrderSheet, key: str) -> None:
        self.order_sheet, self.view, self.key = order_sheet, order_sheet.view, key
        self.place, self.holding = self.view.map.place[key], self.view.holdings[key]
        self.banner = self.view.sides.get(self.holding.owner or "")
        self.is_own = self.banner is not None and self.banner.key == order_sheet.roles.side_key
        self.siege = self.view.sieges.get(key)
        self.besieger = self.view.sides[self.siege.besieger] if self.siege else None

    @property
    def in_sight(self) -> bool:
        return self.key in self.view.in_sight

    @property
    def capital_of(self) -> Banner | None:
        return next((side for side in self.view.sides.values() if side.capital == self.key), None)

    @property
    def defences(self) -> str:
        return defences(self.holding.fortress) if self.holding.fortress else ""

    @property
    def plan(self) -> Plan | None:
        fortress = self.holding.fortress
        return draw(fortress, self.holding.works) if fortress else None

    @property
    def stores(self) -> int | None:
        holding = self.holding
        return holding.stores if isinstance(holding, Holding) and holding.fortress else None

    @property
    def outlook(self) -> list[str]:
        return list(of_siege(self.view, self.key))

    @property
    def engagement(self) -> Engagement | None:
        return next((it for it in self.view.engagements.values() if it.place == self.key), None)

    @property
    def armies(self) -> list[tuple[Army, Banner | None]]:
        here = self.view.armies_at(self.key)
        return [(army, self.view.sides.get(army.side or "")) for army in here]

    @property
    def garrison(self) -> Army | None:
        return next((army for army in self.view.armies_at(self.key) if army.garrison), None)

    @property
    def seen(self) -> list[Seen]:
        view = self.view
        return [
            Seen(each, view.sides.get(each.side or ""), strength_in_words(view, each.band), old)
            for old, sightings in ((False, view.sightings), (True, view.last_seen))
            for each in sightings
            if each.place == self.key
        ]

    @property
    def routes(self) -> list[tuple[str, str, str]]:
        """Each neighbour's key and name, and what it takes to get there."""
        land, name = self.view.map.land[self.key], self.view.map.name
        return [
            (key, name(key), so_many(land[key], "point") if key in land else "by sea")
            for key in self.view.map.adjacent[self.key]
        ]

    @property
    def given(self) -> list[Given]:
        return self.order_sheet.given_with("place", self.key)

    @property
    def building(self) -> list[Choice]:
        return self.order_sheet.choices(self._building())

    def _building(self) -> Iterator[Choice]:
        yield Choice(orders.Repair(place=self.key), "Repair the walls")
        for design, fortress in PRESETS.items():
            label = f"Build a {design.replace('-', ' ')}"
            yield Choice(orders.Fortify(place=self.key, design=design), label, defences(fortress))
        for each in Improvement:
            yield Choice(orders.Improve(place=self.key, improvement=each), f"Add a {each}")
