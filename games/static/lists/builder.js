// The list builder. The page holds only what the player chose; the server fills in and prices it.
const form = document.getElementById("builder");
const commands = document.getElementById("commands");
const TYPED = new Set(["name", "count", "price"]);
const ENGINES = {
  ram: { name: "Ram", type: "WWg", grade: "S", traits: ["ram"], count: "1" },
  tower: { name: "Siege tower", type: "WWg", grade: "S", count: "1" },
};
const TYPING_PAUSE_MS = 120;

let unsaved = "unsaved" in form.dataset;
let waiting;
let latestQuote = 0;

const all = (within, selector) => [...within.querySelectorAll(selector)];
const field = (row, name) => row.querySelector(`[data-field="${name}"]`);
const shown = (within, name) => within.querySelector(`[data-show="${name}"]`);
const fresh = (id) => document.getElementById(id).content.firstElementChild.cloneNode(true);
const numberOf = (section) => Number(section.dataset.number);
const inElements = (count) => `${count} element${count === 1 ? "" : "s"}`;

function commandNumbered(number) {
  const sections = all(commands, ".command");
  let section = sections.find((each) => numberOf(each) === number);
  if (!section) {
    section = fresh("command");
    section.dataset.number = number;
    section.querySelector("h2").textContent = `Command ${number}`;
    commands.insertBefore(section, sections.find((each) => numberOf(each) > number) ?? null);
  }
  return section;
}

function rowFor(draft) {
  const row = fresh("unit");
  for (const control of all(row, "[data-field]")) control.value = draft[control.dataset.field] ?? "";
  for (const box of all(row, "[data-trait]")) box.checked = draft.traits?.includes(box.value) ?? false;
  return row;
}

function draftOf(row) {
  const draft = { command: numberOf(row.closest(".command")) };
  for (const { dataset, value } of all(row, "[data-field]")) {
    draft[dataset.field] = TYPED.has(dataset.field) ? value : value || null;
  }
  draft.traits = all(row, "[data-trait]:checked:enabled").map((box) => box.value);
  return draft;
}

function open(row) {
  for (const each of all(commands, ".unit")) {
    each.querySelector(".editor").hidden = each !== row;
    each.querySelector(".opener").setAttribute("aria-expanded", each === row);
  }
  row?.querySelector("[data-command]").replaceChildren(
    ...all(commands, ".command").map((section) => {
      const number = numberOf(section);
      return new Option(number, number, false, section.contains(row));
    }),
  );
}

function addGeneral(section) {
  const hasChief = all(commands, '[data-field="role"]').some((each) => each.value === "cinc");
  const row = rowFor({ type: "Cv", count: "1", role: hasChief ? "sub" : "cinc" });
  section.querySelector("ul").prepend(row);
  row.querySelector(".opener").focus();
}

function addTroops(section) {
  const picker = section.querySelector("[data-add]");
  if (!picker.value) return picker.focus();
  const [name, value] = picker.value.split(":");
  const row = rowFor(ENGINES[name] ?? { [name]: value, count: "4" });
  picker.value = "";
  section.querySelector("ul").append(row);
  open(row);
  row.querySelector(".opener").focus();
}

function step(row, by) {
  const count = field(row, "count");
  count.value = Math.max(1, (parseInt(count.value, 10) || 0) + by);
}

const actions = {
  "add-command": () => {
    const last = numberOf(commands.lastElementChild);
    open(null);
    addGeneral(commandNumbered(last + 1));
  },
  "add-general": ({ section }) => addGeneral(section),
  add: ({ section }) => addTroops(section),
  more: ({ row }) => step(row, 1),
  fewer: ({ row }) => step(row, -1),
  toggle: ({ row }) => {
    open(row.querySelector(".editor").hidden ? row : null);
    row.querySelector(".opener").focus();
  },
  repeat: ({ row }) => {
    row.after(rowFor({ ...draftOf(row), role: null }));
    actions.toggle({ row: row.nextElementSibling });
  },
  remove: ({ row, section }) => {
    row.remove();
    const emptied = !section.querySelector(".unit") && commands.children.length > 1;
    if (emptied) section.remove();
    open(null);
    (emptied ? commands : section).querySelector("[data-add]").focus();
  },
};

function showUnit(row, unit) {
  shown(row, "problem").textContent = unit.problem ?? "";
  shown(row, "ap").textContent = unit.problem ? "" : `${unit.ap} AP`;
  shown(row, "name").textContent = unit.name ?? (field(row, "name").value || "Unit");
  shown(row, "classes").textContent = unit.classes ?? "";
  if (unit.problem) return;
  field(row, "price").placeholder = unit.listed;
  shown(row, "listed").textContent = unit.listed && `Leave empty for the listed ${unit.listed} AP.`;
  for (const [name, value] of Object.entries(unit.filled)) {
    const select = field(row, name);
    select.options[0].textContent = select.value ? "Automatic" : `Auto: ${value}`;
  }
  for (const box of all(row, "[data-trait]")) {
    box.parentElement.hidden = !unit.possible_traits.includes(box.value);
    // A trait that comes with the class, as being tribal does with warband, cannot be taken off.
    const comesWithClass = unit.traits.includes(box.value) && (box.disabled || !box.checked);
    box.checked = unit.traits.includes(box.value);
    box.disabled = comesWithClass;
  }
}

function showQuote(rows, quote) {
  rows.forEach((row, index) => showUnit(row, quote.units[index]));
  for (const section of all(commands, ".command")) {
    const { ap, elements } = quote.commands[numberOf(section)] ?? { ap: 0, elements: 0 };
    shown(section, "totals").textContent = `${inElements(elements)} · ${ap} AP`;
  }
  const unpriced = quote.units.filter((unit) => unit.problem).length;
  document.getElementById("army-ap").textContent = `${quote.army.ap} AP`;
  document.getElementById("army-elements").textContent =
    unpriced ? `${unpriced} not counted` : inElements(quote.army.elements);
  advise(quote.advice.join(" "));
}

function advise(words) {
  const advice = document.getElementById("advice");
  advice.textContent = words;
  advice.hidden = !words;
}

async function fetchQuote(rows, asked) {
  try {
    const reply = await fetch(form.dataset.quote, { method: "POST", body: new FormData(form) });
    const quote = await reply.json();
    if (asked === latestQuote) showQuote(rows, quote);
  } catch {
    if (asked !== latestQuote) return;
    document.getElementById("army-ap").textContent = "? AP";
    advise("The points could not be worked out just now. Your changes are still here.");
  }
}

function refresh() {
  const rows = all(commands, ".unit");
  for (const row of rows) row.classList.toggle("general", Boolean(field(row, "role").value));
  form.elements.units.value = JSON.stringify(rows.map(draftOf));
  const asked = ++latestQuote;
  clearTimeout(waiting);
  waiting = setTimeout(() => fetchQuote(rows, asked), TYPING_PAUSE_MS);
}

form.addEventListener("click", ({ target }) => {
  const act = target.closest("[data-act]")?.dataset.act;
  if (!act) return;
  actions[act]({ row: target.closest(".unit"), section: target.closest(".command") });
  unsaved ||= act !== "toggle";
  refresh();
});

form.addEventListener("input", ({ target }) => {
  if (target.matches("[data-command]")) {
    commandNumbered(Number(target.value)).querySelector("ul").append(target.closest(".unit"));
    target.focus();
  }
  form.querySelector(".notice.error")?.remove();
  unsaved = true;
  refresh();
});

// A phone's Go key should finish the box, not save the list and leave the page.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});

form.addEventListener("submit", () => (unsaved = false));
addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

const drafts = JSON.parse(form.elements.units.value || '[{"type": "Cv", "role": "cinc", "count": "1"}]');
for (const draft of drafts) commandNumbered(draft.command ?? 1).querySelector("ul").append(rowFor(draft));
if (!drafts.length) commandNumbered(1);
refresh();
