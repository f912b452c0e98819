import { Atlas } from "../atlas.js";

const data = JSON.parse(document.getElementById("map-data").textContent);
const atlas = new Atlas(document.getElementById("atlas"), data, {
  onPlace: ({ key }) => atlas.mark({ place: key }),
  onGround: () => atlas.mark(),
});
