// What distances are measured from: a marked spot, else the user's own position, else the middle of the map.

import { byID, make } from "./dom.js";
import { bearing, metersBetween } from "./geometry.js";
import { icon } from "./icons.js";
import { center, inSight, map } from "./map.js";
import { distanceText } from "./messages.js";
import { ownPosition } from "./position.js";
import * as view from "./view.js";

/** Someone who looks farther away than this from where they are is planning, and not walking. */
const OWN_REACH_METERS = 50000;
/** 4.8 km an hour, along streets that are a quarter longer than the straight line. */
const METERS_PER_MINUTE = 64;
const LONGEST_WALK_MINUTES = 90;
const COMPASS = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/** A second tap within this time is a double tap, which zooms. */
const DOUBLE_TAP_MILLISECONDS = 300;

/** @type {L.Layer | null} */
let marker = null;

export function startOrigin() {
  byID("clear-spot").addEventListener("click", () => {
    view.go({ spot: null, sort: null });
    byID("results-title").focus();
  });
  let tap = 0;
  map.on("click", ({ latlng }) => {
    const { lat, lng } = latlng.wrap();
    const changes = { spot: `${lat.toFixed(6)},${lng.toFixed(6)}`, sort: "here", article: null };
    clearTimeout(tap);
    tap = setTimeout(() => view.go(changes), DOUBLE_TAP_MILLISECONDS);
  });
  map.on("dblclick zoomstart dragstart", () => clearTimeout(tap));
  view.watch(["spot", "sort"], markSpot);
  map.on("moveend", markSpot);
  markSpot();
}

/** @returns {Position} */
export function origin() {
  return spot() ?? nearbyOwnPosition() ?? center();
}

/** @returns {string} */
export function originName() {
  if (spot()) return "the marked spot";
  return nearbyOwnPosition() ? "you" : "the middle of the map";
}

/** @returns {Position | null} */
export function spot() {
  const [lat, lon] = (view.get("spot") ?? "").split(",").map(parseFloat);
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 ? { lat, lon } : null;
}

/** @returns {boolean} Whether distances are from a place that someone could set out from. */
export function isOnFoot() {
  return view.get("sort") === "here" || Boolean(spot() ?? nearbyOwnPosition());
}

/**
 * @param {Position} from
 * @param {Position} to
 * @returns {HTMLElement} The distance, the direction and, if it can be walked, the time that takes.
 */
export function wayTo(from, to) {
  const meters = metersBetween(from, to);
  if (meters < 5) return make("span", { class: "way" }, "Here");
  const degrees = bearing(from, to);
  const arrow = icon("arrow");
  arrow.style.transform = `rotate(${Math.round(degrees)}deg)`;
  const direction = make("span", {}, arrow, `${distanceText(meters)} ${COMPASS[Math.round(degrees / 45) % 8]}`);
  const minutes = Math.max(1, Math.round(meters / METERS_PER_MINUTE));
  const time = minutes <= LONGEST_WALK_MINUTES && make("span", {}, `${minutes} min walk`);
  return make("span", { class: "way" }, direction, time && " ", time);
}

/** @returns {Position | null} */
function nearbyOwnPosition() {
  const own = ownPosition();
  return own && metersBetween(own, center()) <= OWN_REACH_METERS ? own : null;
}

function markSpot() {
  const position = spot();
  // The heading of a list of what is around the spot says as much as the bar would.
  const isHeading = view.get("sort") === "here";
  const button = byID("clear-spot");
  byID("spot").hidden = !position || isHeading;
  button.hidden = !position;
  if (isHeading === byID("spot").contains(button)) byID(isHeading ? "results-title" : "spot-text").after(button);
  marker?.remove();
  const options = { icon: L.divIcon({ className: "position spot", iconSize: [18, 18] }), zIndexOffset: 15000 };
  marker = position && L.marker(inSight(position), { ...options, interactive: false, keyboard: false }).addTo(map);
}
