// Decides what fits at this zoom. Whatever is placed claims a box that nothing later may enter.

import { BADGE_FONT, armySize, nameFont, placeRadius } from "./symbols.js";

const CELL = 64;
const TARGET = 24; // the least that WCAG allows; a tap anywhere within 22 px also finds it
const AROUND = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, -1], [1, 1], [-1, -1], [-1, 1]];
const ABOVE_FIRST = [[0, -1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [1, 1], [-1, 1]];

function overlap(a, b) {
  return (
    2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height
  );
}

/** Claimed boxes in a grid, so that the work grows only as fast as the map. */
class Claims {
  #cells = new Map();

  *#cellsUnder({ x, y, width, height }) {
    const cell = (value) => Math.floor(value / CELL);
    for (let column = cell(x - width / 2); column <= cell(x + width / 2); column++) {
      for (let row = cell(y - height / 2); row <= cell(y + height / 2); row++) {
        const key = column * 4096 + row;
        if (!this.#cells.has(key)) this.#cells.set(key, []);
        yield this.#cells.get(key);
      }
    }
  }

  isFree(box) {
    for (const cell of this.#cellsUnder(box)) if (cell.some((it) => overlap(it, box))) return false;
    return true;
  }

  claim(box) {
    for (const cell of this.#cellsUnder(box)) cell.push(box);
    return box;
  }
}

/** Where a box might stand beside a place, nearest first. */
function* beside(spot, size, directions, gaps) {
  for (const gap of gaps) {
    for (const [east, south] of directions) {
      const clear = spot.radius + gap;
      const slide = east && south ? 0.25 : 1;
      yield {
        ...size,
        x: spot.x + east * (clear + size.width / 2) * slide,
        y: spot.y + south * (clear + size.height / 2),
      };
    }
  }
}

export function isWithin(frame, { x, y, width = 0, height = 0 }) {
  return (
    x - width / 2 >= frame.min.x && x + width / 2 <= frame.max.x &&
    y - height / 2 >= frame.min.y && y + height / 2 <= frame.max.y
  );
}

class Layout {
  places = [];
  dots = [];
  armies = [];
  labels = [];
  costs = [];
  #claims = new Claims();

  constructor(pen, frame, obstacles) {
    Object.assign(this, { pen, frame });
    for (const box of obstacles) this.#claims.claim(box);
  }

  /** The first free box, kept from the edge of the screen if its place is on the screen. */
  #claimFirst(spot, boxes) {
    const shown = isWithin(this.frame, spot);
    for (const box of boxes) {
      if (shown && !isWithin(this.frame, box)) continue;
      if (this.#claims.isFree(box)) return this.#claims.claim(box);
    }
    return null;
  }

  /** A place too near a greater one, or with no room for its name in a crowd, is a dot. */
  addPlace(spot, spacing) {
    const room = { ...spot, width: spacing, height: spacing };
    const side = 2 * placeRadius(spot.place);
    const box = { ...spot, width: side, height: side, radius: side / 2 };
    if (!this.#claims.isFree(spot.wanted || side > spacing ? box : room)) {
      this.dots.push(spot);
      return null;
    }
    this.places.push(this.#claims.claim(box));
    return box;
  }

  addArmy(army, spot) {
    const size = armySize(this.pen, army);
    const anchor = { ...spot, radius: Math.max(placeRadius(spot.place), TARGET / 2) };
    const boxes = [...beside(anchor, size, ABOVE_FIRST, [1, 12, 26, 50])];
    const box = this.#claimFirst(spot, boxes) ?? this.#claims.claim(this.#leastInTheWay(boxes));
    this.armies.push({ ...box, army, anchor });
  }

  /** With no room anywhere, a flag covers as few places as it can, and another flag last of all. */
  #leastInTheWay(boxes) {
    const under = (box, others) => others.filter((other) => overlap(box, other)).length;
    const harm = (box) => 100 * under(box, this.armies) + under(box, this.places);
    return boxes.reduce((best, box) => (harm(box) < harm(best) ? box : best));
  }

  addLabel(spot, text, font) {
    this.pen.font = font;
    const size = { width: this.pen.measureText(text).width + 2, height: 13 };
    const anchor = { ...spot, radius: spot.radius + (spot.ringed ? 7 : spot.place.port ? 2 : 0) };
    const box = this.#claimFirst(spot, beside(anchor, size, AROUND, [1, 5]));
    if (box) this.labels.push({ ...box, text, font, key: spot.place.key });
  }

  addCost({ route, middle }) {
    const box = this.#claimFirst(middle, [{ ...middle, width: 14, height: 14 }]);
    if (box) this.costs.push({ ...box, text: String(route.cost), font: BADGE_FONT });
  }
}

/** `spots` are the places on the canvas, the most important first. */
export function layOut(pen, { frame, obstacles, spots, armies, curves, notes }) {
  const layout = new Layout(pen, frame, obstacles);
  const { x: width, y: height } = frame.getSize();
  const onScreen = spots.filter((spot) => isWithin(frame, spot)).length;
  const crowded = onScreen > (width * height) / 2600;
  const name = (spot) => {
    const { key, name } = spot.place;
    const text = notes.get(key) ? `${name} · ${notes.get(key)}` : name;
    layout.addLabel(spot, text, nameFont(spot.place, width > 600));
  };
  const first = spots.filter((spot) => !crowded || spot.wanted);
  const standing = first.map((spot) => layout.addPlace(spot, 0));
  const byKey = new Map(spots.map((spot) => [spot.place.key, spot]));
  for (const army of armies) if (byKey.has(army.place)) layout.addArmy(army, byKey.get(army.place));
  standing.filter(Boolean).forEach(name);
  for (const spot of crowded ? spots.filter((each) => !each.wanted) : []) {
    const box = layout.addPlace(spot, 46);
    if (box) name(box);
  }
  if (!crowded) curves.filter(({ length }) => length > 70).forEach((it) => layout.addCost(it));
  return Object.assign(layout, { crowded });
}
