// How a place, an army and a name look. Each is drawn about a centre {x, y}.

import { fill, stroke } from "./terrain.js";

const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif';
export const BADGE_FONT = "600 11px system-ui, sans-serif";
const WALLS = new Path2D("M-10-11h5v2.5h2.5V-11h5v2.5H5V-11h5V9.5h-20z");
const SWORDS = new Path2D("M-4-4L4 4M4-4L-4 4M-4 1.5l2.5 2.5M4 1.5L1.5 4");
const WAVE = new Path2D("M-8 0q2-3 4 0t4 0 4 0 4 0");

function circle(radius, x = 0, y = 0) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

function at(pen, x, y, draw) {
  pen.save();
  pen.translate(x, y);
  draw();
  pen.restore();
}

function paintEmblem(pen, emblem, x, size, colour) {
  if (!emblem) return;
  at(pen, x - size / 2, -size / 2, () => {
    pen.scale(size / 24, size / 24);
    fill(pen, emblem, colour);
  });
}

export function placeRadius(place) {
  if (place.besieged) return 16;
  if (place.fortress || place.capital) return 12;
  return place.owner ? 9 : 6;
}

export function paintDot(pen, { x, y, place }, radius, inks) {
  fill(pen, circle(radius, x, y), inks.of(place.owner).colour);
}

export function paintPlace(pen, { x, y, place }, inks) {
  const { colour, emblem } = inks.of(place.owner);
  const plain = place.owner ? 8.5 : 5;
  const shape = place.fortress ? WALLS : circle(plain);
  at(pen, x, y, () => {
    if (place.besieged) {
      fill(pen, circle(16), `${inks.paper}b0`);
      stroke(pen, circle(16), inks.accent, 3, [1, 5.28]);
    }
    if (place.port) {
      at(pen, 0, place.fortress ? 13.5 : plain + 4, () => {
        stroke(pen, WAVE, inks.paper, 4);
        stroke(pen, WAVE, inks["water-route"], 1.7);
      });
    }
    if (place.capital) stroke(pen, shape, inks.ink, 6.5);
    stroke(pen, shape, inks.paper, 3);
    fill(pen, shape, place.owner ? colour : inks.paper);
    if (!place.owner) stroke(pen, shape, colour, 1.6);
    paintEmblem(pen, emblem, 0, place.fortress ? 15 : 13, inks.paper);
    if (place.battle) at(pen, -11, -11, () => paintSwords(pen, inks));
  });
}

function paintSwords(pen, inks) {
  fill(pen, circle(8.5), inks.paper);
  fill(pen, circle(7.5), inks.ink);
  stroke(pen, SWORDS, inks.paper, 1.4);
}

export function paintRing(pen, { x, y }, radius, colour, dashes = []) {
  fill(pen, circle(radius, x, y), `${colour}38`);
  stroke(pen, circle(radius, x, y), colour, 2, dashes);
}

export function armySize(pen, army) {
  pen.font = BADGE_FONT;
  const badge = army.badge ? pen.measureText(army.badge).width + 3 : 0;
  return { width: Math.ceil(27 + badge), height: 24 };
}

/** A swallow-tailed flag: solid for one's own, open for one seen, dashed for an old sighting. */
export function paintArmy(pen, { x, y, width, army }, selected, inks) {
  const { colour, emblem } = inks.of(army.side);
  const left = -width / 2;
  const flag = new Path2D(`M${left}-10h${width}l-5 10 5 10h${-width}z`);
  const own = army.status === "own";
  at(pen, x, y, () => {
    if (selected) stroke(pen, flag, inks.ink, 9);
    stroke(pen, flag, inks.paper, 4);
    fill(pen, flag, own ? colour : inks.paper);
    if (army.status === "old") pen.globalAlpha = 0.7;
    stroke(pen, flag, colour, 1.5, army.status === "old" ? [2, 4] : []);
    paintEmblem(pen, emblem, left + 11, 16, own ? inks.paper : colour);
    Object.assign(pen, { font: BADGE_FONT, textAlign: "left" });
    pen.fillStyle = own ? inks.paper : inks.ink;
    pen.fillText(army.badge ?? "", left + 21, 0.5);
  });
}

export function nameFont(place, roomy) {
  const great = place.capital || place.fortress;
  return `${great ? 700 : 400} ${(roomy ? 13 : 11) + (place.capital ? 1 : 0)}px ${SERIF}`;
}

export function paintText(pen, { x, y, text, font }, colour, inks) {
  Object.assign(pen, { font, textAlign: "center", lineWidth: 3.5, fillStyle: colour });
  pen.strokeStyle = `${inks.paper}d0`;
  pen.strokeText(text, x, y);
  pen.fillText(text, x, y);
}
