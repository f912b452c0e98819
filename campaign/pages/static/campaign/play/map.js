// The map page. The server writes every word and judges every order; this fetches the page
// for whatever is tapped, and swaps it in around a map that stays where it is.

import { Atlas } from "../../maps/atlas.js";
import { watchPulse } from "./pulse.js";

const NOTE_MS = 9000;
const CLEAR_OF_CONTROLS = 0.6; // zoom levels
const SMALL_MAP = 600; // pixels across
const byId = (id) => document.getElementById(id);
const read = (id, page = document) => JSON.parse(page.getElementById(id).textContent);
const isRaised = () => byId("sheet").classList.contains("raised");
let chart = read("chart");
let picked = location.search;
let latest = 0;
let sending = null; // the order that is on its way
let noteTimer;

const atlas = new Atlas(byId("atlas"), chart, {
  onArmy: ({ key, place, status }) => (status === "own" ? pickArmy(key) : pickPlace(place)),
  onPlace: ({ key }) => pickPlace(key),
  onGround: () => isRaised() && close(),
});

function pick(query) {
  const url = new URL(location.pathname, location);
  url.search = new URLSearchParams(query);
  return load(url, { remember: true });
}

// A commander's bare address opens on their army, so the link says how to close it.
const close = () => load(document.querySelector("#sheet .close").href, { remember: true });

function pickArmy(army) {
  atlas.mark({ paths: read("marks").paths, army });
  byId("sheet").dataset.marching = army; // the next tap may come before the answer
  pick({ army });
}

function pickPlace(place) {
  const army = byId("sheet").dataset.marching;
  pick(army ? { army, to: place } : { place });
}

function showNotes(notes) {
  clearTimeout(noteTimer);
  byId("notes").replaceChildren(...notes);
  noteTimer = setTimeout(() => byId("notes").replaceChildren(), NOTE_MS);
}

function complain(textContent) {
  showNotes([Object.assign(document.createElement("p"), { className: "notice error", textContent })]);
}

function swapIn(page, parts) {
  for (const id of [...parts, "marks"]) byId(id).replaceWith(page.getElementById(id));
  if (page.getElementById("chart")) atlas.show((chart = read("chart", page)));
  atlas.mark(read("marks"));
}

/** At this zoom, some of these places are too near others to be told apart. */
function isCramped(keys) {
  return atlas.layout.crowded || atlas.layout.dots.some(({ place }) => keys.includes(place.key));
}

/** A small screen opens on the player's own part of a map that it cannot show whole. */
function frameOwnArmies() {
  const held = chart.armies.filter(({ status }) => status === "own").map(({ place }) => place);
  const isSmall = atlas.leaflet.getSize().x < SMALL_MAP;
  if (!isSmall || !held.length || !atlas.layout.dots.length) return;
  const roads = chart.routes.filter(({ from, to }) => held.includes(from) || held.includes(to));
  const whole = atlas.leaflet.getZoom();
  atlas.fit([...held, ...roads.flatMap(({ from, to }) => [from, to])]);
  const zoom = Math.min(atlas.leaflet.getZoom() - CLEAR_OF_CONTROLS / 2, whole + 1);
  if (zoom > whole) atlas.leaflet.setZoom(zoom, { animate: false });
  else atlas.fit();
}

/** Keeps the map, and what is picked on it, in sight above the sheet. */
function frame() {
  const { army, place, reachable = {} } = read("marks");
  const where = place || chart.armies.find(({ key }) => key === army)?.place;
  const ringed = place ? [] : Object.keys(reachable);
  if (ringed.length && isCramped(ringed)) {
    atlas.fit([where, ...ringed]);
    atlas.leaflet.zoomOut(CLEAR_OF_CONTROLS, { animate: false });
  }
  ringed.forEach((key) => atlas.reveal(key));
  if (where) atlas.reveal(where);
  if (where && !place) atlas.approach(where);
  if (getComputedStyle(byId("sheet")).position !== "fixed") return;
  const { top, bottom } = atlas.leaflet.getContainer().getBoundingClientRect();
  const hidden = bottom - byId("sheet").getBoundingClientRect().top;
  scrollBy(0, top < 0 ? top : Math.min(Math.max(hidden, 0), top));
}

/** A tap waits for the order before it. It is dropped if it is the same, or would hide a failure. */
async function load(url, options = {}) {
  const order = options.body?.toString();
  while (sending) if (order === sending.order || !(await sending.isTaken)) return;
  const isTaken = fetchAndShow(url, options);
  if (order) sending = { order, isTaken: isTaken.finally(() => (sending = null)) };
}

/** `quietly` is for news that the player did not ask for: it moves neither focus nor map. */
async function fetchAndShow(url, { body, remember, quietly, parts = ["next-step", "sheet"] }) {
  const ticket = ++latest;
  document.body.ariaBusy = !quietly;
  try {
    const headers = { "Chart-Held": read("marks").digest };
    const reply = await fetch(url, { method: body ? "POST" : "GET", body, headers });
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    if (ticket !== latest) return;
    if (!page.getElementById("sheet")) {
      if (reply.redirected) location.assign(reply.url);
      else complain(page.querySelector("main p")?.textContent ?? "That could not be done.");
      return;
    }
    const notes = [...page.getElementById("notes").children];
    const before = { ...byId("next-step").dataset };
    swapIn(page, parts);
    const { moment, stage } = byId("next-step").dataset;
    if (notes.length || !quietly || moment !== before.moment) showNotes(notes);
    if (moment !== before.moment || stage !== before.stage) scrollTo(0, 0);
    history[remember && reply.url !== location.href ? "pushState" : "replaceState"](null, "", reply.url);
    picked = location.search;
    restartPulse();
    if (quietly) return;
    const hasLostFocus = document.activeElement === document.body;
    if (hasLostFocus || isRaised()) byId("sheet").focus({ preventScroll: true });
    frame();
    return reply.ok;
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    if (!quietly) complain("The site could not be reached. Check your connection, and try again.");
  } finally {
    if (ticket === latest) document.body.ariaBusy = false;
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("#sheet a");
  if (link?.pathname !== location.pathname || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  load(link.href, { remember: true });
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.closest("#sheet, #next-step")) return;
  event.preventDefault();
  const fields = new FormData(form);
  if (event.submitter?.name) fields.append(event.submitter.name, event.submitter.value);
  if (form.method === "get") pick(fields);
  else load(form.action, { body: new URLSearchParams(fields) });
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && isRaised() && close());
// The skip link changes the history too, and must leave the focus where it put it.
addEventListener("popstate", () => location.search !== picked && load(location.href));
byId("notes").addEventListener("click", () => showNotes([]));

const restartPulse = watchPulse((movedOn) => {
  if (document.body.ariaBusy === "true") return;
  if (movedOn || !isRaised()) load(location.pathname, { quietly: true });
  else load(location.href, { quietly: true, parts: ["next-step"] });
});
frameOwnArmies();
atlas.mark(read("marks"));
frame();
