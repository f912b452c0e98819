// The slider that takes the map through the campaign.
import { Atlas } from "../../maps/atlas.js";
import { share } from "../../site/site.js";
import { pictureOf } from "./picture.js";

const PACE = 1800;
const byId = (id) => document.getElementById(id);
const { chart, frames } = JSON.parse(byId("film").textContent);
const [slider, play] = [byId("stage"), byId("play")];
const last = frames.length - 1;
const atlas = new Atlas(byId("atlas"), chart);
// "#turn-3" is the last stage of that turn, which is where the chronicle's links lead.
const anchors = frames.map(({ turn }, index) => `#turn-${turn}${frames[index + 1]?.turn === turn ? "-meeting" : ""}`);
let playing;

function chartOf({ places, armies }) {
  const changed = new Map(places.map((place) => [place.key, place]));
  return { ...chart, armies, places: chart.places.map((place) => changed.get(place.key) ?? place) };
}

function show(index) {
  slider.value = index;
  const frame = frames[slider.valueAsNumber];
  slider.setAttribute("aria-valuetext", frame.label);
  byId("label").textContent = frame.label;
  byId("title").textContent = frame.title;
  const paragraph = (textContent) => Object.assign(document.createElement("p"), { textContent });
  byId("story").replaceChildren(...frame.story.map(paragraph));
  atlas.show(chartOf(frame));
  atlas.mark({ paths: frame.paths });
  for (const link of document.querySelectorAll(".viewpoint a, .replay .notice a")) {
    link.hash = anchors[slider.valueAsNumber];
  }
}

// The address keeps the stage, for a reload, Back or a friend.
function goTo(index) {
  show(index);
  history.replaceState(null, "", anchors[slider.valueAsNumber]);
}

function stop() {
  clearInterval(playing);
  playing = null;
  play.textContent = "Play";
}

function start() {
  if (slider.valueAsNumber === last) goTo(0);
  play.textContent = "Pause";
  playing = setInterval(() => {
    goTo(slider.valueAsNumber + 1);
    if (slider.valueAsNumber === last) stop();
  }, PACE);
}

function stepBy(steps) {
  stop();
  goTo(slider.valueAsNumber + steps);
}

slider.addEventListener("input", () => stepBy(0));
byId("earlier").addEventListener("click", () => stepBy(-1));
byId("later").addEventListener("click", () => stepBy(1));
play.addEventListener("click", () => (playing ? stop() : start()));

const picture = (frame) => pictureOf(byId("plate-map"), chartOf(frame), frame, byId("replay").dataset);

function download(file) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name }).click();
}

byId("download").addEventListener("click", async () => download(await picture(frames[slider.valueAsNumber])));
byId("share")?.addEventListener("click", async ({ target }) => {
  const frame = frames[slider.valueAsNumber];
  byId("news").value = [`${byId("replay").dataset.campaign}. ${frame.label}.`, ...frame.story].join("\n\n");
  const file = await picture(frame);
  if (!(await share(byId("news"), target, [file]))) download(file);
});

function showLinked() {
  const linked = anchors.indexOf(location.hash);
  show(linked < 0 ? last : linked);
}

addEventListener("hashchange", showLinked);
showLinked();
