// Boxes, and positions on the square of the whole map.

import { RADIANS_PER_DEGREE } from "../geometry.js";

/**
 * @param {Position} position
 * @returns {{x: number, y: number}} The map's corners are 0, 0 and 1, 1.
 */
export function mercator({ lat, lon }) {
  return { x: (lon + 180) / 360, y: (1 - Math.asinh(Math.tan(lat * RADIANS_PER_DEGREE)) / Math.PI) / 2 };
}

/**
 * @param {string} box As W,S,E,N.
 * @returns {number[]}
 */
export function edgesOf(box) {
  return box.split(",").map(Number);
}

/**
 * @param {string} box One whose west is greater than its east lies across longitude 180.
 * @returns {(position: Position) => boolean}
 */
export function boxTest(box) {
  const [west, south, east, north] = edgesOf(box);
  return ({ lat, lon }) =>
    lat >= south && lat <= north && (west <= east ? lon >= west && lon <= east : lon >= west || lon <= east);
}
