// The logger at the table. A tap shows at once and joins a queue; none waits for the server.
import { aimedSteps, fieldsOf, stepsOf } from "./logger/actions.js";
import * as board from "./logger/board.js";
import { follow, refresh, sendQueue } from "./logger/link.js";
import * as pad from "./logger/pad.js";
import * as queue from "./logger/queue.js";
import * as waiting from "./logger/waiting.js";

const THROWER = "dice-thrower";
const ownDice = document.getElementById("own-dice");
let lastClicked = null;

function pick(query) {
  board.pick(query);
  if (board.awaitsDrawing()) refresh();
}

// A pool may have changed size since it was drawn, in which case the server is left to ask for it.
function withSureDice(step, isOutOfDate) {
  const isOvertaken = queue.taps().some((tap) => tap.about.some((key) => step.about.includes(key)));
  return (isOutOfDate || isOvertaken) && step.throws.some((each) => each.hits_on) ? { ...step, throws: [] } : step;
}

function enter(drawn, control) {
  if (!control.matches("[data-repeat]") && board.areQueued(drawn)) return;
  const steps = drawn.map((step) => withSureDice(step, control.matches("[data-pick]") && board.awaitsDrawing()));
  const seen = { sequence: Number(board.shown.sequence), moment: board.shown.moment };
  const keeper = control.closest("[data-keep]");
  if (!keeper || keeper.dataset.keep) board.pick(keeper?.dataset.keep ?? "");
  queue.add(steps.map((step) => ({ ...step, ...seen, dice: ownDice?.checked ? [] : null })));
}

function undo(button) {
  const last = queue.taps().at(-1);
  if (last && !last.sent && !queue.isUndo(last)) queue.drop(last.key);
  else enter(stepsOf(button), button);
}

// Tapping what is selected lets go of it.
function tapLink(link) {
  const query = board.queryOf(link);
  const source = board.aims()[query];
  if (!source) return pick(query === board.query() ? "" : query);
  enter(aimedSteps(source, query), source);
  source.reset?.();
}

// The second half of a double tap lands on whatever has just been drawn there. Only a button that
// says it may be repeated takes it, and not one that says "slowly".
function isStray(event, control) {
  const repeatable = control.matches("[data-repeat='']") && (control.dataset.action ?? control.dataset.steps);
  const stray = event.detail > 1 && !(repeatable && repeatable === lastClicked);
  if (!stray) lastClicked = repeatable;
  return stray;
}

board.logger.addEventListener("click", (event) => {
  const control = event.target.closest(".live :is(button, a[href^='?'])");
  if (!control) return;
  const isLink = control.matches("a");
  const isAction = control.matches(":is([data-action], [data-steps]):not(form[data-action] *)");
  if (isStray(event, control)) return event.preventDefault();
  if (!isLink && !isAction) return;
  event.preventDefault();
  if (isLink) tapLink(control);
  else if (control.id === "undo") undo(control);
  else if (!control.dataset.confirm || confirm(control.dataset.confirm)) enter(stepsOf(control), control);
});

board.logger.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-action], [data-pick]")) return;
  event.preventDefault();
  if (form.matches("[data-pick]")) return pick(fieldsOf(form, submitter));
  enter(stepsOf(submitter, form), submitter ?? form);
  form.reset();
});

// Until the board is drawn again its buttons stand for the old choice, which the form no longer shows.
board.logger.addEventListener("change", ({ target: { form } }) => {
  if (!form?.matches("[data-pick]")) return;
  pick(fieldsOf(form));
  if (!board.awaitsDrawing()) return;
  const around = form.closest("[data-for], #board");
  for (const button of around.querySelectorAll("button:is([data-action], [data-steps])")) button.disabled = true;
});

if (ownDice) {
  // A phone that has made no choice follows the table.
  const chosen = localStorage.getItem(THROWER) ?? (board.logger.querySelector(".throws .badge") && "table");
  if (chosen === "table") ownDice.checked = true;
  ownDice.closest(".chips").addEventListener("change", ({ target }) => localStorage.setItem(THROWER, target.value));
}

queue.watch(() => {
  board.mark();
  pad.draw();
  waiting.draw();
  sendQueue();
});
follow();
