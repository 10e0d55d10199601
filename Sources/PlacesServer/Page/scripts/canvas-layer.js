import { map } from "./map.js";

export const TILE_PIXELS = 256;

/** @type {Map<string, string>} */
const colors = new Map();

watchTheme(() => colors.clear());

/**
 * Tiles that are drawn from the source's data, in the theme's colours.
 * @template Data
 */
export class CanvasLayer {
  /**
   * @param {object} options Leaflet's, for a grid layer.
   * @param {(tile: L.Coords, signal: AbortSignal) => Promise<Data>} load
   * @param {(canvas: HTMLCanvasElement, data: Data) => void} draw
   */
  constructor(options, load, draw) {
    this.load = load;
    this.draw = draw;
    /** @type {Map<HTMLCanvasElement, {tile: L.Coords, request: AbortController}>} */
    this.canvases = new Map();

    // On a phone, Leaflet would otherwise leave the map blank until a pan ends.
    const layer = L.gridLayer({ updateWhenZooming: false, updateWhenIdle: false, keepBuffer: 1, ...options });
    layer.createTile = (tile, done) => {
      const canvas = document.createElement("canvas");
      this.paint(canvas, tile).then(() => done(null, canvas));
      return canvas;
    };
    layer.on("tileunload", ({ tile }) => {
      this.canvases.get(tile)?.request.abort();
      this.canvases.delete(tile);
      // Safari counts a canvas against its limit of memory until it is emptied.
      tile.width = 0;
    });
    layer.addTo(map);
    watchTheme(() => this.refresh());
  }

  /** Each tile stays as it is until its new data is there, so nothing flickers. */
  refresh() {
    for (const [canvas, { tile }] of this.canvases) this.paint(canvas, tile);
  }

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {L.Coords} tile
   */
  async paint(canvas, tile) {
    const request = new AbortController();
    this.canvases.get(canvas)?.request.abort();
    this.canvases.set(canvas, { tile, request });
    // If the server is at fault, the list's request says so, and once is enough.
    const data = await this.load(tile, request.signal).catch(() => null);
    if (data && !request.signal.aborted) this.draw(canvas, data);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D | null} It counts in the tile's pixels, and draws in the screen's.
 */
export function cleared(canvas) {
  canvas.width = Math.round(TILE_PIXELS * devicePixelRatio);
  canvas.height = canvas.width;
  const context = canvas.getContext("2d");
  context?.scale(canvas.width / TILE_PIXELS, canvas.width / TILE_PIXELS);
  return context;
}

/**
 * @param {string} name A variable of theme.css.
 * @returns {string}
 */
export function color(name) {
  const value = colors.get(name) ?? getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
  colors.set(name, value);
  return value;
}

/** @param {() => void} listener Is called when the theme has changed between light and dark. */
export function watchTheme(listener) {
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", listener);
}
