// Draws a square of the map from the vector tile that it is a part of.

import { STYLES, widthAt } from "./styles.js";

/** @typedef {import("./vector-tile.js").Feature} Feature */
/** @typedef {import("./styles.js").Style} Style */

/**
 * Where a vector tile lies on what is being drawn, in pixels.
 * @typedef {{left: number, top: number, side: number}} Frame
 */

/** The widest road is narrower than twice this, so anything farther outside the square leaves no mark on it. */
const MARGIN_PIXELS = 20;
/** A narrower road has no sides. */
const LEAST_EDGED_WIDTH = 1.6;
const FIRST_OUTLINE_ZOOM = 17;
const TUNNEL_OPACITY = 0.4;
/** A browser fills many small paths much faster than one with all of their edges. */
const FEATURES_PER_PATH = 32;

const ORDERED = /** @type {[import("./styles.js").StyleName, Style][]} */ (Object.entries(STYLES));

/**
 * @param {CanvasRenderingContext2D} context
 * @param {import("./vector-tile.js").Tile} tile
 * @param {{frame: Frame, side: number, zoom: number, palette: import("./styles.js").Palette}} square
 */
export function drawSquare(context, tile, { frame, side, zoom, palette }) {
  const shown = ORDERED.filter(([, { color, from }]) => color && zoom >= from).map(([name, style]) => ({
    style,
    features: (tile.features.get(name) ?? []).filter((feature) => touches(feature, frame, side)),
  }));
  context.lineJoin = "round";

  /**
   * @param {Feature[]} features
   * @param {string | undefined} color
   * @param {number} width
   */
  function stroke(features, color, width) {
    context.strokeStyle = palette[color ?? ""];
    context.lineWidth = width;
    trace(context, features, frame, false, () => context.stroke());
  }

  for (const { style, features } of shown) {
    if (style.geometry === "area") {
      const isOutlined = style.edge && zoom >= FIRST_OUTLINE_ZOOM;
      context.fillStyle = palette[style.color ?? ""];
      context.strokeStyle = palette[style.edge ?? ""];
      context.lineWidth = 0.6;
      trace(context, features.filter(({ level }) => level >= 0), frame, true, () => {
        context.fill();
        if (isOutlined) context.stroke();
      });
    } else if (style.isWater) {
      context.lineCap = "round";
      stroke(features.filter(({ level }) => level >= 0), style.color, widthAt(style, zoom));
    }
  }

  // The sides of all roads of a level come before their middles, so that roads join where they meet.
  for (const level of [-1, 0, 1]) {
    const ways = shown
      .filter(({ style }) => style.geometry === "line" && !style.isWater)
      .map(({ style, features }) => ({ style, features: features.filter((feature) => feature.level === level) }));
    context.globalAlpha = level < 0 ? TUNNEL_OPACITY : 1;
    context.lineCap = "butt";
    for (const { style, features } of ways) {
      const width = widthAt(style, zoom);
      if (style.edge && width >= LEAST_EDGED_WIDTH) stroke(features, style.edge, width + (level > 0 ? 2.4 : 1.4));
      // A footbridge would be lost on the water.
      if (style.dashes && level > 0) stroke(features, "road", width + 3);
    }
    for (const { style, features } of ways) {
      context.lineCap = style.dashes ? "butt" : "round";
      context.setLineDash(style.dashes ?? []);
      stroke(features, style.color, widthAt(style, zoom));
    }
    context.setLineDash([]);
  }
}

/**
 * @param {Feature} feature
 * @param {Frame} frame
 * @param {number} side
 * @returns {boolean}
 */
function touches({ box }, frame, side) {
  return (
    frame.left + box[2] * frame.side >= -MARGIN_PIXELS &&
    frame.top + box[3] * frame.side >= -MARGIN_PIXELS &&
    frame.left + box[0] * frame.side <= side + MARGIN_PIXELS &&
    frame.top + box[1] * frame.side <= side + MARGIN_PIXELS
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Feature[]} features
 * @param {Frame} frame
 * @param {boolean} isClosed
 * @param {() => void} paint Is called for each path.
 */
function trace(context, features, { left, top, side }, isClosed, paint) {
  for (let first = 0; first < features.length; first += FEATURES_PER_PATH) {
    context.beginPath();
    for (const { parts } of features.slice(first, first + FEATURES_PER_PATH)) {
      for (const part of parts) {
        context.moveTo(left + part[0] * side, top + part[1] * side);
        for (let index = 2; index < part.length; index += 2) {
          context.lineTo(left + part[index] * side, top + part[index + 1] * side);
        }
        // In Chromium, closePath takes longer the longer the path is.
        if (isClosed) context.lineTo(left + part[0] * side, top + part[1] * side);
      }
    }
    paint();
  }
}
