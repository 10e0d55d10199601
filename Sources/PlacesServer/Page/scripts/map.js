// The Leaflet map, kept in step with the address.

import { byID } from "./dom.js";
import { settings } from "./settings.js";
import * as view from "./view.js";

const MAXIMUM_ZOOM = 19;
const MAXIMUM_FITTED_ZOOM = 16;
/** Leaflet rounds a view to whole pixels. */
const TOLERANCE_PIXELS = 3;

const isAnimated = !matchMedia("(prefers-reduced-motion: reduce)").matches;

export const map = L.map(byID("map"), {
  minZoom: byID("map").clientWidth > 600 ? 2 : 1,
  maxZoom: MAXIMUM_ZOOM,
  maxBounds: [[-85.1, -1e5], [85.1, 1e5]],
  maxBoundsViscosity: 1,
  worldCopyJump: true,
  zoomControl: false,
  attributionControl: false,
  zoomAnimation: isAnimated,
  fadeAnimation: isAnimated,
  inertia: isAnimated,
  trackResize: false,
  // In Safari it doubles every click.
  tap: false,
});

export function startMap() {
  // Not `setMinZoom`, which would move a map that has no view yet.
  map.options.minZoom = Math.max(map.getMinZoom(), settings.site?.min_zoom ?? 0);
  followAddress();
  view.watch(["map"], followAddress);
  map.on("moveend", () => {
    if (!isAtAddress()) view.noteMove(mapPart(center(), map.getZoom()));
  });
  new ResizeObserver(() => map.invalidateSize()).observe(map.getContainer());

  L.control.scale({ imperial: false }).addTo(map);
  byID("zoom-in").addEventListener("click", () => map.zoomIn());
  byID("zoom-out").addEventListener("click", () => map.zoomOut());
}

/** @returns {Position} */
export function center() {
  const { lat, lng } = map.getCenter().wrap();
  return { lat, lon: lng };
}

/** @returns {Position} Where the middle of the map is or, while the map glides, will be. */
export function destination() {
  return addressed()?.position ?? center();
}

/**
 * @param {Position} position
 * @param {number} zoom
 * @returns {string} The address's `map`, exact to a pixel.
 */
export function mapPart(position, zoom) {
  const decimals = Math.ceil(zoom * Math.log10(2)) + 1;
  return `${zoom}/${position.lat.toFixed(decimals)}/${position.lon.toFixed(decimals)}`;
}

/**
 * @param {L.Place[]} places
 * @returns {string} The address's `map` that shows them all.
 */
export function mapPartFitting(places) {
  const bounds = L.latLngBounds(places);
  const zoom = Math.min(map.getBoundsZoom(bounds, false, [60, 60]), MAXIMUM_FITTED_ZOOM);
  const top = map.project([bounds.getNorth(), bounds.getWest()], zoom);
  const bottom = map.project([bounds.getSouth(), bounds.getEast()], zoom);
  const middle = map.unproject([(top.x + bottom.x) / 2, (top.y + bottom.y) / 2], zoom).wrap();
  return mapPart({ lat: middle.lat, lon: middle.lng }, zoom);
}

/** @returns {string} The address's `map` of the first view. */
export function homeMapPart() {
  const [west, south, east, north] = settings.home;
  return mapPartFitting([[south, west], [north, east < west ? east + 360 : east]]);
}

/** @returns {string} What is in sight, as W,S,E,N. */
export function viewport() {
  const bounds = map.getBounds();
  const isAllRound = bounds.getEast() - bounds.getWest() >= 360;
  const edges = [
    isAllRound ? -180 : near(0, bounds.getWest()),
    // The map stops short of the poles, whose articles belong to its first and last rows.
    bounds.getSouth() <= -85 ? -90 : bounds.getSouth(),
    isAllRound ? 180 : near(0, bounds.getEast()),
    bounds.getNorth() >= 85 ? 90 : bounds.getNorth(),
  ];
  return edges.map((edge) => Number(edge.toFixed(6))).join(",");
}

/**
 * @param {Position} position
 * @returns {L.Place} The position in the copy of the world that is in sight.
 */
export function inSight(position) {
  return [position.lat, near(map.getCenter().lng, position.lon)];
}

/**
 * @param {number} reference
 * @param {number} longitude
 * @returns {number} The same meridian, within 180 degrees of the reference.
 */
export function near(reference, longitude) {
  return longitude - 360 * Math.round((longitude - reference) / 360);
}

/** @returns {{zoom: number, position: Position} | null} Null if the address has no view, or a garbled one. */
function addressed() {
  const [zoom, lat, lon] = (view.get("map") ?? "").split("/").map(parseFloat);
  if (!(zoom >= 0 && Math.abs(lat) <= 90 && Math.abs(lon) <= 360)) return null;
  return { zoom: Math.min(Math.max(Math.round(zoom), map.getMinZoom()), MAXIMUM_ZOOM), position: { lat, lon } };
}

/** @returns {boolean} Whether the map is there, or as close as the world's top and bottom let it come. */
function isAtAddress() {
  const wanted = addressed();
  if (wanted?.zoom !== map.getZoom()) return false;
  const target = map.project(inSight(wanted.position), wanted.zoom);
  const worldHeight = 256 * 2 ** wanted.zoom;
  const margin = Math.min(map.getSize().y, worldHeight) / 2;
  const middle = map.project(map.getCenter(), wanted.zoom);
  for (const point of [target, middle]) point.y = Math.min(Math.max(point.y, margin), worldHeight - margin);
  return target.distanceTo(middle) < TOLERANCE_PIXELS;
}

function followAddress() {
  const wanted = addressed();
  if (!wanted) {
    view.amend({ map: homeMapPart() });
    followAddress();
  } else if (!isAtAddress()) {
    map.setView([wanted.position.lat, wanted.position.lon], wanted.zoom);
  }
}
