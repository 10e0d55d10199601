// Writes the names of streets, waters and places on a screen, wherever they cover neither a pin nor each other.

import { reversed } from "./named-lines.js";

/** @typedef {import("../placement.js").Box} Box */
/** @typedef {import("./named-lines.js").Named} Named */
/** @typedef {{text: string, x: number, y: number, angle: number, width: number}} Run Letters that stand in a line. */

// In pixels.
const LETTER_RADIUS = 7;
const CELL_SIDE = 6;
/** Along a street, a place for its name is tried this often. */
const ANCHOR_SPACING = 24;
const REPEAT_DISTANCE = 280;

/** In radians: how sharply a name may bend between two letters, and how far in all. */
const MAXIMUM_BEND = 0.35;
const MAXIMUM_TURN = 1;
const MAXIMUM_TRY_COUNT = 20000;
/** In other scripts the letters join or change with their neighbours, so a name can only be written straight. */
const SEPARATE_LETTERS = /^[\u0020-\u02ff\u0370-\u052f\u1e00-\u206f\u3000-\u9fff\uac00-\ud7a3]*$/;

/** @type {Map<string, number>} */
const widths = new Map();

export class Lettering {
  /**
   * @param {CanvasRenderingContext2D} context
   * @param {{width: number, height: number, palette: import("./styles.js").Palette, obstacles: Box[]}} screen
   */
  constructor(context, { width, height, palette, obstacles }) {
    this.context = context;
    this.palette = palette;
    this.width = width;
    this.height = height;
    this.columnCount = Math.ceil(width / CELL_SIDE);
    this.taken = new Uint8Array(this.columnCount * Math.ceil(height / CELL_SIDE));
    /** @type {Map<string, Run[]>} The middles of the names that have been written. */
    this.written = new Map();
    this.tryCount = 0;
    for (const box of obstacles) this.take(box);
    context.textAlign = "center";
    context.textBaseline = "middle";
    context.lineJoin = "round";
    context.lineWidth = 2.5;
  }

  /** @param {Named} named With its points in the screen's pixels. */
  write({ name, label, points }) {
    this.context.font = label.font;
    const width = this.measure(name, label.font);
    if (points.length === 2) {
      this.place(name, label, [{ text: name, x: points[0], y: points[1], angle: 0, width }]);
      return;
    }
    const line = new Line(points);
    // The places count from the line's own middle, so that a name stays where it is when the map is panned.
    for (let step = 0; step * ANCHOR_SPACING <= line.length - width; step += 1) {
      const middle = line.length / 2 + Math.ceil(step / 2) * ANCHOR_SPACING * (step % 2 === 0 ? 1 : -1);
      const { x, y } = line.at(middle);
      const isOnScreen = x >= 0 && y >= 0 && x <= this.width && y <= this.height;
      // Passing over a place that is off the screen costs about a hundredth of trying one.
      this.tryCount += isOnScreen ? 1 : 0.01;
      if (this.tryCount > MAXIMUM_TRY_COUNT) return;
      if (!isOnScreen || this.isRepeat(name, x, y)) continue;
      const runs = this.runsAlong(line, middle, name, label.font);
      if (runs) this.place(name, label, runs);
    }
  }

  /**
   * @param {Line} line
   * @param {number} middle
   * @param {string} name
   * @param {string} font
   * @returns {Run[] | null} Null if the line bends too much there.
   */
  runsAlong(line, middle, name, font) {
    const width = this.measure(name, font);
    if (middle < width / 2 || middle > line.length - width / 2) return null;
    const [start, center, end] = [-0.5, 0, 0.5].map((share) => line.at(middle + share * width));
    // A name reads from left to right. The margin keeps one on an upright street from being turned for ever.
    if (end.x < start.x - 0.01) return this.runsAlong(line.backwards(), line.length - middle, name, font);
    const sag = Math.hypot(center.x - (start.x + end.x) / 2, center.y - (start.y + end.y) / 2);
    if (sag < 1.5 && Math.hypot(end.x - start.x, end.y - start.y) > 0.99 * width) {
      return [{ text: name, ...center, angle: Math.atan2(end.y - start.y, end.x - start.x), width }];
    }
    if (!SEPARATE_LETTERS.test(name)) return null;

    /** @type {Run[]} */
    const runs = [];
    let along = middle - width / 2;
    for (const text of name) {
      const letterWidth = this.measure(text, font);
      const [before, point, after] = [-6, 0, 6].map((offset) => line.at(along + letterWidth / 2 + offset));
      const angle = Math.atan2(after.y - before.y, after.x - before.x);
      const isBent = runs.length > 0 && Math.abs(angle - runs[runs.length - 1].angle) > MAXIMUM_BEND;
      if (isBent || Math.abs(angle - (runs[0]?.angle ?? angle)) > MAXIMUM_TURN) return null;
      runs.push({ text, ...point, angle, width: letterWidth });
      along += letterWidth;
    }
    return runs;
  }

  /**
   * Writes the runs if all of them are on the screen and free.
   * @param {string} name
   * @param {import("./styles.js").Label} label
   * @param {Run[]} runs
   */
  place(name, label, runs) {
    const boxes = runs.flatMap(boxesOf);
    const { x, y } = runs[runs.length >> 1];
    if (this.isRepeat(name, x, y) || !boxes.every((box) => this.isFree(box))) return;
    for (const box of boxes) this.take(box);
    this.written.set(name, [...(this.written.get(name) ?? []), runs[runs.length >> 1]]);
    const { context } = this;
    context.strokeStyle = this.palette.land;
    context.fillStyle = this.palette[label.color];
    for (const method of /** @type {const} */ (["strokeText", "fillText"])) {
      for (const run of runs) {
        context.save();
        context.translate(run.x, run.y);
        context.rotate(run.angle);
        context[method](run.text, 0, 0);
        context.restore();
      }
    }
  }

  /**
   * @param {string} name
   * @param {number} x
   * @param {number} y
   * @returns {boolean}
   */
  isRepeat(name, x, y) {
    return (this.written.get(name) ?? []).some((run) => Math.hypot(run.x - x, run.y - y) < REPEAT_DISTANCE);
  }

  /**
   * @param {Box} box
   * @returns {boolean}
   */
  isFree(box) {
    if (box.left < 0 || box.top < 0 || box.right >= this.width || box.bottom >= this.height) return false;
    return this.rowsOf(box).every((cells) => !cells.includes(1));
  }

  /** @param {Box} box */
  take(box) {
    for (const cells of this.rowsOf(box)) cells.fill(1);
  }

  /**
   * @param {Box} box
   * @returns {Uint8Array[]} The cells of the screen that it touches.
   */
  rowsOf({ left, top, right, bottom }) {
    const first = Math.max(0, Math.floor(left / CELL_SIDE));
    const end = Math.max(first, Math.min(this.columnCount, Math.floor(right / CELL_SIDE) + 1));
    const rows = [];
    const lastRow = Math.min(bottom, this.height) / CELL_SIDE;
    for (let row = Math.max(0, Math.floor(top / CELL_SIDE)); row <= lastRow; row += 1) {
      rows.push(this.taken.subarray(row * this.columnCount + first, row * this.columnCount + end));
    }
    return rows;
  }

  /**
   * @param {string} text
   * @param {string} font The context's.
   * @returns {number}
   */
  measure(text, font) {
    if (widths.size > 20000) widths.clear();
    const width = widths.get(font + text) ?? this.context.measureText(text).width;
    widths.set(font + text, width);
    return width;
  }
}

/**
 * @param {Run} run
 * @returns {Box[]} Squares that together cover it.
 */
function boxesOf({ x, y, angle, width }) {
  const count = Math.ceil(width / LETTER_RADIUS);
  return Array.from({ length: count }, (_, index) => {
    const offset = ((index + 0.5) / count - 0.5) * width;
    const [left, top] = [x + offset * Math.cos(angle) - LETTER_RADIUS, y + offset * Math.sin(angle) - LETTER_RADIUS];
    return { left, top, right: left + 2 * LETTER_RADIUS, bottom: top + 2 * LETTER_RADIUS };
  });
}

/** A line that can be walked along. */
class Line {
  /** @param {number[]} points */
  constructor(points) {
    this.points = points;
    this.distances = [0];
    this.length = 0;
    for (let index = 2; index < points.length; index += 2) {
      this.length += Math.hypot(points[index] - points[index - 2], points[index + 1] - points[index - 1]);
      this.distances.push(this.length);
    }
    /** @type {Line | null} */
    this.reverse = null;
  }

  /** @returns {Line} */
  backwards() {
    this.reverse = this.reverse ?? new Line(reversed(this.points));
    return this.reverse;
  }

  /**
   * @param {number} distance
   * @returns {{x: number, y: number}}
   */
  at(distance) {
    const { points, distances } = this;
    let low = 0;
    for (let high = distances.length - 1; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (distances[middle] <= distance) low = middle;
      else high = middle;
    }
    const share = (distance - distances[low]) / (distances[low + 1] - distances[low] || 1);
    return {
      x: points[2 * low] + share * (points[2 * low + 2] - points[2 * low]),
      y: points[2 * low + 1] + share * (points[2 * low + 3] - points[2 * low + 1]),
    };
  }
}
