// What distances are measured from: a pasted position, else the user's own, else the middle of the map.

import { byID } from "./dom.js";
import { center, inSight, map, mapPart } from "./map.js";
import { toast } from "./messages.js";
import * as view from "./view.js";

const NEAR_ME_ZOOM = 15;

/** @type {Position | null} */
let own = null;
/** @type {L.Layer[]} */
let markers = [];

export function startOrigin() {
  byID("locate").addEventListener("click", locate);
  byID("clear-spot").addEventListener("click", () => {
    view.go({ spot: null });
    byID("results-title").focus();
  });
  view.watch(["spot"], markPositions);
  map.on("moveend", markPositions);
  markPositions();
}

/**
 * @param {Position} position
 * @returns {number} Metres.
 */
export function distanceTo(position) {
  const origin = spot() ?? own ?? center();
  return map.distance([origin.lat, origin.lon], [position.lat, position.lon]);
}

/** @returns {string} */
export function originName() {
  if (spot()) return "the marked spot";
  return own ? "you" : "the middle of the map";
}

/** @returns {Position | null} */
export function spot() {
  const [lat, lon] = (view.get("spot") ?? "").split(",").map(parseFloat);
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180 ? { lat, lon } : null;
}

function locate() {
  /** @param {GeolocationPosition} found */
  function arrive({ coords }) {
    own = { lat: coords.latitude, lon: coords.longitude };
    markPositions();
    view.go({ map: mapPart(own, NEAR_ME_ZOOM), spot: null, article: null, route: null });
  }

  /** @param {GeolocationPositionError} error */
  function fail(error) {
    const isDenied = error.code === error.PERMISSION_DENIED;
    toast(isDenied ? "The browser may not tell your position." : "The browser could not find your position.");
  }

  if (isSecureContext) navigator.geolocation.getCurrentPosition(arrive, fail, { timeout: 20000, maximumAge: 30000 });
  else toast("A browser tells your position only to localhost, or over HTTPS.");
}

function markPositions() {
  byID("spot").hidden = !spot();
  for (const marker of markers) marker.remove();
  markers = Object.entries({ own, spot: spot() }).flatMap(([name, position]) => {
    const icon = L.divIcon({ className: `position ${name}`, iconSize: [18, 18] });
    const options = { icon, interactive: false, keyboard: false, zIndexOffset: 15000 };
    return position ? [L.marker(inSight(position), options).addTo(map)] : [];
  });
}
