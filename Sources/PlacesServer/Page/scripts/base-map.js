// The built-in land, borders and rivers, and the user's own street tiles above them.

import { ask } from "./api.js";
import { CanvasLayer, color } from "./canvas-layer.js";
import { byID } from "./dom.js";
import { map } from "./map.js";
import { settings } from "./settings.js";

export function startBaseMap() {
  const options = { maxZoom: settings.base_map.max_zoom, zIndex: 1 };
  new CanvasLayer(options, ({ z, x, y }, signal) => ask("map/base", { z, x, y }, { signal }), draw);
  if (settings.streets) {
    const { template, min_zoom: minZoom, max_zoom: maxNativeZoom, enlarged_zoom: maxZoom } = settings.streets;
    L.tileLayer(template, { minZoom, maxNativeZoom, maxZoom, zIndex: 2, className: "streets" }).addTo(map);
  }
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
  byID("attribution").textContent = credits.filter(Boolean).join(" · ");
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {BasePaths} paths
 */
function draw(context, paths) {
  /**
   * @param {Path2D} path
   * @param {string} colorName
   * @param {number} width
   */
  function stroke(path, colorName, width) {
    context.strokeStyle = color(colorName);
    context.lineWidth = width;
    context.stroke(path);
  }

  const land = new Path2D(paths.land);
  context.lineJoin = "round";
  // The fill hides the inner half of the line, and so the cut along longitude 180.
  stroke(land, "coast", 1.6);
  context.fillStyle = color("land");
  context.fill(land, "evenodd");
  stroke(new Path2D(paths.rivers), "coast", 0.8);
  stroke(new Path2D(paths.borders), "border", 1);
}
