// Small behaviours that any page asks for with a data attribute.
const clicks = {
  ".menu-button": (button) => {
    button.setAttribute("aria-expanded", button.getAttribute("aria-expanded") === "false");
  },
  "[data-back]": () => history.back(),
  "[data-print]": () => window.print(),
  "[data-copy]": (button) => copy(document.getElementById(button.dataset.copy), button),
  "[data-share]": (button) => share(document.getElementById(button.dataset.share), button),
};

function copy(field, button) {
  field.select();
  // navigator.clipboard is missing on plain HTTP, which is how a club's wifi serves the site.
  if (document.execCommand("copy")) button.textContent = "Copied";
}

// By the phone's share sheet, or else by copying. Says whether the files went too.
export async function share(field, button, files = []) {
  const message = { text: field.value, ...(navigator.canShare?.({ files }) && { files }) };
  try {
    await navigator.share(message);
    return "files" in message;
  } catch ({ name }) {
    if (name !== "AbortError") copy(field, button);
    return name === "AbortError";
  }
}

document.addEventListener("click", (event) => {
  for (const [selector, act] of Object.entries(clicks)) {
    const control = event.target.closest(selector);
    if (control) act(control);
  }
});

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);

for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  const bar = tab.parentElement;
  bar.scrollLeft += tab.getBoundingClientRect().left - bar.getBoundingClientRect().left - 120;
}

for (const field of document.querySelectorAll("[data-own-zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
