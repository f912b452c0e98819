// The logger at the table. One tap is in hand at a time: it is kept on the phone until the server
// has answered, and sent again under the same key, so it acts once however poor the connection.
import { actionOf, actionOfForm } from "./actions.js";
import { redraw, watchEdits } from "./redraw.js";

const POLL_MS = 1200;
const RETRY_MS = 2000;
const PATIENCE_MS = 8000;

const logger = document.getElementById("logger");
const prompt = document.getElementById("prompt");
const connection = document.getElementById("connection");
const KEPT_TAP = `unsent-tap:${logger.dataset.game}`;
const THROWER = "dice-thrower";

let picked = withoutKey(location.search);
let tap = null; // { step, picked }, while it is on its way or waiting for dice or a reason
let sending = false;
let requests = 0; // so that a slow reply cannot draw over a later one
let lastClicked = null;

const shown = () => logger.firstElementChild.dataset;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function withoutKey(query) {
  const parameters = new URLSearchParams(query);
  parameters.delete("key");
  return parameters.toString();
}

// Null when the server could not be reached, or should be asked again.
async function ask(url, options) {
  try {
    const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    const status = response.redirected ? 403 : response.status;
    return status > 500 ? null : { status, html: await response.text() };
  } catch {
    return null;
  }
}

function warn(message, { mayDiscard = false } = {}) {
  connection.hidden = !message;
  if (connection.firstElementChild.textContent !== message) {
    connection.firstElementChild.textContent = message;
  }
  connection.lastElementChild.hidden = !mayDiscard;
}

function showThrower() {
  const own = document.getElementById("own-dice");
  if (own && localStorage.getItem(THROWER) === "table") own.checked = true;
}

function draw(html, options) {
  const { sequence } = shown();
  const wasOver = document.getElementById("standing");
  redraw(logger, html, options);
  if (!wasOver) document.getElementById("standing")?.scrollIntoView({ block: "center" });
  showThrower();
  if (shown().sequence !== sequence) {
    logger.firstElementChild.classList.add("fresh");
    document.getElementById("announcer").textContent = logger.querySelector(".told")?.textContent;
  }
  logger.dispatchEvent(new CustomEvent("logger:drawn", { bubbles: true }));
}

function reveal() {
  logger.querySelector("[data-reveal]")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
}

// Following the game

async function refresh({ keepTyping = true } = {}) {
  const request = ++requests;
  const headers = { "Game-Revision": shown().revision };
  const reply = await ask(`${logger.dataset.live}?${picked}`, { headers });
  if (request !== requests) return;
  if (!reply) {
    warn("No connection. The table may be out of date.");
  } else if ([403, 404].includes(reply.status)) {
    warn("This game is no longer open to you.");
  } else {
    warn("");
  }
  if (reply?.status === 200) draw(reply.html, { keepTyping });
}

async function follow() {
  for (;;) {
    await pause(POLL_MS);
    if (!document.hidden && !sending) await refresh();
  }
}

async function pick(query) {
  if (sending) return;
  picked = withoutKey(query);
  shown().revision = ""; // so that this request, or any poll after it, draws afresh
  await refresh({ keepTyping: false });
  reveal();
}

// Until the board is drawn again its buttons stand for the old choice, which the form no longer shows.
function choose(form) {
  if (sending) return;
  for (const button of logger.querySelectorAll("#board button[data-action]")) button.disabled = true;
  pick(new FormData(form));
}

// Entering a step

function begin(action, control) {
  if (sending) return;
  const random = crypto.getRandomValues(new Uint32Array(4));
  const step = { action, key: random.join("-"), sequence: Number(shown().sequence) };
  if (document.getElementById("own-dice")?.checked) step.dice = [];
  const keeper = control.closest("[data-keep]");
  tap = { step, picked: keeper ? keeper.dataset.keep || picked : "" };
  send();
}

function amend(changes) {
  if (sending) return;
  Object.assign(tap.step, changes);
  send();
}

function setSending(value) {
  sending = value;
  logger.setAttribute("aria-busy", value);
  if (value) localStorage.setItem(KEPT_TAP, JSON.stringify(tap));
  else localStorage.removeItem(KEPT_TAP);
}

async function send() {
  const mine = tap;
  const headers = { "Content-Type": "application/json", "X-CSRFToken": logger.dataset.csrf };
  const options = { method: "POST", headers, body: JSON.stringify(mine.step) };
  requests++;
  setSending(true);
  while (tap === mine) {
    const reply = await ask(`${logger.dataset.tap}?${mine.picked}`, options);
    if (tap !== mine) return;
    if (reply) return receive(reply);
    prompt.close();
    warn("Not sent yet. Your tap is kept, and goes as soon as it can.", { mayDiscard: true });
    await pause(RETRY_MS);
  }
}

function receive({ status, html }) {
  setSending(false);
  warn("");
  if (status === 200 || status === 409) {
    prompt.close();
    picked = tap.picked;
    draw(html, { keepTyping: status === 409 });
    reveal();
    return;
  }
  if (status === 400) prompt.innerHTML = html;
  else prompt.replaceChildren(document.getElementById("failure").content.cloneNode(true));
  if (!prompt.open) prompt.showModal();
  prompt.querySelector("h2").focus();
}

// What the player does

const clicks = {
  "#board a[href^='?']": (link) => pick(link.getAttribute("href").split("#")[0]),
  "[data-die]": ({ dataset }) => amend({ dice: [...tap.step.dice, Number(dataset.die)] }),
  "[data-erase]": () => amend({ dice: tap.step.dice.slice(0, -1) }),
  "[data-roll]": () => amend({ dice: null }),
  "[data-cancel]": () => prompt.close(),
  "[data-discard]": () => {
    tap = null;
    setSending(false);
    warn("");
  },
  "[data-action]:not(form, form[data-action] *)": (control) => {
    const { confirm: question } = control.dataset;
    if (control.closest("fieldset:disabled")) return;
    if (!question || confirm(question)) begin(actionOf(control), control);
  },
};

// The second half of a double tap lands on whatever has just been drawn there. Only the dice pad,
// and a button that says it may be repeated, take it.
function isStray(event, control) {
  const kind = "die" in control.dataset ? "die" : control.matches("[data-repeat]") && control.dataset.action;
  const stray = event.detail > 1 && !(kind && kind === lastClicked);
  if (!stray) lastClicked = kind;
  return stray;
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("main :is(button, a[href^='?'], [data-action]:not(form))");
  if (!control) return;
  if (isStray(event, control)) return event.preventDefault();
  const [, handle] = Object.entries(clicks).find(([selector]) => control.matches(selector)) ?? [];
  if (!handle) return;
  event.preventDefault();
  handle(control);
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.matches("[data-override]")) amend({ override: form.elements.reason.value });
  else if (form.matches("[data-action]")) begin(actionOfForm(form, submitter), submitter ?? form);
  else if (form.matches("[data-pick]")) pick(new FormData(form, submitter));
  else return;
  event.preventDefault();
});

logger.addEventListener("change", ({ target }) => {
  if (target.name === "thrower") localStorage.setItem(THROWER, target.value);
  else if (target.form?.matches("[data-pick]")) choose(target.form);
});

watchEdits(logger);
showThrower();
tap = JSON.parse(localStorage.getItem(KEPT_TAP));
if (tap) send();
follow();
