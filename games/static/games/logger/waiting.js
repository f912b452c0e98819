// What the dock says of the queue: the taps on their way, and why the first is held up, if it is.
import { logger } from "./board.js";
import * as queue from "./queue.js";

const panel = document.getElementById("waiting");
const held = document.getElementById("held");
const reason = held.querySelector("[data-part=reason]");
let heldShown;

export function draw() {
  const taps = queue.taps();
  const [first] = taps;
  logger.setAttribute("aria-busy", taps.length > 0 && !first.held);
  panel.hidden = !taps.length;
  panel.querySelector("ol").replaceChildren(
    ...taps.map((tap) => Object.assign(document.createElement("li"), { textContent: tap.says })),
  );
  held.hidden = !first?.held;
  held.querySelector("[data-part=says]").textContent = first?.says ?? "";
  held.querySelector("[data-part=behind]").hidden = taps.length < 2;
  if (heldShown === first?.held) return;
  heldShown = first?.held;
  reason.innerHTML = heldShown ?? ""; // the server's own words
}

function retry(changes) {
  queue.amend(queue.taps()[0].key, { held: undefined, ...changes });
}

held.addEventListener("submit", (event) => {
  event.preventDefault();
  retry({ override: event.target.elements.reason.value });
});

document.addEventListener("click", ({ target }) => {
  const { answer, sequence } = target.closest("[data-answer]")?.dataset ?? {};
  const keys = queue.taps().map((tap) => tap.key);
  if (!keys.length) return;
  if (answer === "drop") queue.drop(keys[0]);
  else if (answer === "drop-all" && confirm("Leave out every tap that is waiting?")) queue.drop(...keys);
  else if (answer === "retry") retry();
  else if (answer === "insist") retry({ sequence: Number(sequence) });
  else if (answer === "throw-again") retry({ throws: [], dice: [] });
});
