// The ground: sea, land and rivers or the club's picture, the sides' tints, and the routes.

const MARGIN = 20;

/** The part of some lines that is on the canvas, without detail finer than a pixel. */
function traced(lines, view) {
  const path = new Path2D();
  const { scale, origin, size } = view;
  const shown = L.bounds(origin.divideBy(scale), origin.add(size).divideBy(scale));
  const clamp = (value, most) => Math.min(Math.max(value, -MARGIN * 20), most + MARGIN * 20);
  for (const { points } of lines.filter(({ bounds }) => bounds.intersects(shown))) {
    let last = null;
    for (const point of points) {
      const x = clamp(point.x * scale - origin.x, size.x);
      const y = clamp(point.y * scale - origin.y, size.y);
      if (last && Math.abs(x - last.x) + Math.abs(y - last.y) < 1.5) continue;
      if (last) path.lineTo(x, y);
      else path.moveTo(x, y);
      last = { x, y };
    }
  }
  return path;
}

export function stroke(pen, path, colour, width, dashes = []) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width });
  pen.setLineDash(dashes);
  pen.stroke(path);
  pen.setLineDash([]);
}

export function fill(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(path, "evenodd");
}

/** A wash of its owner's colour round each place, on land only. */
function tint(pen, spots, radius, inks) {
  for (const { x, y, place } of spots.filter((spot) => spot.place.owner)) {
    const { colour } = inks.of(place.owner);
    const wash = pen.createRadialGradient(x, y, radius / 4, x, y, radius);
    wash.addColorStop(0, `${colour}2e`);
    wash.addColorStop(1, `${colour}00`);
    pen.fillStyle = wash;
    pen.fillRect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
}

export function paintGeography(pen, view, geography, spots, tintRadius, inks) {
  const land = traced(geography.land, view);
  fill(pen, land, inks.land);
  pen.globalCompositeOperation = "source-atop";
  tint(pen, spots, tintRadius, inks);
  stroke(pen, traced(geography.rivers, view), inks.river, 1.3);
  pen.globalCompositeOperation = "destination-over";
  pen.lineJoin = "bevel"; // round joins on a long coast cost several frames
  stroke(pen, land, inks.shallows, 7);
  pen.fillStyle = inks.sea;
  pen.fillRect(0, 0, view.size.x, view.size.y);
  pen.globalCompositeOperation = "source-over";
  stroke(pen, land, inks.coast, 0.8);
  pen.lineJoin = "round";
}

export function paintPicture(pen, image, topLeft, bottomRight, inks) {
  const box = [topLeft.x, topLeft.y, bottomRight.x - topLeft.x, bottomRight.y - topLeft.y];
  pen.drawImage(image, ...box);
  pen.fillStyle = `${inks.paper}40`; // quietened, so that what stands on it can be read
  pen.fillRect(...box);
}

export const ROUTE_STYLES = {
  sea: { ink: "water-route", width: 1.2, dashes: [1, 4.5], bow: 0.07 },
  river: { ink: "water-route", width: 1.6, dashes: [], bow: 0.1 },
  track: { ink: "road", width: 1.3, dashes: [4, 4], bow: -0.04 },
  road: { ink: "road", width: 1.7, dashes: [], bow: 0 },
};

/** Kinds bow differently, so that a road and a river between two places both show. */
export function routeCurve(kind, one, other) {
  const [a, b] = one.x <= other.x ? [one, other] : [other, one];
  const { bow } = ROUTE_STYLES[kind];
  const off = (times) => ({
    x: (a.x + b.x) / 2 - (b.y - a.y) * bow * times,
    y: (a.y + b.y) / 2 + (b.x - a.x) * bow * times,
  });
  return { a, b, control: off(2), middle: off(1), length: Math.hypot(a.x - b.x, a.y - b.y) };
}

export function paintRoutes(pen, curves, weight, inks) {
  for (const [kind, style] of Object.entries(ROUTE_STYLES)) {
    const path = new Path2D();
    for (const { a, b, control } of curves.filter(({ route }) => route.kind === kind)) {
      path.moveTo(a.x, a.y);
      path.quadraticCurveTo(control.x, control.y, b.x, b.y);
    }
    stroke(pen, path, inks[style.ink], style.width * weight, style.dashes);
  }
}

/** An order: an arrow through its places, dashed while it is only proposed. */
export function paintMarch(pen, points, colour, draft, inks) {
  const [before, end] = points.slice(-2);
  const angle = Math.atan2(end.y - before.y, end.x - before.x);
  const back = (far, aside = 0) => [
    end.x - far * Math.cos(angle) - aside * Math.sin(angle),
    end.y - far * Math.sin(angle) + aside * Math.cos(angle),
  ];
  const shaft = new Path2D();
  for (const { x, y } of points.slice(0, -1)) shaft.lineTo(x, y);
  shaft.lineTo(...back(20));
  const head = new Path2D(`M${back(10)}L${back(23, 7)}L${back(23, -7)}z`);
  stroke(pen, shaft, inks.paper, 7);
  stroke(pen, head, inks.paper, 3);
  stroke(pen, shaft, colour, 3.5, draft ? [5, 7] : []);
  fill(pen, head, colour);
}
