// A route's file, dropped on the map or chosen. It is too large for the address, so the tab's storage keeps it.

import { ask } from "./api.js";
import { byID, typedByID } from "./dom.js";
import { map, mapPartFitting, near } from "./map.js";
import { attempt, distanceText } from "./messages.js";
import * as view from "./view.js";

/** @typedef {{file: File, meters: number}} Route */

const DEFAULT_RADIUS = "1km";
/** The best of each stretch are listed, or a city at one end would take the whole list. */
const STRETCH_COUNT = 20;
const SHORTEST_STRETCH_METERS = 250;
const STROKES = [
  { className: "route-casing", weight: 8, interactive: false },
  { className: "route-line", weight: 4, interactive: false },
];

const radiusChoice = typedByID("route-radius", HTMLSelectElement);
/**
 * By their files' names.
 * @type {Map<string, Route | null>}
 */
const routes = new Map();
/** @type {[number, number][][]} */
let shownLines = [];
/** @type {L.Layer[]} */
let layers = [];

/** @param {() => void} reload Is called after a file has been opened, since it may have the name of the open one. */
export function startRoute(reload) {
  /** @param {FileList | null | undefined} files */
  function take(files) {
    if (files?.length) attempt(open(files[0]).then(reload));
  }

  const picker = typedByID("route-file", HTMLInputElement);
  byID("open-route").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    take(picker.files);
    picker.value = "";
  });
  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    byID("drop-hint").hidden = false;
  });
  document.addEventListener("dragleave", () => (byID("drop-hint").hidden = true));
  document.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) event.preventDefault();
    byID("drop-hint").hidden = true;
    take(event.dataTransfer?.files);
  });
  radiusChoice.addEventListener("change", () => view.go({ along: radiusChoice.value }));
  byID("close-route").addEventListener("click", () => {
    view.go({ route: null, along: null });
    byID("results-title").focus();
  });
  map.on("moveend", drawLines);
}

/** @returns {{file: File, query: Query} | null} */
export function openRoute() {
  const name = view.get("route");
  if (name && !routes.has(name)) routes.set(name, recall(name));
  const route = name && routes.get(name);
  if (!route) return null;
  const stretch = Math.max(Math.ceil(route.meters / STRETCH_COUNT), SHORTEST_STRETCH_METERS);
  return { file: route.file, query: { radius: view.get("along") ?? DEFAULT_RADIUS, every: `${stretch}m` } };
}

/** @param {Results} results */
export function showRoute({ lines, length_m: meters = 0 }) {
  byID("route").hidden = !lines;
  byID("route-name").textContent = `${distanceText(meters)} · ${view.get("route")}`;
  radiusChoice.value = view.get("along") ?? DEFAULT_RADIUS;
  shownLines = lines ?? [];
  drawLines();
}

/** In the copy of the world that is in sight, which changes at longitude 180. */
function drawLines() {
  for (const layer of layers) layer.remove();
  const lines = unwrapped(shownLines, map.getCenter().lng);
  layers = lines.length === 0 ? [] : STROKES.map((stroke) => L.polyline(lines, stroke).addTo(map));
}

/**
 * A file that the server refuses leaves everything as it was.
 * @param {File} chosen
 */
async function open(chosen) {
  /** @type {Results} */
  const { lines = [], length_m: meters = 0 } = await ask("map/route", { limit: 1 }, { method: "POST", body: chosen });
  routes.set(chosen.name, { file: chosen, meters });
  remember(chosen, meters);
  const whole = mapPartFitting(unwrapped(lines, 0).flat());
  view.go({ route: chosen.name, article: null, map: whole });
}

/**
 * @param {[number, number][][]} lines
 * @param {number} start The longitude that the first point should be near.
 * @returns {L.Place[][]} Without a jump at longitude 180.
 */
function unwrapped(lines, start) {
  let previous = start;
  return lines.map((line) =>
    line.map(([lat, lon]) => {
      previous = near(previous, lon);
      return [lat, previous];
    })
  );
}

/**
 * @param {File} chosen One of over a few megabytes does not fit, and is gone after a reload.
 * @param {number} meters
 */
function remember(chosen, meters) {
  const reader = new FileReader();
  reader.addEventListener("load", () => {
    const base64 = String(reader.result).split(",").pop();
    try {
      sessionStorage.setItem(`route ${chosen.name}`, JSON.stringify({ meters, base64 }));
    } catch {
      sessionStorage.removeItem(`route ${chosen.name}`);
    }
  });
  reader.readAsDataURL(chosen);
}

/**
 * @param {string} name
 * @returns {Route | null}
 */
function recall(name) {
  try {
    const { meters, base64 } = JSON.parse(sessionStorage.getItem(`route ${name}`) ?? "");
    return { file: new File([Uint8Array.from(atob(base64), (character) => character.charCodeAt(0))], name), meters };
  } catch {
    // Nothing is stored, or the browser allows no storage.
    return null;
  }
}
