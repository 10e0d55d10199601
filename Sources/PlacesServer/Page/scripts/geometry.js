// Distances and directions on the sphere that the server measures on.

export const EARTH_RADIUS = 6371010;
export const RADIANS_PER_DEGREE = Math.PI / 180;

/**
 * @param {Position} from
 * @param {Position} to
 * @returns {number}
 */
export function metersBetween(from, to) {
  const rise = Math.sin(((to.lat - from.lat) * RADIANS_PER_DEGREE) / 2);
  const run = Math.sin(((to.lon - from.lon) * RADIANS_PER_DEGREE) / 2);
  const narrowing = Math.cos(from.lat * RADIANS_PER_DEGREE) * Math.cos(to.lat * RADIANS_PER_DEGREE);
  return 2 * EARTH_RADIUS * Math.asin(Math.min(1, Math.sqrt(rise ** 2 + narrowing * run ** 2)));
}

/**
 * @param {Position} from
 * @param {Position} to
 * @returns {number} The direction in which to set out, in degrees clockwise from north.
 */
export function bearing(from, to) {
  const [start, end, east] = [from.lat, to.lat, to.lon - from.lon].map((degrees) => degrees * RADIANS_PER_DEGREE);
  const north = Math.cos(start) * Math.sin(end) - Math.sin(start) * Math.cos(end) * Math.cos(east);
  return (Math.atan2(Math.sin(east) * Math.cos(end), north) / RADIANS_PER_DEGREE + 360) % 360;
}
