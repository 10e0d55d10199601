// The ranked list.

import { RowContent } from "./articles.js";
import { afterNextFrame, byID, make, setAttributes } from "./dom.js";
import { metersBetween } from "./geometry.js";
import { keyOf } from "./keys.js";
import { inSight, map, mapPart } from "./map.js";
import { distanceText } from "./messages.js";
import { isOnFoot, origin, wayTo } from "./origin.js";
import { pointAtPin } from "./pins.js";
import * as view from "./view.js";

/** In pixels. */
const LEAST_ROW_HEIGHT = 60;

const list = byID("list");
const scroller = byID("list-scroller");
/** @type {Row[]} Every pan brings a new list, and filling the rows again costs far less than making them. */
const shown = [];
/** @type {(() => void)[]} Each fills a row that is out of sight. That can wait until those in sight are painted. */
let postponed = [];
let isScrolled = false;
let visibleCount = Infinity;

scroller.addEventListener("scroll", () => (isScrolled = scroller.scrollTop > 0), { passive: true });
new ResizeObserver(([{ contentRect }]) => {
  visibleCount = Math.ceil(contentRect.height / LEAST_ROW_HEIGHT);
}).observe(scroller);

/** @param {Article[]} articles */
export function showList(articles) {
  const focused = list.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
  const wasFirst = shown[0]?.button.dataset.key;
  const from = origin();
  const showsWay = isOnFoot();
  /** @param {Article} article */
  function end(article) {
    if (article.along_m !== undefined) return `km ${(article.along_m / 1000).toFixed(1)}`;
    return showsWay ? wayTo(from, article) : distanceText(metersBetween(from, article));
  }
  for (const row of shown.splice(articles.length)) row.item.remove();
  postponed = [];
  articles.forEach((article, index) => {
    const canWait = index in shown && index >= visibleCount && !isScrolled;
    shown[index] = shown[index] ?? new Row(article);
    const fill = () => shown[index].show(article, end(article));
    if (canWait) postponed.push(fill);
    else fill();
  });
  afterNextFrame(fillPostponed);
  // Setting it has the page laid out at once, so it is left alone at the top.
  if (shown[0]?.button.dataset.key !== wasFirst && isScrolled) scroller.scrollTop = 0;
  if (focused) focusRow(focused);
}

/** @param {string} key If its row has gone, the list's heading gets the focus. */
export function focusRow(key) {
  (rows().find((button) => button.dataset.key === key) ?? byID("results-title")).focus();
}

/** @returns {HTMLElement[]} */
export function rows() {
  fillPostponed();
  return shown.map((row) => row.button);
}

function fillPostponed() {
  for (const fill of postponed.splice(0)) fill();
}

class Row {
  /** @param {Article} article */
  constructor(article) {
    this.article = article;
    this.button = make("button", { type: "button", class: "row" });
    this.content = new RowContent(this.button);
    this.item = list.appendChild(make("li", {}, this.button));
    this.button.addEventListener("click", () => open(this.article));
    for (const name of ["mouseenter", "focus"]) this.button.addEventListener(name, () => pointAtPin(this.article));
    for (const name of ["mouseleave", "blur"]) this.button.addEventListener(name, () => pointAtPin(null));
  }

  /**
   * @param {Article} article
   * @param {string | Node} end
   */
  show(article, end) {
    this.article = article;
    setAttributes(this.button, { "data-key": keyOf(article) });
    this.content.show(article, end);
  }
}

/** @param {Article} article */
function open(article) {
  // A whole list, or what is around a spot, goes beyond the view.
  const place = map.getBounds().contains(inSight(article)) ? view.get("map") : mapPart(article, map.getZoom());
  const opened = article.vanished ? { spot: `${article.lat},${article.lon}` } : { article: keyOf(article) };
  view.go({ ...opened, map: place });
}
