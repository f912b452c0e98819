from itertools import combinations
from math import dist

import pytest

from campaign.maps.readers.assembly import read_map
from campaign.scenarios import edits, map_edits
from campaign.scenarios.files import shipped
from campaign.services import scenarios as services
from tests.campaign.scenarios import examples

# Notes where the ink of each word really falls in the latest drawing, whatever the layout says.
WATCH_THE_PEN = """
const { fillText } = CanvasRenderingContext2D.prototype;
const width = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, "width");
Object.defineProperty(HTMLCanvasElement.prototype, "width", {
  ...width,
  set(value) { this.words = []; width.set.call(this, value); },
});
CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
  const ink = this.measureText(text);
  const at = (east, south) => this.getTransform().transformPoint({ x: x + east, y: y + south });
  const from = at(-ink.actualBoundingBoxLeft, -ink.actualBoundingBoxAscent);
  const to = at(ink.actualBoundingBoxRight, ink.actualBoundingBoxDescent);
  this.canvas.words?.push([text, from.x, from.y, to.x, to.y]);
  fillText.call(this, text, x, y);
};
"""


def crowded():
    return map_edits.replace_map(edits.blank("Crowd"), read_map(examples.scattered_places(677)))


def words_on(page):
    return page.locator(".atlas-sheet canvas").evaluate("canvas => canvas.words")


def collisions(words):
    return [
        (a[0], b[0])
        for a, b in combinations(words, 2)
        if a[1] < b[3] and b[1] < a[3] and a[2] < b[4] and b[2] < a[4]
    ]


@pytest.mark.parametrize("make", [crowded, lambda: shipped("greece-220")], ids=["677", "greece"])
def test_names_never_collide_on_a_phone_at_any_zoom(visit, person, make):
    ref = services.create(person("organiser"), make())
    page = visit("/scenarios/", person("organiser"), reduced_motion="reduce")
    page.add_init_script(WATCH_THE_PEN)
    page.goto(f"/scenarios/{ref}/")
    page.wait_for_selector("#atlas[data-ready]")
    for _ in range(3):
        words = words_on(page)
        assert len(words) > 8
        assert collisions(words) == []
        page.get_by_role("button", name="Zoom in").click()
        assert words_on(page) != words


def test_going_to_a_place_in_a_crowd_brings_its_neighbours_within_reach(visit, person):
    scenario = crowded()
    ref = services.create(person("organiser"), scenario)
    page = visit(f"/scenarios/{ref}/map/", person("organiser"))
    route = min(scenario.routes, key=lambda it: (it.kind != "road", abs(it.cost - 2)))
    page.get_by_label("Go to a place").select_option(route.start)
    one, other = (
        page.locator(f"[data-place={key}]").bounding_box() for key in (route.start, route.end)
    )
    assert dist((one["x"], one["y"]), (other["x"], other["y"])) > 44


def test_no_place_begins_under_the_zoom_buttons(visit, person):
    page = visit("/scenarios/gaul-52/", person("organiser"))
    page.wait_for_selector("#atlas[data-ready]")
    place, buttons = (
        page.locator(each).bounding_box() for each in ("[data-place=burdigala]", ".leaflet-bar")
    )
    assert place["x"] >= buttons["x"] + buttons["width"] or place["y"] + 24 <= buttons["y"]
