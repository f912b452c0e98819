// Buttons over the painted places and armies: one tab stop, with arrow keys between them.

import { isWithin } from "./layout.js";

const SIZE = 24;
const REACH = 22;
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

function describePlace(place, sideName, marks) {
  const features = ["capital", "fortress", "port", "besieged", "battle"].filter((it) => place[it]);
  const reachable = marks.reachable.has(place.key) && "in reach";
  return [place.name, sideName(place.owner), ...features, reachable, marks.reachable.get(place.key)];
}

function describeArmy({ army, anchor }, sideName) {
  const where = `${army.status === "old" ? "last seen " : ""}at ${anchor.place.name}`;
  return [army.name ?? "Army", sideName(army.side), where, army.note];
}

function least(items, score) {
  const scored = items.map((item) => [score(item), item]).filter(([it]) => it < Infinity);
  return scored.reduce((best, each) => (each[0] < best[0] ? each : best), [Infinity])[1];
}

/** The place or army that a finger at this point on the canvas means, if any. */
export function nearest(layout, point) {
  const distance = ({ x, y, width = 0, height = 0 }) => {
    const east = Math.max(Math.abs(point.x - x) - (width - height) / 2, 0);
    const far = Math.hypot(east, point.y - y);
    return far <= REACH ? far + (width ? 0 : 5) : Infinity; // a symbol wins over a dot beside it
  };
  return least([...layout.armies, ...layout.places, ...layout.dots], distance);
}

export function nearestRoute(layout, point) {
  const distance = ({ a, b, middle }) => {
    const from = (end) => L.LineUtil.pointToSegmentDistance(point, L.point(end), L.point(middle));
    const far = Math.min(from(a), from(b));
    return far <= REACH / 2 ? far : Infinity;
  };
  return least(layout.curves, distance)?.route;
}

export const idOf = (box) => (box.army ? `army ${box.army.key}` : `place ${box.place.key}`);

export function nextTowards(layout, from, [east, south]) {
  return least([...layout.armies, ...layout.places, ...layout.dots], ({ x, y }) => {
    const ahead = (x - from.x) * east + (y - from.y) * south;
    const aside = Math.abs((x - from.x) * south + (y - from.y) * east);
    return ahead > 0 ? ahead + 2 * aside : Infinity;
  });
}

export class Targets {
  #buttons = new Map();
  #boxes = new WeakMap();

  constructor(pane) {
    this.pane = pane;
  }

  boxOf(element) {
    return this.#boxes.get(element);
  }

  focus(id) {
    this.#buttons.get(id)?.focus({ preventScroll: true });
  }

  #make(box) {
    const button = L.DomUtil.create("button", "atlas-target", this.pane);
    button.type = "button";
    if (box.army) button.dataset.army = box.army.key;
    else button.dataset.place = box.place.key;
    return button;
  }

  /** Buttons are kept from one drawing to the next, and so is the focus. */
  update(layout, view, sides, marks, current) {
    const names = new Map(sides.map((side) => [side.key, side.name]));
    const sideName = (key) => names.get(key) ?? "neutral";
    const wantedDots = layout.dots.filter((spot) => spot.wanted > 1);
    const boxes = [...layout.armies, ...layout.places, ...wantedDots].filter(({ x, y }) =>
      isWithin(view.frame, { x, y }),
    );
    const stop = boxes.find((box) => idOf(box) === current) ?? boxes[0];
    const old = this.#buttons;
    this.#buttons = new Map(boxes.map((box) => [idOf(box), old.get(idOf(box)) ?? this.#make(box)]));
    for (const [id, button] of old) if (!this.#buttons.has(id)) button.remove();
    for (const box of boxes) {
      const button = this.#buttons.get(idOf(box));
      const words = box.army ? describeArmy(box, sideName) : describePlace(box.place, sideName, marks);
      const width = box.army ? box.width : SIZE;
      button.title = words.filter(Boolean).join(", ");
      button.setAttribute("aria-label", button.title);
      button.tabIndex = box === stop ? 0 : -1;
      Object.assign(button.style, { width: `${width}px`, height: `${SIZE}px` });
      L.DomUtil.setPosition(button, view.corner.add([box.x - width / 2, box.y - SIZE / 2]));
      this.#boxes.set(button, box);
    }
  }
}
