// Draws the fortress and the totals again after each change, without leaving the page.
const form = document.getElementById("siege-setup");
const taps = []; // Each edit starts from the fortress that the last one left, so they wait in turn.
let busy = false;

function redraw(edit = "") {
  taps.push(edit);
  sendNext();
}

function sendNext() {
  if (busy || !taps.length) return;
  busy = true;
  htmx.trigger(form, "redraw");
}

form.addEventListener("htmx:configRequest", ({ detail }) => (detail.parameters.edit = taps.shift()));
form.addEventListener("htmx:afterRequest", () => {
  busy = false;
  setTimeout(sendNext);
});

form.addEventListener("submit", (event) => {
  if (event.submitter?.name !== "edit") return;
  event.preventDefault();
  redraw(event.submitter.value);
});

form.addEventListener("change", ({ target }) => {
  if (target.name) redraw();
});

form.addEventListener("click", (event) => {
  const section = event.target.closest("[data-site]");
  if (!section) return;
  event.preventDefault();
  form.elements.site.value = section.dataset.site;
  redraw();
});
