// One drawing of the map: from data and marks to paint on a canvas, and what ended up where.

import { isWithin, layOut } from "./layout.js";
import * as symbols from "./symbols.js";
import * as terrain from "./terrain.js";

function importance(place) {
  return (
    1000 * Boolean(place.capital) + 500 * Boolean(place.besieged || place.battle) +
    100 * Boolean(place.fortress) + Number(place.income ?? 0) + Boolean(place.owner) / 2
  );
}

export function medianLength(routes, points) {
  const lengths = routes.map(({ from, to }) => points.get(from).distanceTo(points.get(to)));
  return lengths.sort((a, b) => a - b)[lengths.length >> 1] ?? 0;
}

/** What does not change as the map is moved: positions at zoom 0, and the order of precedence. */
export function survey(data, crs) {
  const points = new Map(
    data.places.map(({ key, lon, lat }) => [key, crs.latLngToPoint(L.latLng(lat, lon), 0)]),
  );
  const routes = data.routes.filter(({ from, to }) => points.has(from) && points.has(to));
  const ways = new Map();
  for (const key of routes.flatMap(({ from, to }) => [from, to])) {
    ways.set(key, (ways.get(key) ?? 0) + 1);
  }
  const weight = (place) => importance(place) + (ways.get(place.key) ?? 0) / 100;
  return {
    ...data,
    routes,
    points,
    places: [...data.places].sort((a, b) => weight(b) - weight(a)),
    usualRoute: medianLength(routes, points),
  };
}

function visibleSpots(map, marks, view, locate) {
  const canvas = L.bounds([-20, -20], view.size.add([20, 20]));
  const occupied = new Set(map.armies.map((army) => army.place));
  const chosen = [marks.place, marks.focus, map.armies.find(({ key }) => key === marks.army)?.place];
  const urgency = ({ key, capital }) =>
    4 * chosen.includes(key) + 2 * marks.reachable.has(key) +
    Number(occupied.has(key) || Boolean(capital));
  const isRinged = ({ key }) => key === marks.place || marks.reachable.has(key);
  return map.places
    .map((place) => ({ ...locate(place.key), place, wanted: urgency(place), ringed: isRinged(place) }))
    .filter((spot) => isWithin(canvas, spot))
    .sort((a, b) => b.wanted - a.wanted);
}

function visibleCurves(map, view, locate) {
  const canvas = L.bounds([0, 0], view.size);
  return map.routes
    .map((route) => ({
      route,
      ...terrain.routeCurve(route.kind, locate(route.from), locate(route.to)),
    }))
    .filter(({ a, b }) => canvas.intersects(L.bounds([a.x, a.y], [b.x, b.y])));
}

function paintMarks(pen, map, marks, spots, locate, inks) {
  const warned = new Set(marks.warned);
  for (const spot of spots) {
    const { key } = spot.place;
    const radius = symbols.placeRadius(spot.place) + 6;
    if (warned.has(key)) symbols.paintRing(pen, spot, radius, inks.accent, [3, 5]);
    else if (marks.reachable.has(key)) symbols.paintRing(pen, spot, radius, inks.reach);
    if (key === marks.place) symbols.paintRing(pen, spot, radius + 2, inks.ink);
  }
  for (const { places, side, draft } of marks.paths) {
    const points = places.filter((key) => map.points.has(key)).map(locate);
    const colour = side ? inks.of(side).colour : inks.accent;
    if (points.length > 1) terrain.paintMarch(pen, points, colour, draft, inks);
  }
}

function paintLayout(pen, layout, marks, inks) {
  for (const spot of layout.dots) {
    symbols.paintDot(pen, spot, layout.crowded ? 2 : 4, inks);
  }
  for (const { x, y, anchor, army } of layout.armies) {
    const staff = new Path2D(`M${anchor.x} ${anchor.y}L${x} ${y}`);
    terrain.stroke(pen, staff, inks.of(army.side).colour, 1.5);
  }
  for (const spot of layout.places) symbols.paintPlace(pen, spot, inks);
  for (const cost of layout.costs) symbols.paintText(pen, cost, inks.neutral, inks);
  for (const label of layout.labels) symbols.paintText(pen, label, inks.ink, inks);
  for (const box of layout.armies) symbols.paintArmy(pen, box, box.army.key === marks.army, inks);
}

/** `view` says which pixels the canvas covers; `art` holds the geography or the picture. */
export function paintScene(pen, map, marks, view, art, inks) {
  const onCanvas = ({ x, y }) => ({
    x: x * view.scale - view.origin.x,
    y: y * view.scale - view.origin.y,
  });
  const locate = (key) => onCanvas(map.points.get(key));
  const spots = visibleSpots(map, marks, view, locate);
  const curves = visibleCurves(map, view, locate);
  const layout = layOut(pen, { ...view, spots, curves, armies: map.armies, notes: marks.reachable });
  Object.assign(pen, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
  if (art.image) {
    terrain.paintPicture(pen, art.image, onCanvas(art.corners.min), onCanvas(art.corners.max), inks);
  } else if (art.geography) {
    const radius = Math.max(0.75 * map.usualRoute * view.scale, 26);
    terrain.paintGeography(pen, view, art.geography, layout.places, radius, inks);
  }
  terrain.paintRoutes(pen, curves, layout.crowded ? 0.5 : art.image ? 1.6 : 1, inks);
  paintMarks(pen, map, marks, spots, locate, inks);
  paintLayout(pen, layout, marks, inks);
  return Object.assign(layout, { curves });
}
