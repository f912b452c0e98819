// The form beside the map, for the chosen place and its routes.

import { otherEnd, routeId } from "./draft.js";

const NEAREST_OFFERED = 40;
const rounded = (amount) => Math.round(amount * 100) / 100;

function valueOf(control) {
  if (control.type === "checkbox") return control.checked;
  if (control.type !== "number" || control.value === "") return control.value.trim() || undefined;
  return control.dataset.rate ? rounded(control.valueAsNumber * control.dataset.rate) : control.valueAsNumber;
}

// Money is kept in AP, and shown in the points or elements of the scenario's game.
function shownIn(control, value) {
  if (value?.sections) return "own";
  return value && control.dataset.rate ? rounded(value / control.dataset.rate) : (value ?? "");
}

export class Panel {
  #form = document.getElementById("place");
  #list = document.getElementById("routes");
  #join = document.getElementById("join");
  #key;

  /** `onInput()` is called after any typing, even what the draft cannot take. */
  constructor(draft, onInput) {
    this.draft = draft;
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("input", ({ target }) => {
      this.#typed(target);
      onInput();
    });
    this.#form.addEventListener("change", ({ target }) => target.reportValidity());
    this.#form.addEventListener("focusout", () => draft.endGesture());
    document.getElementById("join-it").addEventListener("click", () => {
      if (this.#join.value) draft.join(this.#key, this.#join.value, "road");
    });
  }

  #typed(control) {
    const value = valueOf(control);
    if (!control.name || !control.validity.valid || (control.required && value === undefined)) return;
    if (control.name === "fortress" && value === "own") return;
    this.draft.alter(this.#key, { [control.name]: value }, `${this.#key} ${control.name}`);
  }

  /** Whether a box holds something that cannot be saved. */
  get isInvalid() {
    return !this.#form.hidden && this.#form.matches(":invalid");
  }

  nameIt() {
    this.#form.elements.name.focus({ preventScroll: true });
    this.#form.elements.name.select();
  }

  /** The box being typed in is left alone, unless `afresh`. */
  show(key, afresh = false) {
    const place = this.draft.places.get(key);
    const typing = !afresh && key === this.#key && document.activeElement;
    this.#key = key;
    this.#form.hidden = !place;
    if (!place) return;
    for (const control of this.#form.querySelectorAll("[name]")) {
      const value = place[control.name];
      if (control.type === "checkbox") control.checked = Boolean(value);
      else if (control !== typing) control.value = shownIn(control, value);
    }
    this.#showRoutes(place, typing);
  }

  #showRoutes(place, typing) {
    const routes = this.draft.routesOf(place.key);
    const inUse = this.#list.contains(document.activeElement) && document.activeElement;
    const rows = [...this.#list.children];
    // Rows are reused, so that the one being worked on keeps the focus.
    const ordered = routes.sort((a, b) => routeId(a).localeCompare(routeId(b)));
    ordered.forEach((route, index) => this.#fillRow(rows[index] ?? this.#newRow(), route, typing));
    rows.slice(routes.length).forEach((row) => row.remove());
    if (inUse && !inUse.isConnected) this.#join.focus();
    this.#offerNeighbours(place, new Set(routes.map((route) => otherEnd(route, place.key))));
  }

  #newRow() {
    const row = document.getElementById("route").content.firstElementChild.cloneNode(true);
    const route = () => this.draft.routes.get(row.dataset.route);
    row.querySelector("button").addEventListener("click", () => this.draft.alterRoute(route()));
    row.addEventListener("input", ({ target }) => {
      const fields = { [target.dataset.field]: valueOf(target) };
      const id = routeId({ ...route(), ...fields });
      const taken = id !== row.dataset.route && this.draft.routes.has(id);
      target.setCustomValidity(taken ? "These places have a route of that kind already." : "");
      if (!target.validity.valid) return;
      this.draft.alterRoute(route(), fields, id);
      row.dataset.route = id;
    });
    return this.#list.appendChild(row);
  }

  #fillRow(row, route, typing) {
    const [name, kind, cost, remove] = row.children;
    const to = `to ${this.draft.places.get(otherEnd(route, this.#key)).name}`;
    row.dataset.route = routeId(route);
    name.textContent = to;
    Object.assign(kind, { value: route.kind, ariaLabel: `Kind of route ${to}` });
    kind.setCustomValidity("");
    if (cost !== typing) cost.value = route.cost;
    Object.assign(cost, { ariaLabel: `March points ${to}`, title: "March points" });
    remove.ariaLabel = `Remove the route ${to}`;
  }

  #offerNeighbours(place, joined) {
    const far = ({ lon, lat }) => Math.hypot(lon - place.lon, lat - place.lat);
    const nearest = [...this.draft.places.values()]
      .filter(({ key }) => key !== place.key && !joined.has(key))
      .sort((a, b) => far(a) - far(b))
      .slice(0, NEAREST_OFFERED);
    this.#join.replaceChildren(...nearest.map(({ key, name }) => new Option(name, key)));
    this.#join.closest(".field").hidden = !nearest.length;
  }
}
