// What the map is drawn with, fetched once for all the maps on a page.

/** Lines of whole steps (see natural_earth.py) as Mercator pixels at zoom 0. */
function projected(lines, steps) {
  return lines.map((line) => {
    let [east, north] = [0, 0];
    const points = [];
    for (let index = 0; index < line.length; index += 2) {
      east += line[index];
      north += line[index + 1];
      points.push(L.CRS.EPSG3857.latLngToPoint(L.latLng(north / steps, east / steps), 0));
    }
    return { points, bounds: L.bounds(points) };
  });
}

let geography;

export function loadGeography(url) {
  geography ??= fetch(url)
    .then((reply) => reply.json())
    .then(({ land, lakes, rivers, steps }) => ({
      land: projected([...land, ...lakes], steps),
      rivers: projected(rivers, steps),
    }));
  return geography;
}

export async function loadEmblems(url) {
  const sprite = new DOMParser().parseFromString(await (await fetch(url)).text(), "image/svg+xml");
  const outline = (symbol) => new Path2D(symbol.querySelector("path").getAttribute("d"));
  return new Map([...sprite.querySelectorAll("symbol")].map((each) => [each.id, outline(each)]));
}

export async function loadPicture(url) {
  const image = new Image();
  image.src = url;
  await image.decode();
  return image;
}

const INKS = "sea shallows land coast river road water-route ink paper neutral accent reach";

/** The colours of the theme in force, and `of(key)`, a side's colour and emblem. */
export function palette(element, sides, emblems) {
  const style = getComputedStyle(element);
  const read = (name) => style.getPropertyValue(`--${name}`).trim();
  const inks = Object.fromEntries(INKS.split(" ").map((name) => [name, read(`atlas-${name}`)]));
  const looks = new Map(
    sides.map(({ key, colour, emblem }) => [
      key,
      { colour: read(`side-${colour}`) || inks.neutral, emblem: emblems.get(emblem) },
    ]),
  );
  return { ...inks, of: (key) => looks.get(key) ?? { colour: inks.neutral } };
}
