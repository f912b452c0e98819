// Replaces the logger's contents without losing the player's place in it.

const CONTROLS = "input, select, textarea";

// Something that the same element will have in common with itself once it is drawn again.
function identify(element) {
  const { tagName, name, type, value, form, dataset } = element;
  const option = ["checkbox", "radio"].includes(type) ? value : "";
  const heading = tagName === "DETAILS" ? element.firstElementChild.textContent : "";
  const marks = [name, option, dataset.action, form?.dataset.action, element.getAttribute("href")];
  return element.getAttribute("id") ?? JSON.stringify([tagName, heading, ...marks]);
}

function restoreTyping(old, drawn) {
  if (!old.matches(CONTROLS) || !("edited" in old.dataset)) return;
  Object.assign(drawn, { value: old.value, checked: old.checked });
  drawn.dataset.edited = "";
}

// Only what the player opened or shut is carried over. The rest is for the board to say.
function restoreFolding(old, drawn) {
  if (!("folded" in old.dataset)) return;
  drawn.open = old.open;
  drawn.dataset.folded = "";
}

// Returns a function that puts what the player is reading back where it was on the screen.
function holdStill(root) {
  const landmarks = () => [...root.querySelectorAll("[data-landmark]")];
  const top = (element) => element.getBoundingClientRect().top;
  const reading = landmarks().findLast((each) => top(each) < innerHeight / 3);
  const was = reading && top(reading);
  return () => {
    const drawn = landmarks().find((each) => each.dataset.landmark === reading?.dataset.landmark);
    if (drawn) scrollBy({ top: top(drawn) - was, behavior: "instant" });
  };
}

export function watchEdits(root) {
  root.addEventListener("input", ({ target }) => (target.dataset.edited = ""));
  root.addEventListener("click", ({ target }) => {
    target.closest("summary")?.parentElement.setAttribute("data-folded", "");
  });
}

export function redraw(root, html, { keepTyping }) {
  const parts = `${CONTROLS}, details, .scroll, button, a`;
  const before = new Map([...root.querySelectorAll(parts)].map((each) => [identify(each), each]));
  const scrolled = new Map([...root.querySelectorAll(".scroll")].map((each) => [each, each.scrollLeft]));
  const focused = document.activeElement;
  const hadFocus = root.contains(focused);
  const restorePlace = holdStill(root);
  root.innerHTML = html;
  if (hadFocus) root.querySelector("#board").focus({ preventScroll: true });
  for (const drawn of root.querySelectorAll(parts)) {
    const old = before.get(identify(drawn));
    if (!old) continue;
    if (keepTyping) restoreTyping(old, drawn);
    restoreFolding(old, drawn);
    if (scrolled.has(old)) drawn.scrollLeft = scrolled.get(old);
    if (old === focused) drawn.focus({ preventScroll: true });
  }
  restorePlace();
}
