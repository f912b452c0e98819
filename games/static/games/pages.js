// The result form asks only what the chosen ending needs.
const figures = document.getElementById("figures");

function askWhatIsNeeded() {
  const [ending] = figures.elements.ending.value.split(":");
  for (const part of figures.querySelectorAll("[data-endings]")) {
    part.hidden = !part.dataset.endings.split(" ").some((each) => ["any", ending].includes(each));
    for (const input of part.querySelectorAll("input, select")) input.disabled = part.hidden;
  }
}

if (figures) {
  figures.addEventListener("change", askWhatIsNeeded);
  askWhatIsNeeded();
}
