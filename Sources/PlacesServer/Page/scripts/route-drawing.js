// A route on the map: its line, its start and end, arrows that show its direction, and the user's waypoints.

import { make } from "./dom.js";
import { icon } from "./icons.js";
import { inSight, map, near } from "./map.js";
import { arrangePins } from "./pins.js";

const STROKES = [
  { className: "route-casing", weight: 9, interactive: false },
  { className: "route-line", weight: 5, interactive: false },
];
const ARROW_SPACING_PIXELS = 90;
const MAXIMUM_ARROW_COUNT = 200;
const MAXIMUM_WAYPOINT_COUNT = 200;
/** Waypoints that are closer together than this get no name, and an end that is so close to the start no mark. */
const CROWDED_PIXELS = 40;

/** @type {RouteDrawing | null} */
let shown = null;
/** @type {L.Layer[]} */
let layers = [];

map.on("moveend", redraw);

/** @param {RouteDrawing | null} drawing */
export function drawRoute(drawing) {
  if (drawing === shown) return;
  shown = drawing;
  redraw();
  arrangePins();
}

/**
 * @param {RouteDrawing["lines"]} lines
 * @param {number} start The longitude that the first point should be near.
 * @returns {L.Place[][]} Without a jump at longitude 180.
 */
export function unwrapped(lines, start) {
  let previous = start;
  return lines.map((line) =>
    line.map(([lat, lon]) => {
      previous = near(previous, lon);
      return [lat, previous];
    })
  );
}

/** In the copy of the world that is in sight, which changes at longitude 180. */
function redraw() {
  for (const layer of layers) layer.remove();
  layers = [];
  if (!shown) return;
  const lines = unwrapped(shown.lines, map.getCenter().lng);
  const strokes = STROKES.map((stroke) => L.polyline(lines, stroke));
  layers = [...strokes, ...arrows(lines), ...ends(lines), ...waypoints(shown)].map((layer) => layer.addTo(map));
}

/**
 * @param {L.Place[][]} lines
 * @returns {L.Layer[]} Those in view. They count from the start, and so stay where they are when the map is panned.
 */
function arrows(lines) {
  const zoom = map.getZoom();
  const screen = map.getPixelBounds();
  const markers = [];
  let next = ARROW_SPACING_PIXELS / 2;
  for (const points of lines.map((line) => line.map((place) => map.project(place, zoom)))) {
    for (let index = 1; index < points.length; index += 1) {
      const [from, to] = [points[index - 1], points[index]];
      const length = from.distanceTo(to);
      for (; next < length && markers.length < MAXIMUM_ARROW_COUNT; next += ARROW_SPACING_PIXELS) {
        /** @type {[number, number]} */
        const point = [from.x + ((to.x - from.x) * next) / length, from.y + ((to.y - from.y) * next) / length];
        if (!screen.contains(point)) continue;
        const arrow = icon("up");
        arrow.style.transform = `rotate(${Math.atan2(to.x - from.x, from.y - to.y)}rad)`;
        markers.push(mark(map.unproject(point, zoom), "route-arrow", make("span", {}, arrow)));
      }
      next -= length;
    }
  }
  return markers;
}

/**
 * @param {L.Place[][]} lines
 * @returns {L.Layer[]}
 */
function ends(lines) {
  const [start, end] = [lines[0][0], lines[lines.length - 1].slice(-1)[0]];
  const isLoop = map.latLngToContainerPoint(start).distanceTo(map.latLngToContainerPoint(end)) < CROWDED_PIXELS / 2;
  const first = mark(start, "route-mark route-start", make("span", {}, isLoop ? "Start and end" : "Start"));
  return isLoop ? [first] : [first, mark(end, "route-mark route-end", make("span", {}, "End"))];
}

/**
 * @param {RouteDrawing} drawing
 * @returns {L.Layer[]}
 */
function waypoints(drawing) {
  const bounds = map.getBounds();
  const inView = drawing.waypoints.filter((waypoint) => bounds.contains(inSight(waypoint)));
  /** @type {L.Point[]} */
  const named = [];
  return inView.slice(0, MAXIMUM_WAYPOINT_COUNT).map((waypoint) => {
    const point = map.latLngToContainerPoint(inSight(waypoint));
    const hasRoom = named.every((other) => other.distanceTo(point) >= CROWDED_PIXELS);
    if (hasRoom) named.push(point);
    return mark(inSight(waypoint), "route-mark waypoint", make("span", { dir: "auto" }, hasRoom && waypoint.name));
  });
}

/**
 * @param {L.Place} place
 * @param {string} className
 * @param {HTMLElement} html
 * @returns {L.Layer}
 */
function mark(place, className, html) {
  const zIndexOffset = className === "route-arrow" ? -1000 : 9000;
  const options = { interactive: false, keyboard: false, zIndexOffset };
  return L.marker(place, { icon: L.divIcon({ html, className, iconSize: [14, 14] }), ...options });
}
