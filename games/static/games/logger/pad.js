// The dice pad. It asks for the throws that the rules gave with a tap, and knows no rule itself.
import * as queue from "./queue.js";

const UNASKED_MS = 500;

const dialog = document.getElementById("pad");
const part = (name) => dialog.querySelector(`[data-part=${name}]`);
const faces = document.getElementById("faces").content;

let typingFor = null; // a tap's key
let drawnKeys = "";
let deafUntil = 0;
let lastPressed = null;

// The throws as the dice so far have made them, and the one that is being typed, if any.
export function progress({ throws, dice }) {
  const left = [...throws];
  const thrown = [];
  let used = 0;
  while (dice && left.length) {
    const next = left.shift();
    const numbers = next.hits_on ? 1 : next.count;
    if (used + numbers > dice.length) return { thrown, wanted: next, typed: dice.slice(used) };
    if (next.on_one && dice[used] === 1) left.unshift(next.on_one);
    thrown.push(next);
    used += numbers;
  }
  return { thrown };
}

const unfinished = () => queue.taps().filter((tap) => progress(tap).wanted);

// When it is the server that asks, a thumb on its way to something else must not throw a die.
export function expectSurprise() {
  if (!dialog.open) deafUntil = performance.now() + UNASKED_MS;
}

export function draw() {
  const waiting = unfinished();
  const tap = waiting.find((each) => each.key === typingFor) ?? waiting[0];
  typingFor = tap?.key;
  if (!tap) return dialog.close();
  const { wanted, typed, thrown } = progress(tap);
  const isAgain = thrown.some((each) => each.label === wanted.label);
  part("says").textContent = tap.says;
  part("label").textContent = isAgain ? `${wanted.label}, again` : wanted.label;
  part("question").textContent = question(wanted, typed.length);
  part("typed").textContent = tap.dice.length ? `So far: ${tap.dice.join(", ")}` : "";
  part("erase").hidden = !tap.dice.length;
  part("roll").hidden = tap.dice.length > 0;
  drawKeys(wanted);
  if (dialog.open) return;
  lastPressed = null;
  dialog.showModal();
}

function question({ count, hits_on: on }, typed) {
  if (on) return `Throw ${count} ${count === 1 ? "die" : "dice"}. How many show ${on}${on < 6 ? " or more" : ""}?`;
  return count > 1 ? `Tap die ${typed + 1} of ${count}.` : "Tap the die that you threw.";
}

function drawKeys({ count, faces: sides, hits_on: isPool }) {
  const values = isPool ? [...Array(count + 1).keys()] : [...new Set(sides)];
  const asNumbers = Boolean(isPool) || values.length > 6;
  if (drawnKeys === `${asNumbers}${values}`) return;
  drawnKeys = `${asNumbers}${values}`;
  part("keys").classList.toggle("numbers", asNumbers);
  part("keys").replaceChildren(...values.map((value) => {
    const key = Object.assign(document.createElement("button"), { type: "button" });
    key.dataset.die = value;
    key.append(asNumbers ? value : faces.children[value - 1].cloneNode(true));
    return key;
  }));
  if (dialog.open) part("label").focus();
}

const cancel = () => queue.drop(...unfinished().map((tap) => tap.key));

dialog.addEventListener("cancel", cancel);
// The second half of a double tap must not answer a question that the first half has just brought up.
// Two dice that show the same are another matter.
function isStray(button, clicks) {
  const before = lastPressed;
  lastPressed = button.dataset.die ?? "";
  return clicks > 1 && (before === null || (before === lastPressed && button.matches(".numbers *")));
}

dialog.addEventListener("click", ({ target, detail }) => {
  const button = target.closest("button");
  const tap = queue.taps().find((each) => each.key === typingFor);
  if (!button || !tap || performance.now() < deafUntil || isStray(button, detail)) return;
  if ("die" in button.dataset) queue.amend(tap.key, { dice: [...tap.dice, Number(button.dataset.die)] });
  else if (button === part("erase")) queue.amend(tap.key, { dice: tap.dice.slice(0, -1) });
  else if (button === part("roll")) queue.amend(tap.key, { dice: null });
  else cancel();
});
