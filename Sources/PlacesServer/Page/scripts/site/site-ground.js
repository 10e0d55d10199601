// The ground that a site has, which its file gives as the masks of some tiles of one zoom.

import { edgesOf, mercator } from "./projection.js";

/** A tile's mask is made with this many cells a side, and smoothed when it is drawn. */
const SIDE = 64;

export class SiteGround {
  /** @param {SiteData["ground"]} stored */
  constructor({ zoom, side, masks }) {
    this.side = side;
    this.tileCount = 2 ** zoom;
    /** @type {Map<number, Uint8Array>} By the tile's row times the count of tiles, plus its column. */
    this.masks = new Map();
    /** @type {number[][]} The corners of each tile that has any ground. */
    this.boxes = [];
    for (const [key, runs] of Object.entries(masks)) {
      const [, column, row] = key.split("/").map(Number);
      const cells = new Uint8Array(side * side);
      let start = 0;
      runs.forEach((length, index) => {
        cells.fill(index % 2, start, start + length);
        start += length;
      });
      this.masks.set(row * this.tileCount + column, cells);
      if (runs.length > 1) this.boxes.push([column, row, column + 1, row + 1].map((edge) => edge / this.tileCount));
    }
  }

  /**
   * @param {L.Coords} tile
   * @returns {{side: number, runs: number[]}}
   */
  maskOf({ x, y, z }) {
    const runs = [0];
    for (let row = 0; row < SIDE; row += 1) {
      for (let column = 0; column < SIDE; column += 1) {
        const isIn = this.has((x + (column + 0.5) / SIDE) / 2 ** z, (y + (row + 0.5) / SIDE) / 2 ** z);
        if (isIn !== (runs.length % 2 === 0)) runs.push(0);
        runs[runs.length - 1] += 1;
      }
    }
    return { side: SIDE, runs };
  }

  /**
   * @param {string} box
   * @returns {Coverage} A site does not say whether it is complete, only whether anything of it is there.
   */
  coverage(box) {
    const [west, south, east, north] = edgesOf(box);
    const [first, last] = [mercator({ lat: north, lon: west }), mercator({ lat: south, lon: east })];
    const isTouched = this.boxes.some(([left, top, right, bottom]) => {
      const spans = west <= east ? right >= first.x && left <= last.x : right >= first.x || left <= last.x;
      return spans && bottom >= first.y && top <= last.y;
    });
    return isTouched ? "partial" : "none";
  }

  /**
   * @param {number} x
   * @param {number} y
   * @returns {boolean}
   */
  has(x, y) {
    const column = x * this.tileCount;
    const row = y * this.tileCount;
    const cells = this.masks.get(Math.floor(row) * this.tileCount + Math.floor(column));
    return cells?.[Math.floor((row % 1) * this.side) * this.side + Math.floor((column % 1) * this.side)] === 1;
  }
}
