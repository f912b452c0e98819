// Shows the marks that are still in the queue as if they were entered, so the sheet goes on with no signal.
import { logger, shown } from "./logger/board.js";
import * as queue from "./logger/queue.js";

const all = (root, selector) => [...root.querySelectorAll(selector)];
const sum = (numbers) => Math.round(numbers.reduce((a, b) => a + b, 0) * 100) / 100;

function waitingMarks() {
  const actions = [];
  for (const tap of queue.taps()) {
    if (queue.isUndo(tap)) actions.pop();
    else actions.push(tap.action);
  }
  return actions.filter((action) => action.kind === "mark");
}

function drawLine(row, waiting) {
  const { key, marks, states, counts } = JSON.parse(row.dataset.line);
  for (const { unit, element, state } of waiting) if (unit === key) marks[element] = state;
  all(row, "button").forEach((tile, element) => {
    const state = marks[element];
    const next = (state + 1) % states.length;
    tile.className = state === states.length - 1 ? "lost" : state ? "shaken" : "fresh";
    tile.dataset.also = JSON.stringify({ state: next, seen: marks });
    tile.dataset.says = `${row.dataset.name}: ${states[next]}`;
    tile.ariaLabel = tile.ariaLabel.replace(/[^:]*$/, ` ${states[state]}`);
  });
  return { lost: sum(marks.map((state) => counts[state])), worth: counts.at(-1) * marks.length };
}

function drawBar(holder, lost) {
  holder.querySelector("[data-lost]").textContent = lost;
  holder.querySelector("progress").value = lost;
}

// What the command counts against its army: all of its worth, once it is broken.
function drawCommand(command, waiting) {
  const lines = all(command, "[data-line]").map((row) => drawLine(row, waiting));
  const lost = sum(lines.map((line) => line.lost));
  if (!command.dataset.breaksAt) return lost;
  drawBar(command, lost);
  const isBroken = command.classList.toggle("broken", lost >= Number(command.dataset.breaksAt));
  return isBroken ? sum(lines.map((line) => line.worth)) : lost;
}

function draw() {
  const waiting = waitingMarks();
  const finish = document.getElementById("finish");
  for (const army of all(logger, "[data-army]")) {
    const lost = sum(all(army, "[data-command]").map((command) => drawCommand(command, waiting)));
    drawBar(army, lost);
    // Whether it really is broken is for the server to say.
    if (finish && waiting.length && lost >= army.querySelector("progress").max) {
      finish.hidden = false;
      finish.previousElementSibling.hidden = true;
    }
  }
}

// So that it survives a reload with no signal, until the game is over.
let keptAt;
function keep() {
  if (document.readyState !== "complete" || keptAt === shown.revision) return;
  keptAt = shown.revision;
  dispatchEvent(new CustomEvent("keep-page", { detail: !document.getElementById("standing") }));
}

logger.addEventListener("marked", draw);
logger.addEventListener("marked", keep);
addEventListener("load", keep);
draw();
