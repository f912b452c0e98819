// The table on the screen: what the server last drew, with this phone's selection and taps marked.
import { stepsOf } from "./actions.js";
import * as queue from "./queue.js";
import { redraw, thumbLifted } from "./redraw.js";

export const logger = document.getElementById("logger");
const live = logger.querySelector(".live");
const all = (selector) => [...logger.querySelectorAll(selector)];

export const shown = live.dataset;

let picked = new URLSearchParams(location.search);
picked.delete("key");
let awaited = false; // the selection is one that only the server can draw

export const query = () => picked.toString();
export const awaitsDrawing = () => awaited;

function isPicked(text) {
  const wanted = [...new URLSearchParams(text)];
  return wanted.length ? wanted.every(([name, value]) => picked.get(name) === value) : !query();
}

export const queryOf = (link) => link.getAttribute("href").slice(1).split("#")[0];

// The element that says what a tap on something else would do, by the query of its link.
export function aims() {
  const offered = all("[data-aims]").filter((each) => !each.closest("[hidden]"));
  return Object.fromEntries(offered.flatMap((each) => Object.keys(JSON.parse(each.dataset.aims)).map((to) => [to, each])));
}

export function pick(text) {
  picked = new URLSearchParams(text);
  awaited = !all("[data-for]").some((each) => each.dataset.for === query());
  mark();
  if (!awaited) reveal();
}

export function mark() {
  for (const each of all("[data-for]")) each.toggleAttribute("hidden", !isPicked(each.dataset.for));
  const aimed = aims();
  for (const link of all("a[href^='?']")) {
    link.classList.toggle("picked", Boolean(queryOf(link)) && isPicked(queryOf(link)));
    link.classList.toggle("aimed", queryOf(link) in aimed);
  }
  const taps = queue.taps();
  for (const undo of all("#undo")) undo.disabled = !taps.length && !undo.dataset.may;
  for (const each of all("[data-subject]")) {
    each.classList.toggle("queued", taps.some((tap) => tap.about.includes(each.dataset.subject)));
  }
  for (const button of all("button:is([data-action], [data-steps])")) {
    const isQueued = taps.length > 0 && !button.matches("[data-repeat]") && areQueued(stepsOf(button), taps);
    button.classList.toggle("queued", isQueued);
  }
  logger.dispatchEvent(new Event("marked")); // for a board that shows what its taps will do
}

export function areQueued(steps, taps = queue.taps()) {
  const sinceUndo = taps.slice(taps.findLastIndex(queue.isUndo) + 1).map((tap) => JSON.stringify(tap.action));
  return steps.some((step) => sinceUndo.includes(JSON.stringify(step.action)));
}

function reveal() {
  all("[data-reveal]").find((each) => !each.closest("[hidden]"))?.scrollIntoView({ block: "nearest" });
}

// Replies can cross on the way, so one for an older position or selection is passed over.
export async function draw(html, drawnFor) {
  const reply = Object.assign(document.createElement("template"), { innerHTML: html });
  const drawn = reply.content.firstElementChild;
  // The site has been upgraded. Taps in the queue outlast the reload.
  if (drawn.dataset.edition !== shown.edition) return location.reload();
  await thumbLifted();
  if (Number(drawn.dataset.revision) < Number(shown.revision)) return;
  if (awaited && drawnFor !== query()) return;
  const { sequence } = shown;
  const wasOver = document.getElementById("standing");
  redraw(live, drawn, mark);
  for (const form of all("form[data-pick]")) form.reset();
  if (awaited) reveal();
  awaited = false;
  if (!wasOver) document.getElementById("standing")?.scrollIntoView({ block: "center" });
  if (shown.sequence !== sequence) {
    document.getElementById("announcer").textContent = logger.querySelector(".told")?.textContent;
  }
}
