// A route's file, dropped on the map or chosen. It is too large for the address, so the tab's storage keeps it.

import { byID, typedByID } from "./dom.js";
import { mapPartFitting } from "./map.js";
import { attempt, distanceText } from "./messages.js";
import { drawRoute, unwrapped } from "./route-drawing.js";
import { source } from "./source.js";
import * as view from "./view.js";

/** @typedef {{file: File, meters: number, drawing?: RouteDrawing}} Route */

/** A shorter route is a walk in a town, which looks less far to its sides. */
const LONGEST_WALK_METERS = 5000;
/** The best of each stretch are listed, or a city at one end would take the whole list. */
const STRETCH_COUNT = 20;
const SHORTEST_STRETCH_METERS = 250;

const radiusChoice = typedByID("route-radius", HTMLSelectElement);
/**
 * By their files' names.
 * @type {Map<string, Route | null>}
 */
const routes = new Map();

/**
 * @param {() => void} reload Is called after a file has been opened, since it may have the name of the open one.
 * @param {boolean} isFirstView Whether the address said nothing, so that a site may open on its own route.
 */
export function startRoute(reload, isFirstView) {
  /** @param {FileList | null | undefined} files */
  function take(files) {
    if (files?.length) attempt(open(files[0]).then(reload));
  }

  const picker = typedByID("route-file", HTMLInputElement);
  const own = source.ownRoute();
  if (own) routes.set(own.file.name, { ...own, meters: own.drawing.length_m });
  if (own && isFirstView) view.amend(changesToShow(own.file.name, own.drawing));
  byID("open-route").addEventListener("click", () => {
    const isOwnListed = view.get("route") === own?.file.name && !byID("route").hidden;
    if (own && !isOwnListed) view.go(changesToShow(own.file.name, own.drawing));
    else picker.click();
  });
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
  view.watch(["route", "along", "sort", "saved"], () => attempt(showRoute()));
  attempt(showRoute());
}

/** @returns {{file: File, query: Query} | null} */
export function openRoute() {
  const route = addressedRoute();
  if (!route) return null;
  const stretch = Math.max(Math.ceil(route.meters / STRETCH_COUNT), SHORTEST_STRETCH_METERS);
  return { file: route.file, query: { radius: radiusOf(route), every: `${stretch}m` } };
}

/** @returns {string} The name of the open route's file, without its ending. */
export function routeTitle() {
  return (view.get("route") ?? "").replace(/\.(gpx|tcx|kml|kmz|geojson|json)$/i, "");
}

/**
 * @param {Route} route
 * @returns {string}
 */
function radiusOf({ meters }) {
  return view.get("along") ?? (meters < LONGEST_WALK_METERS ? "250m" : "1km");
}

/** @returns {Route | null} */
function addressedRoute() {
  const name = view.get("route");
  if (name && !routes.has(name)) routes.set(name, recall(name));
  return (name && routes.get(name)) || null;
}

async function showRoute() {
  const route = addressedRoute();
  if (route && !route.drawing) route.drawing = await drawingOf(route.file);
  if (route !== addressedRoute()) return;
  // While the list is of something else, the route is only drawn.
  byID("route").hidden = !route || Boolean(view.get("sort") ?? view.get("saved"));
  byID("route-name").textContent = `${distanceText(route?.meters ?? 0)} · ${view.get("route")}`;
  radiusChoice.value = route ? radiusOf(route) : "";
  drawRoute(route?.drawing ?? null);
}

/**
 * @param {File} file
 * @returns {Promise<RouteDrawing | undefined>}
 */
async function drawingOf(file) {
  return (await source.results({ query: { limit: 1 }, file })).route;
}

/**
 * A file that the source refuses leaves everything as it was.
 * @param {File} chosen
 */
async function open(chosen) {
  const drawing = await drawingOf(chosen);
  if (!drawing) return;
  routes.set(chosen.name, { file: chosen, meters: drawing.length_m, drawing });
  remember(chosen, drawing.length_m);
  view.go(changesToShow(chosen.name, drawing));
  await showRoute();
}

/**
 * @param {string} name
 * @param {RouteDrawing} drawing
 * @returns {import("./view.js").Changes}
 */
function changesToShow(name, { lines }) {
  const whole = mapPartFitting(unwrapped(lines, 0).flat());
  return { route: name, map: whole, article: null, sort: null, saved: null, list: null };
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
