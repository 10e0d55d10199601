// The worker's decoded tiles. The ones that were used longest ago make room for new ones.

import { namesIn } from "./named-lines.js";
import { decodeTile } from "./vector-tile.js";

/** @typedef {import("./vector-tile.js").Tile & {names: import("./named-lines.js").Named[]}} StoredTile */

const MAXIMUM_TILE_BYTES = 16 * 2 ** 20;
const MAXIMUM_TILE_COUNT = 48;
const MAXIMUM_POINT_COUNT = 3000000;

/** @type {Map<string, {tile: Promise<StoredTile | null>, pointCount: number}>} */
const kept = new Map();

/**
 * @param {string} address
 * @returns {Promise<StoredTile | null>} Null for a tile that is damaged, or cannot be had now.
 */
export function tileAt(address) {
  const entry = kept.get(address) ?? { tile: load(address), pointCount: 0 };
  kept.delete(address);
  kept.set(address, entry);
  return entry.tile;
}

/**
 * @param {string} address
 * @returns {Promise<StoredTile | null>}
 */
async function load(address) {
  const bytes = await fetch(address).then((response) => (response.ok ? response.blob() : null)).catch(() => null);
  if (!bytes) {
    // The server may be back by the next time.
    kept.delete(address);
    return null;
  }
  try {
    const tile = decodeTile(await unpacked(bytes));
    makeRoom(address, tile.pointCount);
    return { ...tile, names: namesIn(tile) };
  } catch {
    makeRoom(address, 0);
    return null;
  }
}

/**
 * @param {Blob} stored With gzip or without.
 * @returns {Promise<Uint8Array>}
 */
async function unpacked(stored) {
  const [first, second] = new Uint8Array(await stored.slice(0, 2).arrayBuffer());
  const isPacked = first === 0x1f && second === 0x8b;
  let count = 0;
  const limit = new TransformStream({
    transform(piece, controller) {
      count += piece.length;
      if (count > MAXIMUM_TILE_BYTES) throw new Error("The tile is too large");
      controller.enqueue(piece);
    },
  });
  const plain = isPacked ? stored.stream().pipeThrough(new DecompressionStream("gzip")) : stored.stream();
  return new Uint8Array(await new Response(plain.pipeThrough(limit)).arrayBuffer());
}

/**
 * @param {string} address
 * @param {number} pointCount Of that tile.
 */
function makeRoom(address, pointCount) {
  const own = kept.get(address);
  if (own) own.pointCount = pointCount;
  let total = [...kept.values()].reduce((sum, entry) => sum + entry.pointCount, 0);
  for (const [oldest, entry] of kept) {
    if (kept.size <= MAXIMUM_TILE_COUNT && total <= MAXIMUM_POINT_COUNT) return;
    kept.delete(oldest);
    total -= entry.pointCount;
  }
}
