// Shades what was not fetched. Where there is no map to show, it dots the articles, which sketch streets and shores.

import { CanvasLayer, TILE_PIXELS, cleared, color } from "./canvas-layer.js";
import { chosenWikis, filterQuery } from "./filters.js";
import { settings } from "./settings.js";
import { source } from "./source.js";

const GRID_PIXELS = 64;
const HATCH_PIXELS = 8;
/** An imported table, or the sample, is not known to be complete, but seldom empty. */
const IMPORTED_SHADE_OPACITY = 0.3;

/** @returns {CanvasLayer<Ground>} */
export function startGround() {
  return new CanvasLayer({ zIndex: 3 }, (tile, signal) => source.ground(tile, filterQuery(), signal), draw);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Ground} ground
 */
function draw(canvas, ground) {
  // Most tiles of a city have nothing to show, and then take no memory.
  canvas.width = 1;
  const isAllFetched = ground.runs.length === 2 && ground.runs[0] === 0;
  const context = isAllFetched && !ground.dots ? null : cleared(canvas);
  if (!context) return;
  drawShade(context, ground);
  if (!ground.dots) return;
  context.globalCompositeOperation = "destination-over";
  context.fillStyle = color("dot");
  context.beginPath();
  for (let index = 0; index < ground.dots.length; index += 2) {
    context.moveTo(ground.dots[index], ground.dots[index + 1]);
    context.arc(ground.dots[index], ground.dots[index + 1], 1.8, 0, 2 * Math.PI);
  }
  context.fill();
  context.fillStyle = color("grid");
  for (let offset = 0; offset < TILE_PIXELS; offset += GRID_PIXELS) {
    context.fillRect(offset, 0, 1, TILE_PIXELS);
    context.fillRect(0, offset, TILE_PIXELS, 1);
  }
}

/**
 * Hatches the whole tile, and keeps that only where the mask is.
 * @param {CanvasRenderingContext2D} context
 * @param {Ground} ground
 */
function drawShade(context, ground) {
  const wikis = chosenWikis();
  context.save();
  context.fillStyle = color("shade");
  context.fillRect(0, 0, TILE_PIXELS, TILE_PIXELS);
  context.strokeStyle = color("hatch");
  context.beginPath();
  for (let offset = 0; offset <= 2 * TILE_PIXELS; offset += HATCH_PIXELS) {
    context.moveTo(offset + 1, -1);
    context.lineTo(-1, offset + 1);
  }
  context.stroke();
  context.globalCompositeOperation = "destination-in";
  const isImported = !settings.site && wikis.length > 0 && wikis.every((wiki) => wiki.is_imported || wiki.is_sample);
  context.globalAlpha = isImported ? IMPORTED_SHADE_OPACITY : 1;
  context.drawImage(unfetchedMask(ground), 0, 0, TILE_PIXELS, TILE_PIXELS);
  context.restore();
}

/**
 * @param {Ground} ground
 * @returns {HTMLCanvasElement}
 */
function unfetchedMask({ side, runs }) {
  const image = new ImageData(side, side);
  let start = 0;
  runs.forEach((length, index) => {
    if (index % 2 === 0) image.data.fill(255, 4 * start, 4 * (start + length));
    start += length;
  });
  const mask = document.createElement("canvas");
  mask.width = side;
  mask.height = side;
  mask.getContext("2d")?.putImageData(image, 0, 0);
  return mask;
}
