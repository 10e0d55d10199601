// The worker that decodes and draws vector tiles, so that the page's own thread only has pictures to show.

import { drawSquare } from "./drawing.js";
import { Lettering } from "./lettering.js";
import { tileAt } from "./tile-store.js";

/** @type {Set<number>} The jobs that are neither done nor cancelled. */
const wanted = new Set();

self.addEventListener("message", async (/** @type {MessageEvent<{id: number, job: StreetJob | null}>} */ { data }) => {
  const { id, job } = data;
  if (!job) {
    wanted.delete(id);
    return;
  }
  wanted.add(id);
  const tiles = await Promise.all(job.tiles.map(({ address }) => tileAt(address)));
  // A cancellation that has been sent meanwhile gets its turn first.
  await new Promise((resolve) => setTimeout(resolve));
  if (!wanted.delete(id)) return;
  const drawn = draw(job, tiles);
  self.postMessage({ id, drawn }, { transfer: drawn.picture ? [drawn.picture] : [] });
});

/**
 * @param {StreetJob} job
 * @param {(import("./tile-store.js").StoredTile | null)[]} tiles
 * @returns {DrawnStreets}
 */
function draw(job, tiles) {
  const isKnown = tiles.find((tile) => tile?.isKnown)?.isKnown ?? tiles[0]?.isKnown ?? null;
  if (!tiles.some((tile) => tile?.pointCount)) return { picture: null, names: [], isKnown };
  const canvas = new OffscreenCanvas(Math.round(job.width * job.pixelRatio), Math.round(job.height * job.pixelRatio));
  // That keeps the drawing on this thread. The graphics card's would be held up, and with it the panning.
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.scale(canvas.width / job.width, canvas.height / job.height);
  const { obstacles, zoom, palette } = job;
  let names = /** @type {string[]} */ ([]);
  if (obstacles) {
    const lettering = new Lettering(context, { ...job, obstacles });
    for (const named of namesOnScreen(job, tiles)) lettering.write(named);
    names = [...lettering.written.keys()];
  } else if (tiles[0]) {
    drawSquare(context, tiles[0], { frame: job.tiles[0], side: job.width, zoom, palette });
  }
  return { picture: canvas.transferToImageBitmap(), names, isKnown };
}

/**
 * @param {StreetJob} job
 * @param {(import("./tile-store.js").StoredTile | null)[]} tiles
 * @returns {import("./named-lines.js").Named[]} In the screen's pixels, the most important first.
 */
function namesOnScreen({ tiles: frames, zoom }, tiles) {
  const names = tiles.flatMap((tile, index) => {
    const { left, top, side } = frames[index];
    /** @type {(value: number, index: number) => number} */
    const onScreen = (value, place) => (place % 2 === 0 ? left : top) + value * side;
    return (tile?.names ?? [])
      .filter(({ label }) => zoom >= label.from && zoom <= (label.until ?? zoom))
      .map((named) => ({ ...named, points: named.points.map(onScreen) }));
  });
  return names.sort((one, other) => one.label.rank - other.label.rank);
}
