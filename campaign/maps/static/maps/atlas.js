// The map that every page uses. docs/maps.md gives its data, marks and callbacks.
// Leaflet pans and zooms; everything is painted on one canvas, so no name is ever HTML.

import { loadEmblems, loadGeography, loadPicture, palette } from "./artwork.js";
import { drawKey } from "./key.js";
import { medianLength, paintScene, survey } from "./scene.js";
import { ARROWS, Targets, idOf, nearest, nearestRoute, nextTowards } from "./targets.js";

const OVERSCAN = 0.25; // painted beyond each edge, so that a short drag shows no blank
const PICTURE_SPAN = 100;
const ROMAN_WORLD = [[30, -8], [54, 38]];
const NUDGE = 8;
const ROOMY_ROUTE = 56; // pixels between neighbours, at which each can be named and tapped

export function pictureBounds({ width, height }) {
  const unit = PICTURE_SPAN / Math.max(width, height);
  return L.latLngBounds([0, 0], [height * unit, width * unit]);
}

export class Atlas {
  #canvas = document.createElement("canvas");
  #art = { emblems: new Map() };
  #marks;
  #map;
  #view;
  #current; // the place or army that the keyboard is on
  #dragged = false;

  /** `element` is the figure from maps/atlas.html. */
  constructor(element, data, callbacks = {}) {
    Object.assign(this, { element, callbacks, picture: data.picture });
    const calm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.leaflet = L.map(element.querySelector(".atlas-sheet"), {
      crs: data.picture ? L.CRS.Simple : L.CRS.EPSG3857,
      minZoom: data.picture ? 0 : 2,
      maxZoom: data.picture ? 7 : 12,
      zoomSnap: 0,
      wheelPxPerZoomLevel: 40,
      zoomAnimation: !calm,
      doubleClickZoom: !callbacks.onMove,
      boxZoom: false,
      attributionControl: false,
      zoomControl: false,
    });
    this.#addControls();
    this.targets = new Targets(this.leaflet.createPane("targets"));
    this.#setMarks({});
    this.#setData(data);
    this.fit();
    this.overlay = L.svgOverlay(this.#canvas, this.leaflet.getBounds()).addTo(this.leaflet);
    this.#listen();
    this.#redraw();
    this.ready = this.#loadArtwork();
  }

  /** Draws new data, keeping the view and the marks. */
  show(data) {
    this.#setData(data);
    this.#redraw();
  }

  /** Replaces the marks: {army, place, reachable: {key: note}, warned: [key], paths}. */
  mark(marks = {}) {
    this.#setMarks(marks);
    this.#paint();
  }

  /** Brings these places into view; with none named, the whole map. */
  fit(keys) {
    const places = this.#map.places.filter(({ key }) => !keys || keys.includes(key));
    const padding = this.leaflet.getSize().x > 600 ? [60, 44] : [22, 34];
    const options = { padding, maxZoom: this.picture ? 5 : 9, animate: false };
    if (this.picture && !keys) this.leaflet.fitBounds(pictureBounds(this.picture), { animate: false });
    else if (!places.length) this.leaflet.fitBounds(ROMAN_WORLD, options);
    else this.#fitClearOfControls(places.map(({ lat, lon }) => [lat, lon]), options);
  }

  #fitClearOfControls(positions, options) {
    this.leaflet.fitBounds(positions, options);
    const right = this.controls.offsetWidth + 20;
    const top = this.leaflet.getSize().y - this.controls.offsetHeight - 20;
    const points = positions.map((position) => this.leaflet.latLngToContainerPoint(position));
    if (!points.some(({ x, y }) => x < right && y > top)) return;
    this.leaflet.fitBounds(positions, { ...options, paddingTopLeft: [right + 4, options.padding[1]] });
  }

  /** Pans just far enough to show a place. */
  reveal(key) {
    const place = this.#map.places.find((each) => each.key === key);
    if (place) this.leaflet.panInside([place.lat, place.lon], { padding: [50, 50], animate: false });
  }

  /** On a map too crowded to tell a place from its neighbours, zooms in on it. */
  approach(key) {
    const place = this.#map.places.find((each) => each.key === key);
    const usual = this.#map.usualRoute * this.#view.scale;
    if (!place || !this.layout.crowded || !usual || usual >= ROOMY_ROUTE / 2) return;
    const own = this.#map.routes.filter(({ from, to }) => from === key || to === key);
    const near = medianLength(own, this.#map.points) * this.#view.scale;
    const spacing = Math.min(Math.max(near, usual / 3), usual);
    const zoom = this.leaflet.getScaleZoom(ROOMY_ROUTE / spacing, this.leaflet.getZoom());
    this.leaflet.setView([place.lat, place.lon], zoom, { animate: false });
  }

  /** The map as it is on the screen, as a PNG blob. */
  async snapshot() {
    await this.ready;
    const { frame, ratio } = this.#view;
    const size = frame.getSize().multiplyBy(ratio);
    const copy = Object.assign(document.createElement("canvas"), { width: size.x, height: size.y });
    copy.getContext("2d").drawImage(this.#canvas, -frame.min.x * ratio, -frame.min.y * ratio);
    return new Promise((resolve) => copy.toBlob(resolve));
  }

  #setData(data) {
    this.#map = survey({ sides: [], routes: [], armies: [], ...data }, this.leaflet.options.crs);
  }

  #setMarks({ reachable = {}, warned = [], paths = [], army, place }) {
    this.#marks = { army, place, warned, paths, reachable: new Map(Object.entries(reachable)) };
  }

  async #loadArtwork() {
    const { emblems, geography } = this.element.dataset;
    const ground = async () => {
      if (!this.picture) return { geography: await loadGeography(geography) };
      const bounds = pictureBounds(this.picture);
      const corners = [bounds.getNorthWest(), bounds.getSouthEast()];
      return {
        image: await loadPicture(this.picture.url),
        corners: L.bounds(corners.map((corner) => this.leaflet.project(corner, 0))),
      };
    };
    const [outlines, under] = await Promise.all([loadEmblems(emblems), ground()]);
    this.#art = { emblems: outlines, ...under };
    this.#redraw();
    this.element.dataset.ready = "";
  }

  #addControls() {
    const zoom = L.control.zoom({ position: "bottomleft" }).addTo(this.leaflet);
    const whole = L.DomUtil.create("a", "", zoom.getContainer());
    Object.assign(whole, { href: "#", title: "Show the whole map", textContent: "⤢", role: "button" });
    whole.setAttribute("aria-label", whole.title);
    L.DomEvent.disableClickPropagation(whole).on(whole, "click", (event) => {
      event.preventDefault();
      this.fit();
    });
    this.controls = zoom.getContainer();
  }

  #listen() {
    const sheet = this.leaflet.getContainer();
    this.leaflet.on("moveend", () => this.#paint());
    this.leaflet.on("click", (event) => this.#tap(event));
    this.targets.pane.addEventListener("keydown", (event) => this.#press(event));
    if (this.callbacks.onMove) sheet.addEventListener("pointerdown", (it) => this.#grab(it), true);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#redraw());
    new ResizeObserver(() => this.leaflet.invalidateSize()).observe(sheet);
  }

  #redraw() {
    this.inks = palette(this.element, this.#map.sides, this.#art.emblems);
    drawKey(this.element.querySelector(".atlas-key ul"), this.#map, this.inks);
    this.#paint();
  }

  #measure() {
    const screen = this.leaflet.getSize();
    const margin = screen.multiplyBy(OVERSCAN).round();
    const corner = this.leaflet.containerPointToLayerPoint(margin.multiplyBy(-1)).round();
    const { offsetWidth: width, offsetHeight: height } = this.controls;
    const controls = { x: margin.x + 10 + width / 2, y: margin.y + screen.y - 10 - height / 2 };
    return {
      corner,
      origin: corner.add(this.leaflet.getPixelOrigin()),
      size: screen.add(margin).add(margin),
      frame: L.bounds(margin, margin.add(screen)),
      scale: this.leaflet.getZoomScale(this.leaflet.getZoom(), 0),
      ratio: Math.min(devicePixelRatio, 2),
      obstacles: [{ ...controls, width, height }],
    };
  }

  #paint() {
    const view = (this.#view = this.#measure());
    const corners = [view.corner, view.corner.add(view.size)];
    this.overlay.setBounds(L.latLngBounds(corners.map((it) => this.leaflet.layerPointToLatLng(it))));
    Object.assign(this.#canvas, { width: view.size.x * view.ratio, height: view.size.y * view.ratio });
    const pen = this.#canvas.getContext("2d");
    pen.scale(view.ratio, view.ratio);
    const marks = { ...this.#marks, focus: this.#current?.place?.key };
    this.layout = paintScene(pen, this.#map, marks, view, this.#art, this.inks);
    const current = this.#current && idOf(this.#current);
    this.targets.update(this.layout, view, this.#map.sides, marks, current);
  }

  #onCanvas(event) {
    return this.leaflet.mouseEventToLayerPoint(event).subtract(this.#view.corner);
  }

  #tap({ originalEvent: event, latlng }) {
    if (this.#dragged) return;
    const byKey = event.detail === 0 && this.targets.boxOf(event.target);
    const box = byKey || nearest(this.layout, this.#onCanvas(event));
    const position = { lon: latlng.lng, lat: latlng.lat };
    const { onArmy, onPlace, onRoute, onGround } = this.callbacks;
    const route = !box && onRoute && nearestRoute(this.layout, this.#onCanvas(event));
    if (box?.army && onArmy) onArmy(box.army);
    else if (box) onPlace?.((box.anchor ?? box).place);
    else if (route) onRoute(route, position);
    else onGround?.(position);
  }

  #press(event) {
    const [box, direction] = [this.targets.boxOf(event.target), ARROWS[event.key]];
    if (!box || !direction) return;
    L.DomEvent.stop(event);
    if (event.shiftKey && box.place && this.callbacks.onMove) {
      this.#current = box;
      this.#move(box.place, L.point(box).add(L.point(direction).multiplyBy(NUDGE)), true);
      return;
    }
    this.#current = nextTowards(this.layout, box, direction) ?? box;
    this.reveal((this.#current.anchor ?? this.#current).place.key);
    this.#paint();
    this.targets.focus(idOf(this.#current));
  }

  #move(place, point, dropped) {
    const { lng: lon, lat } = this.leaflet.layerPointToLatLng(point.add(this.#view.corner));
    this.callbacks.onMove(place, { lon, lat }, dropped);
  }

  /** Dragging a place moves the place; dragging anything else moves the map. */
  #grab(down) {
    this.#dragged = false;
    const place = this.targets.boxOf(down.target)?.place;
    if (!place || !down.isPrimary) return;
    this.leaflet.dragging.disable();
    const holding = new AbortController();
    const follow = (event) => {
      const dropped = event.type !== "pointermove";
      this.#dragged ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > 5;
      if (this.#dragged) this.#move(place, this.#onCanvas(event), dropped);
      if (!dropped) return;
      holding.abort();
      this.leaflet.dragging.enable();
      setTimeout(() => (this.#dragged = false)); // after the click that ends a drag
    };
    for (const type of ["pointermove", "pointerup", "pointercancel"]) {
      document.addEventListener(type, follow, { signal: holding.signal });
    }
  }
}
