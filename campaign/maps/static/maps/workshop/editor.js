// The map editor: what taps on the map and the buttons round it do.

import { Atlas } from "../atlas.js";
import { Draft } from "./draft.js";
import { Panel } from "./panel.js";
import { Saver } from "./saver.js";

const PROMPTS = {
  choose: "Tap a place to change it. Drag it, or use Shift and the arrows, to move it.",
  add: "Tap the map where a place should be, then type its name.",
  join: "Tap each place along the way. Tap open ground to stop.",
  give: "Tap each place that this side should own.",
};
const STATES = { saving: "Saving…", saved: "Saved" };
const TROUBLES = {
  offline: "The map could not be saved just now. Keep this page open, and it will try again.",
  signedOut: "You are signed out, so the map is not saved. Keep this page open, sign in, and come back to it.",
  gone: "The map cannot be saved: the scenario has been deleted, or you are signed in as somebody else.",
};

const byId = (id) => document.getElementById(id);
const on = (id, type, act) => byId(id).addEventListener(type, act);
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

const data = JSON.parse(byId("editor-data").textContent);
const isNeeded = (key) => Object.hasOwn(data.needed, key);
const tools = byId("tools").elements;
const draft = new Draft(data, changed);
const saver = new Saver(draft, data, byId("editor").dataset.save, report);
const panel = new Panel(draft, showState);
const atlas = new Atlas(byId("atlas"), data.map, { onPlace, onGround, onRoute, onMove });
let chosen = null;
let warned = [];
let state = "saved";
let frame;

function choose(key) {
  chosen = draft.places.has(key) ? key : null;
  atlas.mark({ place: chosen, warned });
  panel.show(chosen);
  showState();
}

function showState() {
  byId("saved").textContent = (!panel.isInvalid && STATES[state]) || "Not saved";
}

function changed() {
  state = "saving";
  showState();
  saver.soon();
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(redraw);
}

function redraw() {
  atlas.show({ ...data.map, places: [...draft.places.values()], routes: [...draft.routes.values()] });
  if (!draft.places.has(chosen)) choose(null);
  panel.show(chosen);
  showState();
  byId("undo").disabled = !draft.canUndo;
  byId("counts").textContent =
    `${counted(draft.places.size, "place")} and ${counted(draft.routes.size, "route")}.`;
}

function complain(reason = "") {
  Object.assign(byId("trouble"), { textContent: reason, hidden: !reason });
}

function report(outcome, { reason, cautions, clashes = [], map }) {
  state = outcome;
  if (map) {
    panel.show(chosen, saver.isSaved);
    redraw();
  }
  showState();
  complain(TROUBLES[state] ?? (reason ? `${reason} Undo the last change to go on.` : clashes.join(" ")));
  byId("sign-in").hidden = state !== "signedOut";
  if (cautions) showCautions(cautions);
  listPlaces();
}

function button(textContent, act) {
  const made = Object.assign(document.createElement("button"), { className: "quiet", textContent });
  made.addEventListener("click", act);
  return made;
}

function showWarned(places) {
  warned = places;
  atlas.fit(places);
  choose(places[0]);
}

async function swap() {
  const saved = await saver.now();
  const before = draft.places;
  const map = saved && await fetch(byId("editor").dataset.swapped).then((it) => it.json()).catch(() => null);
  if (!map) return complain("They could not be swapped just now. Try again once the map is saved.");
  if (draft.places !== before) return; // by a second tap, or another change
  draft.adopt(map);
  redraw();
  atlas.fit();
}

function showCautions(cautions) {
  const items = cautions.map(({ text, places, swapped }) => {
    const item = Object.assign(document.createElement("li"), { className: "notice warning" });
    const words = Object.assign(document.createElement("span"), { textContent: text });
    item.append(words, button("Show", () => showWarned(places)));
    if (swapped) item.append(button("Swap them", swap));
    return item;
  });
  byId("cautions").replaceChildren(...items);
  const stillWrong = new Set(cautions.flatMap(({ places }) => places));
  warned = warned.filter((key) => stillWrong.has(key));
  atlas.mark({ place: chosen, warned });
}

function listPlaces() {
  const places = [...draft.places.values()].sort((a, b) => a.name.localeCompare(b.name));
  byId("find").replaceChildren(new Option("Choose a place", ""), ...places.map((it) => new Option(it.name, it.key)));
}

function add(position) {
  choose(draft.add(position));
  panel.nameIt();
}

function onPlace({ key }) {
  const tool = tools.tool.value;
  if (tool === "give") draft.alter(key, { owner: tools.side.value || undefined });
  if (tool === "join" && chosen && chosen !== key) draft.join(chosen, key, tools.kind.value);
  choose(tool === "join" && chosen === key ? null : key);
}

function onGround(position) {
  if (tools.tool.value === "add") add(position);
  else choose(null);
}

function onRoute(route, position) {
  if (tools.tool.value === "choose") choose(route.from);
  else onGround(position);
}

function onMove({ key }, position, dropped) {
  draft.alter(key, draft.within(position), `moving ${key}`);
  if (!dropped) return;
  draft.endGesture();
  choose(key);
}

function mayLoseGarrisons(keys) {
  const lost = keys.filter((key) => data.garrisons.includes(key)).map((key) => draft.places.get(key).name);
  return !lost.length || confirm(`The garrison of ${lost.join(", ")} will go too, and Undo will not bring that back.`);
}

function removeChosen() {
  if (isNeeded(chosen)) complain(`${data.needed[chosen]} needs this place. Change that first.`);
  else if (mayLoseGarrisons([chosen])) draft.remove([chosen]);
}

function crop() {
  const showing = atlas.leaflet.getBounds();
  const outside = [...draft.places.values()].filter((place) => !showing.contains(place));
  const going = outside.map(({ key }) => key).filter((key) => !isNeeded(key));
  const kept = outside.length - going.length;
  if (!mayLoseGarrisons(going)) return;
  if (going.length) draft.remove(going);
  byId("prompt").textContent = !outside.length
    ? "Every place is showing. Zoom in on the region that you want, then crop."
    : `${counted(going.length, "place")} removed.` +
      (kept ? ` ${kept} kept for capitals, armies, objectives or events.` : "");
}

function toolChanged() {
  const tool = tools.tool.value;
  byId("prompt").textContent = PROMPTS[tool];
  for (const menu of [tools.kind, tools.side]) menu.hidden = menu.dataset.tool !== tool;
  if (tool === "join") choose(null);
}

/** Leaving the page waits for the last changes to be saved. */
function savingFirst(event, goOn) {
  if (saver.isSaved) return;
  event.preventDefault();
  saver.now().then((saved) => (saved || confirm("The map is not saved. Leave it?")) && goOn());
}

on("tools", "change", ({ target }) => target.name === "tool" && toolChanged());
on("undo", "click", () => draft.undo());
on("remove", "click", removeChosen);
on("crop", "click", crop);
on("add-here", "click", () => {
  const { lng: lon, lat } = atlas.leaflet.getCenter();
  add({ lon, lat });
});
on("find", "change", ({ target }) => {
  atlas.reveal(target.value);
  atlas.approach(target.value);
  choose(target.value);
});
on("whole", "submit", (event) => savingFirst(event, () => event.target.submit()));
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/']:not([target])");
  if (link) savingFirst(event, () => location.assign(link.href));
});
// After Back, or on coming back from another tab, the page may be behind.
addEventListener("pageshow", () => saver.now(true));
document.addEventListener("visibilitychange", () => document.hidden || saver.now(true));
addEventListener("beforeunload", (event) => saver.isSaved || event.preventDefault());

toolChanged();
showCautions(data.cautions);
listPlaces();
redraw();
