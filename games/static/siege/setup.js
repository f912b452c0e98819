const form = document.getElementById("setup");

form.addEventListener("click", (event) => {
  const section = event.target.closest("[data-site]");
  if (!section) return;
  event.preventDefault();
  form.elements.site.value = section.dataset.site;
  form.elements.site.dispatchEvent(new Event("change", { bubbles: true }));
});

// The server has a preset ask before it replaces somebody's work. This covers an edit on its way.
form.addEventListener("submit", ({ submitter }) => {
  const presets = document.getElementById("presets");
  if (!submitter?.closest("#builder") || presets.contains(submitter)) return;
  for (const button of presets.children) button.dataset.confirm = presets.dataset.question;
});
