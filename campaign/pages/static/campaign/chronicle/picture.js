// The whole map as a PNG, with a title above it and the sides' emblems below.
import { Atlas } from "../../maps/atlas.js";
import { paintPlace } from "../../maps/symbols.js";

const [WIDTH, ABOVE, BELOW, MARGIN, LINE] = [1200, 84, 20, 24, 28];
const SIDES_A_LINE = 4;
let plate;

export async function pictureOf(element, chart, frame, { campaign, slug, viewpoint }) {
  plate ??= new Atlas(element, chart);
  plate.show(chart);
  plate.mark({ paths: frame.paths });
  const map = await createImageBitmap(await plate.snapshot());
  const ratio = map.width / WIDTH;
  const foot = ABOVE + map.height / ratio;
  const height = foot + BELOW + LINE * Math.ceil(chart.sides.length / SIDES_A_LINE);
  const canvas = Object.assign(document.createElement("canvas"), { width: map.width, height: height * ratio });
  const pen = canvas.getContext("2d");
  pen.scale(ratio, ratio);
  const { inks } = plate;
  const serif = getComputedStyle(element).getPropertyValue("--serif");
  const write = (text, size, x, y, room = WIDTH - 2 * MARGIN) => {
    Object.assign(pen, { font: `${size}px ${serif}`, fillStyle: inks.ink });
    pen.fillText(text, x, y, room);
  };

  pen.fillStyle = inks.paper;
  pen.fillRect(0, 0, WIDTH, height);
  pen.drawImage(map, 0, ABOVE, WIDTH, foot - ABOVE);
  write(campaign, 30, MARGIN, 40);
  write([frame.label, frame.title, viewpoint].filter(Boolean).join(" · "), 18, MARGIN, 68);
  const column = (WIDTH - 2 * MARGIN) / SIDES_A_LINE;
  chart.sides.forEach((side, index) => {
    const x = MARGIN + column * (index % SIDES_A_LINE);
    const y = foot + LINE * (1 + Math.floor(index / SIDES_A_LINE));
    paintPlace(pen, { x: x + 8, y: y - 6, place: { owner: side.key } }, inks);
    write(side.name, 17, x + 24, y, column - 32);
  });

  const picture = await new Promise((resolve) => canvas.toBlob(resolve));
  return new File([picture], `${slug}-turn-${frame.turn}.png`, { type: picture.type });
}
