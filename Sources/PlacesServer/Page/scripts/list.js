// The ranked list.

import { keyOf, rowContent } from "./articles.js";
import { byID, make } from "./dom.js";
import { distanceText } from "./messages.js";
import { distanceTo } from "./origin.js";
import { pointAtPin } from "./pins.js";
import * as view from "./view.js";

const list = byID("list");

/** @param {Article[]} articles */
export function showList(articles) {
  const focused = list.contains(document.activeElement) ? document.activeElement?.getAttribute("data-key") : null;
  const wasFirst = rows()[0]?.dataset.key;
  list.replaceChildren(...articles.map((article) => make("li", {}, row(article))));
  if (rows()[0]?.dataset.key !== wasFirst) byID("list-scroller").scrollTop = 0;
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
 * @returns {HTMLElement}
 */
function row(article) {
  const along = article.along_m;
  const note = along === undefined ? distanceText(distanceTo(article)) : `km ${(along / 1000).toFixed(1)}`;
  const content = rowContent(article, note);
  const button = make("button", { type: "button", class: "row", "data-key": keyOf(article) }, ...content);
  button.addEventListener("click", () => view.go({ article: keyOf(article) }));
  for (const name of ["mouseenter", "focus"]) button.addEventListener(name, () => pointAtPin(article));
  for (const name of ["mouseleave", "blur"]) button.addEventListener(name, () => pointAtPin(null));
  return button;
}
