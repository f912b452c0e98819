// Has the server draw a set-up's totals and warnings again after each change, without leaving the page.
import * as draft from "./setup/draft.js";

const form = document.getElementById("setup");
const restored = document.getElementById("restored");
const warnings = () => [...form.querySelectorAll("#flaws h2")].map((each) => each.textContent);

const edits = []; // Each edit starts from the page that the last one left, so they wait in turn.
let busy = false;
let warnedOf = null; // What had been shown when Start was tapped, while that tap waits its turn.

function redraw(edit = "") {
  if (edit || edits.at(-1) !== "") edits.push(edit);
  sendNext();
}

function sendNext() {
  if (busy) return;
  if (edits.length) {
    busy = true;
    htmx.trigger(form, "redraw");
  } else if (warnedOf) {
    const isNews = warnings().some((each) => !warnedOf.includes(each));
    warnedOf = null;
    if (isNews) document.getElementById("flaws").scrollIntoView({ block: "center" });
    else document.getElementById("start").click();
  }
}

form.addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.edit = edits.shift()));
form.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status === 200) draft.drawn();
  draft.keep();
  busy = false;
  setTimeout(sendNext);
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.name === "edit") redraw(event.submitter.value);
  else if (busy || edits.length) warnedOf = warnings();
  else return;
  event.preventDefault();
});

form.addEventListener("input", draft.keep);
form.addEventListener("change", ({ target }) => target.name && redraw());

form.addEventListener("click", ({ target }) => {
  const cure = target.closest("[data-cure]");
  if (!cure) return;
  for (const [name, value] of Object.entries(JSON.parse(cure.dataset.cure))) draft.fill(name, [`${value}`]);
  redraw();
});

restored.querySelector("button").addEventListener("click", () => {
  if (!confirm("Throw this set-up away?")) return;
  draft.forget();
  location.replace(location.pathname + location.search);
});

if (draft.restore()) {
  restored.hidden = "refused" in form.dataset;
  htmx.process(form); // A module runs before htmx has looked at the page.
  redraw();
}
