// A set-up is kept on the phone as it is typed, so that Back or a reload loses nothing.
// Each tab has its own; a new tab takes up the latest.

const form = document.getElementById("setup");
const KEY = `setup:${form.dataset.draft}`;
const stores = location.search ? [sessionStorage] : [sessionStorage, localStorage];
// These belong to the page as the server last drew it.
const isAnswer = (name) => name && !/^(csrfmiddlewaretoken|changing|edit|start)$|_seen$/.test(name);
const written = () => JSON.stringify([...new FormData(form)].filter(([name]) => isAnswer(name)));

let undrawn = [];

export function fill(name, values) {
  for (const field of form.elements) {
    if (field.name !== name) continue;
    if (["checkbox", "radio"].includes(field.type)) field.checked = values.includes(field.value);
    else field.value = values[0] ?? "";
  }
}

export function keep() {
  for (const store of stores) store.setItem(KEY, written());
}

export function forget() {
  for (const store of stores) store.removeItem(KEY);
}

// Says whether that changed the page. A field that the server has yet to draw gets a stand-in.
export function restore() {
  const kept = stores.map((store) => store.getItem(KEY)).find(Boolean);
  if (!kept || kept === written()) return false;
  const answers = new URLSearchParams(JSON.parse(kept));
  const names = new Set([...form.elements].map((field) => field.name).filter(isAnswer));
  for (const name of names) fill(name, answers.getAll(name));
  undrawn = [...answers]
    .filter(([name]) => !names.has(name))
    .map(([name, value]) => Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.append(...undrawn);
  return true;
}

export function drawn() {
  for (const field of undrawn.splice(0)) field.remove();
}
