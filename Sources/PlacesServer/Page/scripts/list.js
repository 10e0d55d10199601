// The ranked list.

import { rowContent } from "./articles.js";
import { byID, make } from "./dom.js";
import { metersBetween } from "./geometry.js";
import { keyOf } from "./keys.js";
import { inSight, map, mapPart } from "./map.js";
import { distanceText } from "./messages.js";
import { isOnFoot, origin, wayTo } from "./origin.js";
import { pointAtPin } from "./pins.js";
import * as view from "./view.js";

const list = byID("list");
const scroller = byID("list-scroller");
let isScrolled = false;

scroller.addEventListener("scroll", () => (isScrolled = scroller.scrollTop > 0), { passive: true });

/** @param {Article[]} articles */
export function showList(articles) {
  const focused = list.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
  const wasFirst = rows()[0]?.dataset.key;
  const from = origin();
  const showsWay = isOnFoot();
  /** @param {Article} article */
  function end(article) {
    if (article.along_m !== undefined) return `km ${(article.along_m / 1000).toFixed(1)}`;
    return showsWay ? wayTo(from, article) : distanceText(metersBetween(from, article));
  }
  list.replaceChildren(...articles.map((article) => make("li", {}, row(article, end(article)))));
  // Setting it has the page laid out at once, so it is left alone at the top.
  if (rows()[0]?.dataset.key !== wasFirst && isScrolled) scroller.scrollTop = 0;
  if (focused) focusRow(focused);
}

/** @param {string} key If its row has gone, the list's heading gets the focus. */
export function focusRow(key) {
  (rows().find((button) => button.dataset.key === key) ?? byID("results-title")).focus();
}

/** @returns {HTMLElement[]} */
export function rows() {
  return [...list.querySelectorAll("button")];
}

/**
 * @param {Article} article
 * @param {string | Node} end
 * @returns {HTMLElement}
 */
function row(article, end) {
  const content = rowContent(article, end);
  const button = make("button", { type: "button", class: "row", "data-key": keyOf(article) }, ...content);
  if (article.note) content[1].append(make("span", { class: "row-note", dir: "auto" }, article.note));
  button.addEventListener("click", () => {
    // A whole list, or what is around a spot, goes beyond the view.
    const place = map.getBounds().contains(inSight(article)) ? view.get("map") : mapPart(article, map.getZoom());
    const opened = article.vanished ? { spot: `${article.lat},${article.lon}` } : { article: keyOf(article) };
    view.go({ ...opened, map: place });
  });
  for (const name of ["mouseenter", "focus"]) button.addEventListener(name, () => pointAtPin(article));
  for (const name of ["mouseleave", "blur"]) button.addEventListener(name, () => pointAtPin(null));
  return button;
}
