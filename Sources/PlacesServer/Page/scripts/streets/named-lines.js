// The names of a tile, each with the point or the line that it can be written on.

import { STYLES } from "./styles.js";

/**
 * @typedef {object} Named
 * @property {string} name
 * @property {import("./styles.js").Label} label
 * @property {number[]} points As x, y, x, y, in widths of the tile.
 */

/** A tile with more names than this would not show them anyway. */
const MAXIMUM_COUNT = 5000;

/**
 * @param {import("./vector-tile.js").Tile} tile
 * @returns {Named[]}
 */
export function namesIn(tile) {
  /** @type {Named[]} */
  const found = [];
  for (const [styleName, features] of tile.features) {
    const { label, geometry } = STYLES[styleName];
    if (!label) continue;
    /** @type {Map<string, Float32Array[]>} */
    const byName = new Map();
    for (const { name, parts, level } of features) {
      if (!name || level < 0) continue;
      const all = byName.get(name) ?? [];
      for (const part of parts) all.push(part);
      byName.set(name, all);
    }
    for (const [name, parts] of byName) {
      const shapes = geometry === "point" ? parts.map((part) => [part[0], part[1]]) : joined(parts);
      for (const points of shapes) found.push({ name, label, points });
    }
  }
  return found.slice(0, MAXIMUM_COUNT);
}

/**
 * A street is stored in pieces, often one for each block, which are too short for its name.
 * @param {Float32Array[]} pieces
 * @returns {number[][]} Those that meet end to end as one line.
 */
function joined(pieces) {
  /** @type {(points: ArrayLike<number>, index: number) => string} */
  const keyAt = (points, index) => `${points[index]},${points[index + 1]}`;
  /** @type {Map<string, Float32Array[]>} */
  const byEnd = new Map();
  for (const piece of pieces) {
    for (const key of [keyAt(piece, 0), keyAt(piece, piece.length - 2)]) {
      const meeting = byEnd.get(key) ?? [];
      meeting.push(piece);
      byEnd.set(key, meeting);
    }
  }

  const unused = new Set(pieces);
  /** @param {number[]} line Is made longer at its end, for as long as there is a piece. */
  function extend(line) {
    for (;;) {
      const key = keyAt(line, line.length - 2);
      const piece = byEnd.get(key)?.pop();
      if (!piece) return line;
      if (!unused.delete(piece)) continue;
      const onward = keyAt(piece, 0) === key ? piece : reversed(piece);
      for (let index = 2; index < onward.length; index += 1) line.push(onward[index]);
    }
  }
  return pieces.flatMap((piece) => (unused.delete(piece) ? [extend(reversed(extend([...piece])))] : []));
}

/**
 * @param {ArrayLike<number>} points
 * @returns {number[]}
 */
export function reversed(points) {
  return Array.from(points, (_, index) => points[points.length - 2 - index + 2 * (index % 2)]);
}
