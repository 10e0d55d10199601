// Where the user is. The dot follows them, and so does the map for as long as they leave it centred on the dot.

import { byID } from "./dom.js";
import { metersBetween } from "./geometry.js";
import { destination, inSight, map, mapPart } from "./map.js";
import { distanceText, toast } from "./messages.js";
import { settings } from "./settings.js";
import { keep, recall } from "./storage.js";
import * as view from "./view.js";

const WALKING_ZOOM = 17;
/** The map counts as centred on the dot within this many pixels, and is moved once the dot is a third of that off. */
const CENTRED_PIXELS = 24;
/** A fix that has moved less than this is noise, for which no list is made again. */
const LEAST_STEP_METERS = 8;
/** Farther than this from a site's area, the user would see nothing of it. */
const SITE_MARGIN_METERS = 50000;

const dot = L.marker([0, 0], {
  icon: L.divIcon({ className: "position own", iconSize: [18, 18] }),
  interactive: false,
  keyboard: false,
  zIndexOffset: 25000,
});
const doubt = L.circle([0, 0], { className: "accuracy", interactive: false, radius: 0 });
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Position | null} */
let own = null;
/** @type {number | null} */
let watch = null;
/** Whether the user has asked to be taken to their position, which has not come yet. */
let isAwaited = false;

export function startPosition() {
  byID("locate").addEventListener("click", goToOwnPosition);
  map.on("moveend", mark);
  // After a reload the dot comes back, but only for someone who has asked for it, and only if the browser need not ask.
  if (!recall("position")) return;
  navigator.permissions?.query({ name: "geolocation" }).then(
    ({ state }) => state === "granted" && startWatching(),
    () => {}
  );
}

/** @returns {Position | null} */
export function ownPosition() {
  return own;
}

/** @param {() => void} listener Is called when the user has moved. */
export function watchOwnPosition(listener) {
  listeners.push(listener);
}

export function goToOwnPosition() {
  if (!isSecureContext) {
    toast("A browser tells your position only to localhost, or over HTTPS.");
    return;
  }
  keep("position", "wanted");
  isAwaited = !own;
  if (own) goTo(own);
  startWatching();
}

function startWatching() {
  watch = watch ?? navigator.geolocation.watchPosition(arrive, fail, { enableHighAccuracy: true, maximumAge: 10000 });
}

/** @param {GeolocationPosition} fix */
function arrive({ coords }) {
  const latest = { lat: coords.latitude, lon: coords.longitude };
  doubt.setRadius(coords.accuracy);
  if (own && metersBetween(own, latest) < LEAST_STEP_METERS) return;
  const isFollowed = own !== null && pixelsOffCentre(own) <= CENTRED_PIXELS;
  const hasDrifted = pixelsOffCentre(latest) > CENTRED_PIXELS / 3;
  own = latest;
  if (isAwaited) goTo(latest);
  else if (isFollowed && hasDrifted) view.amend({ map: mapPart(latest, map.getZoom()) });
  isAwaited = false;
  mark();
  for (const listener of listeners) listener();
}

/** @param {GeolocationPositionError} error Unless it is a refusal, the browser goes on trying. */
function fail(error) {
  const isDenied = error.code === error.PERMISSION_DENIED;
  if (isAwaited) toast(isDenied ? "This page is not allowed to know your position" : "Your position cannot be found");
  if (!isDenied) return;
  navigator.geolocation.clearWatch(watch ?? 0);
  watch = null;
  isAwaited = false;
}

/** @param {Position} position */
function goTo(position) {
  const { site } = settings;
  const beyond = site ? metersBetween(position, site) - site.radius_m : 0;
  if (site && beyond > SITE_MARGIN_METERS) toast(`You are ${distanceText(beyond)} from this guide's places.`);
  else view.go({ map: mapPart(position, Math.max(map.getZoom(), WALKING_ZOOM)), spot: null, article: null });
}

/**
 * @param {Position} position
 * @returns {number}
 */
function pixelsOffCentre(position) {
  const zoom = map.getZoom();
  return map.project(inSight(position), zoom).distanceTo(map.project(inSight(destination()), zoom));
}

function mark() {
  if (!own) return;
  for (const layer of [doubt, dot]) layer.setLatLng(inSight(own)).addTo(map);
  byID("locate").classList.toggle("is-following", pixelsOffCentre(own) <= CENTRED_PIXELS);
}
