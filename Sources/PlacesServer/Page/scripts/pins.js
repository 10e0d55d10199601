// The best articles get a full pin and a label where these fit, and the rest are dots.

import { badge, keyOf, kindBadge, kindName, languageOf } from "./articles.js";
import { make } from "./dom.js";
import { labelText } from "./labels.js";
import { inSight, map } from "./map.js";
import { Placement, boxAt } from "./placement.js";
import * as view from "./view.js";

/** @typedef {{article: Article, marker: L.Marker, button: HTMLElement, label: HTMLElement}} Pin */

// In pixels, as in map.css.
const PIN_SIZE = 30;
const PICTURE_SIZE = 44;
/** How much of the screen each full pin has on average. */
const PIXELS_PER_PIN = 125 * 125;

/** @type {Map<string, Pin>} */
const pins = new Map();
/** @type {Article[]} */
let ranked = [];
/** @type {Article | null} */
let selected = null;
/** @type {Article | null} */
let pointedAt = null;

/** @param {Article[]} articles Best first. */
export function showPins(articles) {
  ranked = articles;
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

/**
 * @param {string} key
 * @returns {number} How many articles the pin stands for, or 0 if there is no such pin.
 */
export function countAtPin(key) {
  return ranked.find((article) => keyOf(article) === key)?.count ?? 0;
}

export function arrangePins() {
  const marked = pointedAt ?? selected;
  const articles = new Map([...(marked ? [marked] : []), ...ranked].map((article) => [keyOf(article), article]));
  for (const [key, pin] of pins) {
    const article = articles.get(key);
    if (article && looksSame(article, pin.article)) continue;
    pin.marker.remove();
    pins.delete(key);
  }

  const size = map.getSize();
  const placement = new Placement(boxAt(0, 0, size.x, size.y), obstacles());
  let capacity = Math.max(14, (size.x * size.y) / PIXELS_PER_PIN);
  for (const [key, article] of articles) {
    const pin = pins.get(key) ?? makePin(article);
    pins.set(key, pin);
    if (place(pin, placement, marked !== null && key === keyOf(marked), capacity > 0)) capacity -= 1;
  }
  // A dot under a label would only blot its letters.
  for (const { article, button } of pins.values()) {
    const { x, y } = map.latLngToContainerPoint(inSight(article));
    button.hidden = !button.classList.contains("is-full") && !placement.isFree(boxAt(x, y, 0, 0));
  }
}

/**
 * @param {Pin} pin
 * @param {Placement} placement
 * @param {boolean} isMarked
 * @param {boolean} mayBeFull
 * @returns {boolean} Whether it is a full pin.
 */
function place({ article, marker, button, label }, placement, isMarked, mayBeFull) {
  const point = map.latLngToContainerPoint(inSight(article));
  const size = article.has_picture ? PICTURE_SIZE : PIN_SIZE;
  const isInSight = placement.isOnScreen(boxAt(point.x, point.y, 0, 0));
  const isFull = isInSight && mayBeFull && placement.addPin(point, size, isMarked);
  button.classList.toggle("is-full", isFull);
  button.classList.toggle("is-marked", isMarked);
  marker.setLatLng(inSight(article)).setZIndexOffset(isMarked ? 20000 : Number(isFull) * 10000);

  const text = isFull ? labelText(article.title) : null;
  const slot = text && placement.addLabel(point, size, text);
  if (text && slot) {
    label.dataset.align = slot.align;
    label.style.left = `${slot.box.left - point.x + size / 2}px`;
    label.style.top = `${slot.box.top - point.y + size / 2}px`;
    label.style.width = `${text.width}px`;
    // Replacing what is under the pointer would swallow a click.
    if (!label.hasChildNodes()) label.append(...text.lines.map((line) => make("span", {}, line)));
  } else {
    delete label.dataset.align;
  }
  return isFull;
}

/**
 * The list has the same articles, so the Tab key passes over the pins.
 * @param {Article} article
 * @returns {Pin}
 */
function makePin(article) {
  const label = make("span", { class: "label", ...languageOf(article) });
  const attributes = {
    type: "button",
    class: article.has_picture ? "pin has-picture" : "pin",
    tabindex: "-1",
    title: article.title,
    "aria-label": [article.title, kindName(article.kind)].filter(Boolean).join(", "),
  };
  const button = make("button", attributes, badge(article), article.has_picture && kindBadge(article.kind), label);
  const icon = L.divIcon({ html: button, className: "", iconSize: [0, 0] });
  const marker = L.marker(inSight(article), { icon, keyboard: false }).addTo(map);
  marker.on("click", () => view.go({ article: keyOf(article) }));
  return { article, marker, button, label };
}

/**
 * @param {Article} one
 * @param {Article} other
 * @returns {boolean}
 */
function looksSame(one, other) {
  const names = /** @type {const} */ (["title", "kind", "has_picture", "lat", "lon"]);
  return names.every((name) => one[name] === other[name]);
}

/** @returns {import("./placement.js").Box[]} What floats above the map. */
function obstacles() {
  const origin = map.getContainer().getBoundingClientRect();
  return [...document.querySelectorAll(".over-map, .leaflet-control-scale")]
    .map((element) => element.getBoundingClientRect())
    .filter((box) => box.width > 0)
    .map((box) => boxAt(box.left - origin.left, box.top - origin.top, box.width, box.height));
}
