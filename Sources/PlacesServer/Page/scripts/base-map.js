// The built-in land, borders and rivers, and the credits of all that the map shows.

import { CanvasLayer, cleared, color } from "./canvas-layer.js";
import { byID, link } from "./dom.js";
import { map } from "./map.js";
import { settings } from "./settings.js";
import { source } from "./source.js";

const STREET_DATA = "OpenStreetMap";
const STREET_TERMS = "https://www.openstreetmap.org/copyright";

export function startBaseMap() {
  const options = { maxZoom: settings.base_map.max_zoom, zIndex: 1 };
  new CanvasLayer(options, (tile, signal) => source.baseMap(tile, signal), draw);
  map.on("zoomend", followZoom);
  followZoom();
}

/** Credits what is in sight. */
export function followZoom() {
  const isClose = map.getZoom() > settings.base_map.max_zoom;
  map.getContainer().classList.toggle("is-close", isClose);
  const texts = settings.wikis.map(({ is_sample: isSample, licence }) =>
    isSample ? "Model-written sample" : licence && `Text: ${licence}`
  );
  const credits = [!isClose && settings.base_map.credit, settings.streets?.attribution, ...new Set(texts)];
  const parts = credits.filter(Boolean).join(" · ").split(new RegExp(`(${STREET_DATA})`));
  byID("attribution").replaceChildren(...parts.map((part) => (part === STREET_DATA ? link(part, STREET_TERMS) : part)));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {BasePaths} paths
 */
function draw(canvas, paths) {
  const context = cleared(canvas);
  if (!context) return;
  /** @type {(path: Path2D, colorName: string, width: number) => void} */
  const stroke = (path, colorName, width) => {
    context.strokeStyle = color(colorName);
    context.lineWidth = width;
    context.stroke(path);
  };

  const land = new Path2D(paths.land);
  context.lineJoin = "round";
  // The fill hides the inner half of the line, and so the cut along longitude 180.
  stroke(land, "coast", 1.6);
  context.fillStyle = color("land");
  context.fill(land, "evenodd");
  stroke(new Path2D(paths.rivers), "coast", 0.8);
  stroke(new Path2D(paths.borders), "border", 1);
}
