// The user's streets on the map. A worker draws vector tiles: the ground a square at a time, and the names for the
// whole screen, since these must keep clear of the pins.

import { Latest } from "../api.js";
import { CanvasLayer, TILE_PIXELS, color, watchTheme } from "../canvas-layer.js";
import { make } from "../dom.js";
import { map } from "../map.js";
import { attempt, toast } from "../messages.js";
import { watchPins } from "../pins.js";
import { settings } from "../settings.js";
import { source } from "../source.js";
import { COLOR_NAMES } from "./styles.js";
import { storedTile } from "./zooms.js";

/** Until the base map's last zoom, a city's few tiles would be a patch on it. */
const FIRST_VECTOR_ZOOM = 10;
/** Above the route's line, and under the pins. */
const NAMES_Z_INDEX = "450";

/** @type {Map<number, (drawn: DrawnStreets) => void>} */
const waiting = new Map();
/** @type {Worker} */
let worker;
let jobCount = 0;
/** @type {boolean | null} Whether any tile has been of a known schema. Null until one has been drawn. */
let isSchemaKnown = null;

export function startStreets() {
  const { streets } = settings;
  if (!streets) return;
  if (!streets.is_vector) {
    startRaster(streets);
  } else if (typeof OffscreenCanvas === "undefined" || typeof DecompressionStream === "undefined") {
    toast("This browser is too old to draw the streets.");
  } else {
    startVector(streets);
  }
}

/** @param {Streets} streets */
function startRaster({ template, min_zoom: minZoom, max_zoom: maxNativeZoom, enlarged_zoom: maxZoom }) {
  const layer = L.tileLayer(template ?? "", { minZoom, maxNativeZoom, maxZoom, zIndex: 2, className: "streets" });
  if (!template) layer.getTileUrl = (tile) => source.streetsAddress(tile) ?? L.Util.emptyImageUrl;
  layer.addTo(map);
}

/** @param {Streets} streets */
function startVector(streets) {
  worker = new Worker(addressOfWorker(), { type: "module" });
  worker.addEventListener("message", ({ data: { id, drawn } }) => {
    waiting.get(id)?.(drawn);
    waiting.delete(id);
  });
  const minZoom = Math.max(streets.min_zoom, FIRST_VECTOR_ZOOM);
  new CanvasLayer({ minZoom, zIndex: 2, className: "vector-streets" }, drawSquare, showPicture);
  startNames(minZoom);
}

/** @returns {string} Beside the page's scripts, wherever those are. */
function addressOfWorker() {
  const main = /** @type {HTMLScriptElement} */ (document.querySelector("script[type=module]"));
  return new URL("streets/worker.js", main.src).href;
}

/**
 * @param {L.Coords} square
 * @param {AbortSignal} signal
 * @returns {Promise<DrawnStreets>}
 */
function drawSquare({ x, y, z }, signal) {
  const corner = { x: x * TILE_PIXELS, y: y * TILE_PIXELS };
  return inWorker(corner, { x: TILE_PIXELS, y: TILE_PIXELS }, z, null, signal);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {DrawnStreets} drawn
 */
function showPicture(canvas, { picture }) {
  canvas.width = picture?.width ?? 1;
  canvas.height = picture?.height ?? 1;
  canvas.getContext("bitmaprenderer")?.transferFromImageBitmap(picture);
}

/** @param {number} minZoom */
function startNames(minZoom) {
  const canvas = make("canvas", { id: "street-names", role: "img" });
  const pane = map.createPane("street-names");
  pane.style.zIndex = NAMES_Z_INDEX;
  pane.append(canvas);
  const requests = new Latest();
  /** @type {import("../placement.js").Box[]} */
  let obstacles = [];

  async function write() {
    const signal = requests.start();
    const size = map.getSize();
    if (map.getZoom() < minZoom || size.x * size.y === 0) return;
    const place = map.containerPointToLayerPoint([0, 0]);
    const drawn = await inWorker(map.getPixelBounds().min, size, map.getZoom(), obstacles, signal);
    showPicture(canvas, drawn);
    canvas.style.width = `${size.x}px`;
    canvas.style.height = `${size.y}px`;
    L.DomUtil.setPosition(canvas, place);
    canvas.setAttribute("aria-label", `Streets and places in view: ${drawn.names.join(", ")}`);
    canvas.hidden = false;
  }

  map.on("zoomstart viewreset", () => {
    requests.start();
    canvas.hidden = true;
  });
  watchPins((boxes) => {
    obstacles = boxes;
    attempt(write());
  });
  watchTheme(() => attempt(write()));
}

/**
 * Has a part of the map drawn: its names if there are obstacles, and else its ground.
 * @param {{x: number, y: number}} corner In the pixels of the whole map.
 * @param {{x: number, y: number}} size
 * @param {number} zoom
 * @param {import("../placement.js").Box[] | null} obstacles
 * @param {AbortSignal} signal
 * @returns {Promise<DrawnStreets>}
 */
async function inWorker(corner, size, zoom, obstacles, signal) {
  const palette = Object.fromEntries(COLOR_NAMES.map((name) => [name, color(name)]));
  const tiles = tilesUnder(corner, size, zoom);
  /** @type {StreetJob} */
  const job = { tiles, zoom, width: size.x, height: size.y, pixelRatio: devicePixelRatio, palette, obstacles };
  const id = (jobCount += 1);
  /** @type {DrawnStreets} */
  const drawn = await new Promise((resolve, reject) => {
    waiting.set(id, resolve);
    worker.postMessage({ id, job });
    signal.addEventListener("abort", () => {
      if (waiting.delete(id)) worker.postMessage({ id, job: null });
      reject(new DOMException("Overtaken", "AbortError"));
    });
  });
  if (obstacles && drawn.isKnown === false && isSchemaKnown === null) {
    toast("The tiles are not in the Protomaps, OpenMapTiles or Shortbread schema, so they cannot be drawn.");
  }
  if (drawn.isKnown || (obstacles && isSchemaKnown === null)) isSchemaKnown = drawn.isKnown;
  return drawn;
}

/**
 * @param {{x: number, y: number}} corner
 * @param {{x: number, y: number}} size
 * @param {number} zoom
 * @returns {StreetJob["tiles"]}
 */
function tilesUnder(corner, size, zoom) {
  const { z } = storedTile({ x: 0, y: 0, z: zoom });
  const side = TILE_PIXELS * 2 ** (zoom - z);
  const count = 2 ** z;
  const tiles = [];
  for (let y = Math.max(0, Math.floor(corner.y / side)); y * side < corner.y + size.y && y < count; y += 1) {
    for (let x = Math.floor(corner.x / side); x * side < corner.x + size.x; x += 1) {
      const address = source.streetsAddress({ x: ((x % count) + count) % count, y, z });
      const frame = { left: x * side - corner.x, top: y * side - corner.y, side };
      if (address) tiles.push({ address: new URL(address, document.baseURI).href, ...frame });
    }
  }
  return tiles;
}
