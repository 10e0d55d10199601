// How each sort of feature is drawn, in the order of drawing. Colours name the variables of theme.css.

/**
 * @typedef {object} Style
 * @property {"area" | "line" | "point"} geometry
 * @property {number} from The first zoom at which it is drawn.
 * @property {string} [color] Without one, only its name is shown.
 * @property {string} [edge] The colour of an area's outline, or of a road's two sides.
 * @property {[number, number]} [widths] Of a line in pixels, at zooms 13 and 18.
 * @property {number[]} [dashes]
 * @property {boolean} [isWater] Water lies under all else, and is not drawn where it runs through a tunnel.
 * @property {Label} [label]
 */

/**
 * @typedef {object} Label
 * @property {number} from The first zoom at which it is shown.
 * @property {number} [until] The last.
 * @property {number} rank The lower is placed first.
 * @property {string} font
 * @property {string} color
 */

const FACE = "system-ui, sans-serif";
/** @type {Label} */
const MAJOR_NAME = { from: 14, rank: 2, font: `500 11px ${FACE}`, color: "street-name" };
/** @type {Label} */
const MINOR_NAME = { from: 16, rank: 4, font: `11px ${FACE}`, color: "street-name" };
/** @type {Label} */
const WATER_NAME = { from: 13, rank: 1, font: `italic 12px ${FACE}`, color: "water-name" };

/** @type {(style: Style) => Style} */
const style = (value) => value;

export const STYLES = {
  wood: style({ geometry: "area", from: 0, color: "wood" }),
  park: style({ geometry: "area", from: 0, color: "park" }),
  sand: style({ geometry: "area", from: 0, color: "sand" }),
  stream: style({ geometry: "line", from: 14, color: "sea", widths: [0.6, 2.5], isWater: true }),
  canal: style({
    geometry: "line", from: 12, color: "sea", widths: [1.8, 22], isWater: true,
    label: { ...WATER_NAME, from: 15 },
  }),
  river: style({ geometry: "line", from: 0, color: "sea", widths: [1.8, 8], isWater: true, label: WATER_NAME }),
  water: style({ geometry: "area", from: 0, color: "sea", isWater: true }),
  pool: style({ geometry: "area", from: 17, color: "sea", isWater: true }),
  square: style({ geometry: "area", from: 15, color: "road" }),
  building: style({ geometry: "area", from: 15, color: "building", edge: "building-edge" }),
  path: style({
    geometry: "line", from: 15, color: "path", widths: [0.5, 1.5], dashes: [3, 2],
    label: { ...MINOR_NAME, from: 17, rank: 5 },
  }),
  serviceRoad: style({ geometry: "line", from: 16, color: "road", edge: "road-edge", widths: [0.4, 5] }),
  minorRoad: style({
    geometry: "line", from: 13, color: "road", edge: "road-edge", widths: [0.8, 11],
    label: MINOR_NAME,
  }),
  mediumRoad: style({
    geometry: "line", from: 11, color: "road", edge: "road-edge", widths: [1.8, 15],
    label: { ...MAJOR_NAME, from: 15, rank: 3 },
  }),
  majorRoad: style({
    geometry: "line", from: 0, color: "major-road", edge: "major-edge", widths: [2.4, 18],
    label: MAJOR_NAME,
  }),
  motorway: style({
    geometry: "line", from: 0, color: "motorway", edge: "major-edge", widths: [3, 20],
    label: MAJOR_NAME,
  }),
  tram: style({ geometry: "line", from: 15, color: "rail", widths: [0.4, 1] }),
  rail: style({ geometry: "line", from: 11, color: "rail", widths: [0.8, 2] }),

  // Some schemas have names in layers of their own.
  majorName: style({ geometry: "line", from: 0, label: MAJOR_NAME }),
  minorName: style({ geometry: "line", from: 0, label: MINOR_NAME }),
  riverName: style({ geometry: "line", from: 0, label: WATER_NAME }),
  waterName: style({ geometry: "point", from: 0, label: { ...WATER_NAME, from: 14 } }),
  town: style({
    geometry: "point", from: 0,
    label: { from: 0, until: 13, rank: 0, font: `500 12px ${FACE}`, color: "street-name" },
  }),
  quarter: style({
    geometry: "point", from: 0,
    label: { from: 14, until: 15, rank: 3, font: `12px ${FACE}`, color: "quarter-name" },
  }),
};

/** @typedef {keyof typeof STYLES} StyleName */
/** @typedef {Record<string, string>} Palette Colours by their names. */

/** All that a palette must have. */
export const COLOR_NAMES = [
  ...new Set(["land", ...Object.values(STYLES).flatMap(({ color, edge, label }) => [color, edge, label?.color])]),
].flatMap((name) => name ?? []);

/**
 * @param {Style} line
 * @param {number} zoom
 * @returns {number} In pixels. It grows by the same factor with each zoom.
 */
export function widthAt({ widths: [far, close] = [1, 1] }, zoom) {
  return far * (close / far) ** ((zoom - 13) / 5);
}
