// Brings the page up to date in place, so that focus, typing, folds and scrolling are undisturbed.

// A button is known by its action, so none changes its meaning under a thumb.
const MARKS = ["id", "name", "type", "href", "data-action", "data-steps", "data-for", "data-landmark"];

function identify(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const option = node.matches("option, input[type=checkbox], input[type=radio]") ? node.value : "";
  return [node.nodeName, option, ...MARKS.map((name) => node.getAttribute(name))].join("|");
}

function patch(old, drawn) {
  if (old.isEqualNode(drawn)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = drawn.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...drawn.getAttributeNames()])) {
    const value = drawn.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  patchChildren(old, drawn);
}

function patchChildren(parent, drawnParent) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const key = identify(node);
    if (!spare.has(key)) spare.set(key, []);
    spare.get(key).push(node);
  }
  const pairs = [...drawnParent.childNodes].map((drawn) => [spare.get(identify(drawn))?.shift(), drawn]);
  for (const node of [...spare.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const [old, drawn] of pairs) {
    if (old) patch(old, drawn);
    // Text is what gets moved, since moving an element takes its focus away.
    while (old && next !== old && old.nodeType === Node.ELEMENT_NODE && next.nodeType === Node.TEXT_NODE) {
      next = next.nextSibling;
    }
    if (old && old === next) next = next.nextSibling;
    else parent.insertBefore(old ?? drawn, next);
  }
}

// Returns a function that puts what the player is reading back where it was on the screen.
function holdStill(root) {
  const top = (element) => element.getBoundingClientRect().top;
  const landmarks = [...root.querySelectorAll("[data-landmark]")].filter((each) => each.offsetParent);
  const reading = scrollY > 0 && landmarks.findLast((each) => top(each) < innerHeight / 2);
  const was = reading && top(reading);
  return () => {
    if (reading?.offsetParent) scrollBy(0, top(reading) - was);
  };
}

// `adjust` puts back what the phone itself had marked, before the page is measured again.
export function redraw(root, drawn, adjust) {
  const hadFocus = root.contains(document.activeElement);
  const restorePlace = holdStill(root);
  patch(root, drawn);
  adjust();
  if (hadFocus && !root.contains(document.activeElement)) {
    root.querySelector("#board").focus({ preventScroll: true });
  }
  restorePlace();
}

// What is drawn between a finger's landing and its lifting would take the tap, or lose it.
const LONGEST_TAP_MS = 1000;
let touchedAt = -Infinity;

addEventListener("pointerdown", () => (touchedAt = performance.now()), true);
for (const type of ["click", "pointercancel"]) addEventListener(type, () => (touchedAt = -Infinity), true);

export async function thumbLifted() {
  while (performance.now() - touchedAt < LONGEST_TAP_MS) {
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
}
