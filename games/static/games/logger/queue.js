// The taps that the server has yet to take, oldest first. They are kept on the phone, and each has a
// key of its own, so it acts once however often it is sent.

const KEPT = `taps:${document.getElementById("logger").dataset.game}`;
const random = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// By this the server tells this page's own entries from another phone's.
const phone = (sessionStorage.phone ??= random());

let changed = () => {};

export const taps = () => JSON.parse(localStorage.getItem(KEPT)) ?? [];
export const isUndo = (tap) => tap?.action.kind === "undo";

function keep(list) {
  if (list.length) localStorage.setItem(KEPT, JSON.stringify(list));
  else localStorage.removeItem(KEPT);
  changed();
}

export function watch(listener) {
  changed = listener;
  addEventListener("storage", ({ key }) => key === KEPT && changed());
  changed();
}

export function add(made) {
  keep([...taps(), ...made.map((tap) => ({ ...tap, key: `${phone}.${random()}` }))]);
}

export function amend(key, changes) {
  keep(taps().map((tap) => (tap.key === key ? { ...tap, ...changes } : tap)));
}

export function drop(...keys) {
  keep(taps().filter((tap) => !keys.includes(tap.key)));
}
