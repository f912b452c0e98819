// The map being edited. Places and routes are replaced, never altered, so a version is two Maps.

import { pictureBounds } from "../atlas.js";

const UNDO_STEPS = 100;

export const routeId = ({ from, to, kind }) => [...[from, to].sort(), kind].join(" ");
export const otherEnd = (route, key) => (route.from === key ? route.to : route.from);

/** A map from the server as a version, in which what `known` has already keeps its identity. */
function versionOf(map, known) {
  const keyed = (part, id) => new Map(map[part].map((entry) => {
    const old = known?.[part].get(id(entry));
    return [id(entry), JSON.stringify(old) === JSON.stringify(entry) ? old : entry];
  }));
  return { places: keyed("places", ({ key }) => key), routes: keyed("routes", routeId) };
}

export class Draft {
  #past = [];
  #gesture;

  constructor({ map, aPoint, mostCost }, onChange) {
    Object.assign(this, { picture: map.picture, aPoint, mostCost, onChange });
    Object.assign(this, versionOf(map));
  }

  get version() {
    return { places: this.places, routes: this.routes };
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** Changes with the same `gesture` in a row, such as one drag, are undone as one. */
  #change(edit, gesture) {
    if (!gesture || gesture !== this.#gesture) {
      this.#past = [...this.#past.slice(-UNDO_STEPS), this.version];
    }
    this.#gesture = gesture;
    Object.assign(this, { places: new Map(this.places), routes: new Map(this.routes) });
    edit();
    this.onChange();
  }

  endGesture() {
    this.#gesture = null;
  }

  undo() {
    Object.assign(this, this.#past.pop());
    this.endGesture();
    this.onChange();
  }

  routesOf(key) {
    return [...this.routes.values()].filter(({ from, to }) => from === key || to === key);
  }

  /** C1, as campaign/maps/distances.py has it. */
  #directCost({ from, to }) {
    const [a, b] = [from, to].map((key) => L.latLng(this.places.get(key)));
    const length = this.picture ? L.CRS.Simple.distance(a, b) : a.distanceTo(b) / 1000;
    return Math.min(Math.max(Math.ceil(length / this.aPoint), 1), this.mostCost);
  }

  /** The nearest position that the map has. */
  within({ lon, lat }) {
    const clamp = (value, least, most) => Number(Math.min(Math.max(value, least), most).toFixed(4));
    if (!this.picture) return { lon: clamp(lon, -180, 180), lat: clamp(lat, -85, 85) };
    const { lng: right, lat: top } = pictureBounds(this.picture).getNorthEast();
    return { lon: clamp(lon, 0, right), lat: clamp(lat, 0, top) };
  }

  add(position) {
    const key = `place-${crypto.getRandomValues(new Uint32Array(1))[0].toString(36)}`;
    const names = new Set([...this.places.values()].map(({ name }) => name));
    let number = this.places.size + 1;
    while (names.has(`Place ${number}`)) number += 1;
    const place = { key, name: `Place ${number}`, income: 3, ...this.within(position) };
    this.#change(() => this.places.set(key, place));
    return key;
  }

  alter(key, fields, gesture) {
    this.#replace([{ ...this.places.get(key), ...fields }], gesture);
  }

  /** Takes a whole map as one change. */
  adopt(map) {
    this.#change(() => Object.assign(this, versionOf(map, this.version)));
  }

  /**
   * Takes in the stored `map`, with another page's changes, and keeps those made here since `sent`.
   * Returns the version against which they are to be saved.
   */
  catchUp(sent, map) {
    const saved = versionOf(map, sent);
    const draft = this.places === sent.places ? saved : { places: new Map(saved.places), routes: new Map(saved.routes) };
    for (const part of ["places", "routes"]) {
      for (const id of new Set([...sent[part].keys(), ...this[part].keys()])) {
        if (this[part].get(id) === sent[part].get(id)) continue;
        for (const [to, from] of [[saved[part], sent[part]], [draft[part], this[part]]]) {
          if (from.has(id)) to.set(id, from.get(id));
          else to.delete(id);
        }
      }
    }
    for (const [id, { from, to }] of draft.routes) {
      if (!draft.places.has(from) || !draft.places.has(to)) draft.routes.delete(id);
    }
    Object.assign(this, draft, { picture: map.picture });
    this.#past = []; // going back to one of those would undo the other page's work
    return saved;
  }

  /** A route that cost just its length goes on doing so when a place is moved. */
  #replace(places, gesture) {
    const keys = new Set(places.map(({ key }) => key));
    const plain = [...this.routes.values()]
      .filter(({ from, to }) => keys.has(from) || keys.has(to))
      .filter((route) => route.cost === this.#directCost(route));
    this.#change(() => {
      for (const place of places) this.places.set(place.key, place);
      for (const route of plain.filter((each) => each.cost !== this.#directCost(each))) {
        this.routes.set(routeId(route), { ...route, cost: this.#directCost(route) });
      }
    }, gesture);
  }

  remove(keys) {
    this.#change(() => {
      for (const key of keys) this.places.delete(key);
      for (const [id, { from, to }] of this.routes) {
        if (!this.places.has(from) || !this.places.has(to)) this.routes.delete(id);
      }
    });
  }

  #putRoute(route) {
    this.routes.set(routeId(route), route);
    for (const key of route.kind === "sea" ? [route.from, route.to] : []) {
      this.places.set(key, { ...this.places.get(key), port: true });
    }
  }

  join(from, to, kind) {
    const route = { from, to, kind, cost: this.#directCost({ from, to }) };
    if (!this.routes.has(routeId(route))) this.#change(() => this.#putRoute(route));
  }

  /** With no `fields`, the route is removed. */
  alterRoute(route, fields, gesture) {
    this.#change(() => {
      this.routes.delete(routeId(route));
      if (fields) this.#putRoute({ ...route, ...fields });
    }, gesture);
  }
}
