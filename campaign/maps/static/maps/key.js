// The key under the map, painted by the same code as the map.

import { paintArmy, paintPlace } from "./symbols.js";
import { paintRoutes, routeCurve } from "./terrain.js";

const SIZE = 36;
const CENTRE = { x: SIZE / 2, y: SIZE / 2 };
const FEATURES = {
  capital: "Capital",
  fortress: "Fortress",
  port: "Port",
  besieged: "Under siege",
  battle: "Battle",
};
const ARMIES = { own: "Army", seen: "Army in sight", old: "Army last seen here" };
const ROUTES = { road: "Road", track: "Track", river: "River route", sea: "Sea route" };

function entry(words, paint) {
  const item = document.createElement("li");
  const canvas = Object.assign(document.createElement("canvas"), { width: 72, height: 72 });
  const pen = Object.assign(canvas.getContext("2d"), { lineCap: "round", lineJoin: "round" });
  pen.scale(2, 2);
  paint(pen);
  canvas.setAttribute("aria-hidden", "true");
  item.append(canvas, words);
  return item;
}

/** Only what this map shows is explained. */
export function drawKey(list, { sides, places, routes, armies }, inks) {
  const place = (words, it) => entry(words, (pen) => paintPlace(pen, { ...CENTRE, place: it }, inks));
  const army = (words, { side, status }) =>
    entry(words, (pen) => paintArmy(pen, { ...CENTRE, width: 28, army: { side, status } }, false, inks));
  const route = (words, kind) => {
    const curve = routeCurve(kind, { x: 2, y: CENTRE.y }, { x: SIZE - 2, y: CENTRE.y });
    return entry(words, (pen) => paintRoutes(pen, [{ ...curve, route: { kind } }], 1.3, inks));
  };
  const shown = (table, example) => Object.entries(table).filter(([kind]) => example(kind));
  const armyOf = (status) => armies.find((each) => each.status === status);
  list.replaceChildren(
    ...sides.map((side) => place(side.name, { owner: side.key })),
    place("Neutral", {}),
    ...shown(FEATURES, (kind) => places.some((each) => each[kind])).map(([kind, words]) =>
      place(words, { [kind]: true }),
    ),
    ...shown(ARMIES, armyOf).map(([status, words]) => army(words, armyOf(status))),
    ...shown(ROUTES, (kind) => routes.some((each) => each.kind === kind)).map(([kind, words]) =>
      route(words, kind),
    ),
  );
}
