// Decodes a Mapbox Vector Tile into the features that the map has styles for. A tile may come from anyone, so it throws
// at whatever is damaged, or would take long to draw.

import { Message } from "./protobuf.js";
import { SCHEMAS } from "./schemas.js";
import { STYLES } from "./styles.js";

/**
 * @typedef {object} Feature
 * @property {Float32Array[]} parts Its rings, lines or points, as x, y, x, y. The tile's corners are 0, 0 and 1, 1.
 * @property {[left: number, top: number, right: number, bottom: number]} box
 * @property {-1 | 0 | 1} level In a tunnel, on the ground, or on a bridge.
 * @property {string | null} name Only if its style shows names.
 */

/**
 * @typedef {object} Tile
 * @property {Map<import("./styles.js").StyleName, Feature[]>} features
 * @property {number} pointCount
 * @property {boolean | null} isKnown Whether it has a layer of a known schema. Null if it has no layers.
 */

/** @typedef {(property: string) => string | undefined} Properties */

// Real tiles stay far below these limits.

/** Features, their parts, and the keys and values of their properties. */
const MAXIMUM_ITEM_COUNT = 1000000;
const MAXIMUM_POINT_COUNT = 2000000;
/** Of all lines and rings together, in widths of the tile. */
const MAXIMUM_LENGTH = 10000;
/** How many widths of the tile a point may lie outside it. */
const MAXIMUM_REACH = 16;
const MAXIMUM_NAME_LENGTH = 60;

const GEOMETRIES = [null, "point", "line", "area"];
const MOVE_TO = 1;
const LINE_TO = 2;
const CLOSE_PATH = 7;

/** The rows of all schemas, by their layer. */
const RULES = new Map(SCHEMAS.flatMap(({ rows }) => rows.map(([layer]) => [layer, rulesOf(layer)])));

/**
 * @param {Uint8Array} bytes
 * @returns {Tile}
 */
export function decodeTile(bytes) {
  const decoder = new TileDecoder();
  for (const tile = new Message(bytes); tile.hasMore(); ) {
    if (tile.field() === 3) decoder.addLayer(tile.message());
    else tile.skip();
  }
  return decoder.tile;
}

/** @param {string} name */
function rulesOf(name) {
  return SCHEMAS.flatMap((schema) =>
    schema.rows
      .filter(([layer]) => layer === name)
      .map(([, property, values, style]) => ({ schema, property, values: new Set(values.split(" ")), style }))
  );
}

class TileDecoder {
  constructor() {
    /** @type {Tile} */
    this.tile = { features: new Map(), pointCount: 0, isKnown: null };
    this.itemCount = 0;
    this.length = 0;
  }

  /** @param {Message} layer */
  addLayer(layer) {
    let name = "";
    let extent = 4096;
    /** @type {Message[]} */
    const features = [];
    /** @type {Message[]} */
    const values = [];
    /** @type {string[]} */
    const keys = [];
    while (layer.hasMore()) {
      const field = layer.field();
      if (field === 1) name = layer.text();
      else if (field === 2) features.push(layer.message());
      else if (field === 3) keys.push(layer.text());
      else if (field === 4) values.push(layer.message());
      else if (field === 5) extent = layer.varint();
      else layer.skip();
      if (++this.itemCount > MAXIMUM_ITEM_COUNT) throw new Error("The tile has too many features");
    }
    const rules = RULES.get(name);
    this.tile.isKnown = Boolean(this.tile.isKnown || rules);
    if (!rules) return;

    /** @type {(string | undefined)[]} */
    const texts = new Array(values.length);
    /** @param {number} index Most values are names in other languages, and are never read. */
    const valueAt = (index) => (texts[index] = texts[index] ?? (values[index] && readValue(values[index])));
    for (const feature of features) this.addFeature(feature, rules, keys, valueAt, extent);
  }

  /**
   * @param {Message} feature
   * @param {ReturnType<typeof rulesOf>} rules
   * @param {string[]} keys
   * @param {(index: number) => string | undefined} valueAt
   * @param {number} extent
   */
  addFeature(feature, rules, keys, valueAt, extent) {
    /** @type {Map<string, number>} */
    const tags = new Map();
    let geometry = null;
    let commands = null;
    while (feature.hasMore()) {
      const field = feature.field();
      if (field === 2) {
        for (const pairs = feature.message(); pairs.hasMore(); ) tags.set(keys[pairs.varint()], pairs.varint());
      } else if (field === 3) geometry = GEOMETRIES[feature.varint()];
      else if (field === 4) commands = feature.message();
      else feature.skip();
    }
    /** @type {Properties} */
    const property = (name) => (tags.has(name) ? valueAt(tags.get(name) ?? 0) : undefined);
    const shape = geometry;
    const rule = rules.find(
      ({ property: name, values, style }) =>
        (style === null || STYLES[style].geometry === shape) && (name === null || values.has(property(name) ?? "-"))
    );
    if (!rule?.style || !commands) return;

    const { bridges, tunnels, names } = rule.schema;
    const level = hasAny(tunnels, property) ? -1 : hasAny(bridges, property) ? 1 : 0;
    const name = STYLES[rule.style].label && names.map(property).find(Boolean);
    const { parts, box } = this.readGeometry(commands, extent);
    const alike = this.tile.features.get(rule.style) ?? [];
    alike.push({ parts, box, level, name: name && name.length <= MAXIMUM_NAME_LENGTH ? name : null });
    this.tile.features.set(rule.style, alike);
  }

  /**
   * @param {Message} commands
   * @param {number} extent
   * @returns {Pick<Feature, "parts" | "box">}
   */
  readGeometry(commands, extent) {
    /** @type {number[][]} */
    const parts = [];
    /** @type {Feature["box"]} */
    const box = [Infinity, Infinity, -Infinity, -Infinity];
    let x = 0;
    let y = 0;
    while (commands.hasMore()) {
      const word = commands.varint();
      const command = word % 8;
      if (command === CLOSE_PATH) continue;
      if (command !== MOVE_TO && (command !== LINE_TO || parts.length === 0)) throw new Error("A shape is damaged");
      for (let count = Math.floor(word / 8); count > 0; count -= 1) {
        const run = commands.signedVarint() / extent;
        const rise = commands.signedVarint() / extent;
        x += run;
        y += rise;
        if (command === MOVE_TO) {
          parts.push([]);
          this.itemCount += 1;
        } else {
          this.length += Math.abs(run) + Math.abs(rise);
        }
        this.tile.pointCount += 1;
        this.checkLimits(x, y);
        parts[parts.length - 1].push(x, y);
        box[0] = Math.min(box[0], x);
        box[1] = Math.min(box[1], y);
        box[2] = Math.max(box[2], x);
        box[3] = Math.max(box[3], y);
      }
    }
    return { parts: parts.map((part) => new Float32Array(part)), box };
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  checkLimits(x, y) {
    if (!(Math.abs(x) <= MAXIMUM_REACH && Math.abs(y) <= MAXIMUM_REACH)) throw new Error("A point lies far outside");
    const isTooMany = this.tile.pointCount > MAXIMUM_POINT_COUNT || this.itemCount > MAXIMUM_ITEM_COUNT;
    if (isTooMany || this.length > MAXIMUM_LENGTH) {
      throw new Error("The tile has too much to draw");
    }
  }
}

/**
 * @param {Record<string, string>} wanted
 * @param {Properties} property
 * @returns {boolean}
 */
function hasAny(wanted, property) {
  return Object.entries(wanted).some(([name, values]) => values.split(" ").includes(property(name) ?? "-"));
}

/**
 * @param {Message} value
 * @returns {string} Numbers and truth values as text too, which is how the schemas' tables have them.
 */
function readValue(value) {
  const field = value.field();
  if (field === 1) return value.text();
  if (field === 2 || field === 3) return String(value.float());
  if (field === 6) return String(value.signedVarint());
  return String(field === 7 ? value.varint() !== 0 : value.varint());
}
