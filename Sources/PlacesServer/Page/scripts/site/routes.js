// Routes on a site: reading a GPX file, and finding what lies beside a line.

import { EARTH_RADIUS, RADIANS_PER_DEGREE, metersBetween } from "../geometry.js";

/** @typedef {[x: number, y: number, z: number]} Vector A point of the sphere of radius 1. */
/** @typedef {{start: Vector, end: Vector, travelled: number}} Arc */

const MAXIMUM_FILE_BYTES = 16 * 2 ** 20;
const ARCS_PER_GROUP = 64;
/** Of two points that are equally near, the earlier counts: on a way there and back, the one on the way there. */
const TIE = 1e-12;

/**
 * A file's planned routes count only if it has no track.
 * @param {File} file
 * @returns {Promise<RouteDrawing>}
 */
export async function readRoute(file) {
  if (file.size > MAXIMUM_FILE_BYTES) throw new Error(`${file.name} is larger than 16 MiB`);
  const gpx = new DOMParser().parseFromString((await file.text()).trimStart(), "application/xml");
  if (gpx.documentElement.localName !== "gpx" || gpx.querySelector("parsererror")) {
    throw new Error(`${file.name} is not a GPX file, which is all that a guide can open`);
  }
  /** @type {(parent: Element, name: string) => string | null} */
  const textOf = (parent, name) => parent.querySelector(`:scope > ${name}`)?.textContent?.trim() || null;
  /** @param {Element} point */
  function read(point) {
    const [lat, lon] = ["lat", "lon"].map((name) => Number(point.getAttribute(name) || NaN));
    if (!(Math.abs(lat) <= 90 && Math.abs(lon) <= 180)) throw new Error(`${file.name} has a point with no position`);
    const elevation = Number(textOf(point, "ele") ?? NaN);
    return { lat, lon, elevation: Number.isFinite(elevation) ? elevation : null };
  }

  const segments = [...gpx.querySelectorAll(gpx.querySelector("trkpt") ? "trkseg" : "rte")]
    .map((segment) => [...segment.querySelectorAll("trkpt, rtept, rpt")].map(read))
    .filter((points) => points.length > 0);
  if (segments.length === 0) throw new Error(`${file.name} holds no track or route`);
  const waypoints = [...gpx.querySelectorAll("wpt")].map((point) => ({
    ...read(point),
    name: textOf(point, "name"),
    note: textOf(point, "desc") ?? textOf(point, "cmt"),
    symbol: textOf(point, "sym"),
  }));
  const legs = segments.flatMap((points) => points.slice(1).map((point, index) => metersBetween(points[index], point)));
  /** @type {RouteDrawing["lines"]} */
  const lines = segments.map((points) => points.map(({ lat, lon, elevation }) => [lat, lon, elevation ?? undefined]));
  return { name: file.name, length_m: legs.reduce((sum, meters) => sum + meters, 0), lines, waypoints };
}

/** All that is within a distance of a route. */
export class Corridor {
  /**
   * @param {RouteDrawing} route
   * @param {number} radius In metres.
   */
  constructor({ lines }, radius) {
    this.reach = 2 * Math.sin(radius / EARTH_RADIUS / 2);
    this.length = 0;
    /** @type {{middle: Vector, reach: number, arcs: Arc[]}[]} Consecutive arcs, with a ball around them. */
    this.groups = [];
    /** @type {Map<Position, number | null>} */
    this.known = new Map();
    for (const points of lines.map((line) => line.map(([lat, lon]) => vectorOf({ lat, lon })))) {
      const arcs = points.map((start, index) => {
        const arc = { start, end: points[index + 1] ?? start, travelled: this.length };
        this.length += metersOf(chord(arc.start, arc.end));
        return arc;
      });
      for (let first = 0; first < arcs.length; first += ARCS_PER_GROUP) {
        const group = arcs.slice(first, first + ARCS_PER_GROUP);
        const middle = group[group.length >> 1].start;
        const reach = Math.max(...group.map(({ start, end }) => chord(middle, start) + chord(start, end)));
        this.groups.push({ middle, reach, arcs: group });
      }
    }
  }

  /**
   * @param {Position} position
   * @returns {number | null} How many metres along the route its nearest point is, or null if that is too far.
   */
  distanceAlong(position) {
    if (!this.known.has(position)) this.known.set(position, this.measure(vectorOf(position)));
    return this.known.get(position) ?? null;
  }

  /**
   * @param {Vector} point
   * @returns {number | null}
   */
  measure(point) {
    let least = this.reach + 2 * TIE;
    let along = null;
    for (const { middle, reach, arcs } of this.groups) {
      if (chord(point, middle) - reach > least) continue;
      for (const arc of arcs) {
        const foot = nearestOn(arc, point);
        if (chord(point, foot) > least - TIE) continue;
        least = chord(point, foot);
        along = arc.travelled + metersOf(chord(arc.start, foot));
      }
    }
    return along;
  }
}

/**
 * @param {Arc} arc
 * @param {Vector} point
 * @returns {Vector}
 */
function nearestOn({ start, end }, point) {
  const normal = cross(start, end);
  const isAbreast = dot(cross(start, point), normal) > 0 && dot(cross(point, end), normal) > 0;
  if (!isAbreast) return chord(point, start) <= chord(point, end) ? start : end;
  const [x, y, z] = cross(cross(normal, point), normal);
  const length = Math.sqrt(x * x + y * y + z * z);
  return [x / length, y / length, z / length];
}

/** @type {(position: Position) => Vector} */
function vectorOf({ lat, lon }) {
  const [north, east] = [lat * RADIANS_PER_DEGREE, lon * RADIANS_PER_DEGREE];
  return [Math.cos(north) * Math.cos(east), Math.cos(north) * Math.sin(east), Math.sin(north)];
}

/** @type {(one: Vector, other: Vector) => number} */
function chord(one, other) {
  return Math.sqrt((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2 + (one[2] - other[2]) ** 2);
}

/** @type {(length: number) => number} Along the sphere, for a chord of that length. */
function metersOf(length) {
  return 2 * EARTH_RADIUS * Math.asin(Math.min(1, length / 2));
}

/** @type {(one: Vector, other: Vector) => number} */
function dot(one, other) {
  return one[0] * other[0] + one[1] * other[1] + one[2] * other[2];
}

/** @type {(one: Vector, other: Vector) => Vector} */
function cross([x, y, z], other) {
  return [y * other[2] - z * other[1], z * other[0] - x * other[2], x * other[1] - y * other[0]];
}
