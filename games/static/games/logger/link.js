// The phone's link with the server: it sends the queue in order, and follows the other phones.
import * as board from "./board.js";
import { expectSurprise, progress } from "./pad.js";
import * as queue from "./queue.js";

const POLL_MS = 1200;
const RETRY_MS = 2000;
const PATIENCE_MS = 8000;

const { dataset: site } = board.logger;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
let sending = false;

// Null when the server could not be reached, or should be asked again.
async function ask(url, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let reply = null;
  try {
    const response = await fetch(url, { ...options, signal: patience.signal });
    const status = response.redirected ? 403 : response.status;
    if (status <= 500) reply = { status, text: await response.text(), type: response.headers.get("Content-Type") };
  } catch {
    // No signal: the caller tries again.
  }
  clearTimeout(timer);
  site.link = !reply ? "lost" : [403, 404].includes(reply.status) ? "closed" : "sound";
  return reply;
}

export async function refresh() {
  const query = board.query();
  const headers = board.awaitsDrawing() ? {} : { "Game-Revision": board.shown.revision };
  const reply = await ask(`${site.live}?${query}`, { headers });
  if (reply?.status === 200) await board.draw(reply.text, query);
}

export async function follow() {
  for (;;) {
    await pause(POLL_MS);
    if (!document.hidden && !sending) await refresh();
  }
}

function ready() {
  const [tap] = queue.taps();
  return tap && !tap.held && !progress(tap).wanted ? tap : null;
}

export async function sendQueue() {
  if (sending) return;
  sending = true;
  for (let tap = ready(); tap; tap = ready()) await send(tap);
  sending = false;
}

async function send(tap) {
  const { action, key, sequence, moment, dice, override } = tap;
  const body = JSON.stringify({ action, key, sequence, moment, dice, override, thrown: progress(tap).thrown });
  const headers = { "Content-Type": "application/json", "X-CSRFToken": site.csrf };
  const query = board.query();
  queue.amend(key, { sent: true });
  const reply = await ask(`${site.tap}?${query}`, { method: "POST", headers, body });
  if (!reply) return pause(RETRY_MS);
  if (reply.status !== 200) return holdBack(tap, reply);
  await board.draw(reply.text, query);
  queue.drop(key);
}

function holdBack(tap, { status, text, type }) {
  const [first, next] = queue.taps();
  const isRefusal = [400, 409].includes(status);
  // The player has already taken it back, and their Undo must not fall on an earlier entry.
  if (isRefusal && first?.key === tap.key && !queue.isUndo(tap) && queue.isUndo(next)) {
    queue.drop(tap.key, next.key);
  } else if (isRefusal && type === "application/json") {
    expectSurprise();
    queue.amend(tap.key, { sent: false, throws: [...tap.throws, JSON.parse(text).wanted] });
  } else {
    const held = isRefusal ? text : document.getElementById("failure").innerHTML;
    queue.amend(tap.key, { sent: !isRefusal, held });
  }
}
