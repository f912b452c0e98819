// Marks a setting as soon as it is changed from the published one.

function inWords(control) {
  if (control.type === "checkbox") return control.checked ? "on" : "off";
  if (control.type !== "number") return control.value;
  return control.value === "" ? "none" : String(control.valueAsNumber);
}

function mark(control) {
  const differs = inWords(control) !== control.dataset.published;
  control.closest(".setting").classList.toggle("differs", differs);
}

const form = document.getElementById("rules");
form.querySelectorAll("[data-published]").forEach(mark);
form.addEventListener("input", ({ target }) => target.matches("[data-published]") && mark(target));
