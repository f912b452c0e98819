"""The manual's examples and tables, held against the code."""

import re
from decimal import Decimal
from pathlib import Path

from campaign.maps.readers.assembly import read_map
from campaign.scenarios.files import read_scenario
from campaign.scenarios.opening import opening_state
from games.lists.reader import read_list
from rules.prices import PUBLISHED_PRICES
from rules.siege.settings import PUBLISHED_SETTINGS

DOCS = Path(__file__).parents[3] / "docs"


def found_in(page, pattern):
    found = re.findall(pattern, (DOCS / page).read_text("utf-8"), re.M)
    assert found
    return found


def test_the_example_scenario_can_be_played():
    (text,) = found_in("scenarios.md", r"```json([^`]+)```")
    assert opening_state(read_scenario(text.encode())).armies["legion"].ap == 28 + 10 * 7


def test_the_example_map_is_read():
    places, routes = found_in("maps.md", r"^    (?:name|from),.*\n(?:    .*\n)+")
    assert [route.cost for route in read_map(places.encode(), routes.encode()).routes] == [2]


def test_each_example_line_is_read_as_the_manual_says():
    for line, said in found_in("army-lists.md", r"^\| `(.+)` \| (.+) \|$"):
        assert ", ".join(f"{it.count} {it.dbm_class}" for it in read_list(line).units) == said


def test_the_table_of_troops_has_the_published_prices_and_factors():
    rows = found_in("rules/troops.md", r"^\| (\w+), .*? \| (\d) \| (\d) \|(.*?)\|(.*?)\|")
    assert {kind: (int(foot), int(mounted)) for kind, foot, mounted, *_ in rows} == {
        kind: (each.foot, each.mounted) for kind, each in PUBLISHED_SETTINGS.factors.items()
    }
    assert PUBLISHED_PRICES.troops == {
        f"{drill} {kind}({cell[0]})": Decimal(cell[1:])
        for kind, _, _, regular, irregular in rows
        for drill, cells in (("Reg", regular), ("Irr", irregular))
        for cell in cells.split()
    }
