// The best of the list always get a pin, the larger the better they are. The best of each other cell get a small one
// where it fits, and are dots where it does not.

import { keyOf } from "./keys.js";
import { labelText } from "./labels.js";
import { inSight, map } from "./map.js";
import { Pin } from "./pin.js";
import { Placement, boxAround, boxAt } from "./placement.js";

/** @typedef {import("./placement.js").Box} Box */
/** @typedef {import("./placement.js").Point} Point */

/**
 * @typedef {object} Placed
 * @property {Article} article
 * @property {Pin} pin
 * @property {Point} point Where its article is.
 * @property {Point | null} middle Where the pin stands, which in a crowd is beside that. Null for a dot.
 * @property {number} size
 * @property {boolean} isMarked
 * @property {boolean} isSure Whether it has to be a pin.
 */

const SURE_COUNT = 20;
const NAMED_COUNT = 4;
// In pixels.
const LARGEST_SIZE = 44;
const SMALLEST_SIZE = 20;
const SHRINKING_PER_DOUBLING = 4.6;
const LEAST_MARKED_SIZE = 30;
const DOT_SIZE = 8;
/** How much of the screen each pin has on average. */
const PIXELS_PER_PIN = 150 * 150;

/** @type {Map<string, Pin>} */
const pins = new Map();
/** @type {((boxes: Box[]) => void)[]} */
const listeners = [];
/** @type {Article[]} */
let ranked = [];
let sureCount = 0;
/** @type {Article | null} */
let selected = null;
/** @type {Article | null} */
let pointedAt = null;
let frameRequest = 0;

/**
 * @param {Article[]} listed Best first.
 * @param {Article[]} ofCells The best of each cell, best first.
 */
export function showPins(listed, ofCells = listed) {
  const best = listed.slice(0, SURE_COUNT);
  // A cell's own article has the count, and takes the place of the list's.
  ranked = [...new Map([...best, ...ofCells].map((article) => [keyOf(article), article])).values()];
  sureCount = best.length;
  arrangePins();
}

/** @param {Article | null} article The one whose card is open. It has a pin even if it is not the best of its cell. */
export function selectPin(article) {
  selected = article;
  pointedAt = null;
  arrangePins();
}

/** @param {Article | null} article The one whose row has the pointer or the focus. */
export function pointAtPin(article) {
  pointedAt = article;
  arrangePins();
}

/** @param {(boxes: Box[]) => void} listener Is given all that the map shows above its streets, after each change. */
export function watchPins(listener) {
  listeners.push(listener);
}

/**
 * @param {string} key
 * @returns {number} How many articles the pin stands for, or 0 if there is no such pin.
 */
export function countAtPin(key) {
  return ranked.find((article) => keyOf(article) === key)?.count ?? 0;
}

/** Before the next frame, unless new pins come first, as a site's do. */
export function arrangePinsSoon() {
  cancelAnimationFrame(frameRequest);
  frameRequest = requestAnimationFrame(arrangePins);
}

export function arrangePins() {
  cancelAnimationFrame(frameRequest);
  const screen = map.getSize();
  const placement = new Placement(boxAt(0, 0, screen.x, screen.y), obstacles());
  const all = updatePins();
  const inView = all.filter(({ point }) => placement.isOnScreen(boxAround(point, 0)));

  // Only the labels of the very best may push other pins aside.
  const sure = inView.filter(({ isSure }) => isSure);
  for (const group of [sure.slice(0, NAMED_COUNT), sure.slice(NAMED_COUNT)]) {
    for (const placed of group) placed.middle = placement.addPinNear(placed.point, placed.size);
    group.sort((one, other) => Number(other.isMarked) - Number(one.isMarked));
    for (const placed of group) show(placed, placement);
  }
  let capacity = (screen.x * screen.y) / PIXELS_PER_PIN - sure.length;
  for (const placed of inView.filter(({ isSure }) => !isSure)) {
    if (capacity <= 0 || !placement.addPin(placed.point, placed.size)) continue;
    placed.middle = placed.point;
    capacity -= 1;
    show(placed, placement);
  }

  const dots = all.filter(({ middle }) => !middle);
  for (const placed of dots) show(placed, placement);
  const boxes = [...placement.taken, ...dots.map(({ point }) => boxAround(point, DOT_SIZE))];
  for (const listener of listeners) listener(boxes);
}

/** @returns {Placed[]} A pin for each article, none of which has its place yet. */
function updatePins() {
  const marked = pointedAt ?? selected;
  const markedKey = marked && keyOf(marked);
  const articles = new Map(ranked.map((article) => [keyOf(article), article]));
  if (marked && markedKey && !articles.has(markedKey)) articles.set(markedKey, marked);
  const spares = [...pins].filter(([key]) => !articles.has(key));
  for (const [key] of spares) pins.delete(key);
  const all = [...articles].map(([key, article], rank) => {
    const pin = pins.get(key) ?? spares.pop()?.[1] ?? new Pin(article);
    pins.set(key, pin);
    const isMarked = key === markedKey;
    const size = Math.max(rank < sureCount ? sizeAt(rank) : SMALLEST_SIZE, isMarked ? LEAST_MARKED_SIZE : 0);
    const point = map.latLngToContainerPoint(inSight(article));
    const isSure = isMarked || rank < sureCount;
    return { article, pin, point, size, isMarked, isSure, middle: null };
  });
  for (const [, pin] of spares) pin.remove();
  return all;
}

/**
 * @param {number} rank From 0.
 * @returns {number}
 */
function sizeAt(rank) {
  return Math.round(LARGEST_SIZE - SHRINKING_PER_DOUBLING * Math.log2(1 + rank));
}

/**
 * Shows a pin with its label if there is room for that, or a dot if it has no place.
 * @param {Placed} placed
 * @param {Placement} placement
 */
function show({ article, pin, point, size, isMarked, middle }, placement) {
  if (!middle) {
    // A dot under a label would only blot its letters.
    const isHidden = !placement.isFree(boxAround(point, 0));
    pin.show(article, { size: DOT_SIZE, offset: null, isMarked, isHidden, label: null });
    return;
  }
  const text = labelText(article.title);
  const slot = placement.addLabel(middle, size, text);
  const corner = boxAround(middle, size);
  const label = slot && { ...text, ...slot, left: slot.box.left - corner.left, top: slot.box.top - corner.top };
  const offset = { x: middle.x - point.x, y: middle.y - point.y };
  pin.show(article, { size, offset, isMarked, isHidden: false, label });
}

/** @returns {Box[]} What floats above the map, and the marks of positions and routes on it. */
function obstacles() {
  const origin = map.getContainer().getBoundingClientRect();
  return [...document.querySelectorAll(".over-map, .leaflet-control-scale, .position, .route-mark, .route-mark > span")]
    .map((element) => element.getBoundingClientRect())
    .filter((box) => box.width > 0)
    .map((box) => boxAt(box.left - origin.left, box.top - origin.top, box.width, box.height));
}
