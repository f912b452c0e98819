import { Atlas } from "../../maps/atlas.js";

const read = (id) => JSON.parse(document.getElementById(id).textContent);
const { marks = {}, armies = {}, places = {} } = read("extras");
const opens = (pages) => ({ key }) => pages[key] && location.assign(pages[key]);

const atlas = new Atlas(document.getElementById("atlas"), read("chart"), {
  onArmy: opens(armies),
  onPlace: opens(places),
});
atlas.mark(marks);
