// The note above the list that names what a filter by kind passed over for having no kind.

import { byID, make } from "./dom.js";
import { keyOf } from "./keys.js";
import * as view from "./view.js";

/** @param {Article[]} articles The best first. Each opens its card. */
export function showPassedOver(articles) {
  const buttons = articles.map((article) => {
    const button = make("button", { type: "button" }, article.title);
    button.addEventListener("click", () => view.go({ article: keyOf(article) }));
    return button;
  });
  const note = byID("passed-over");
  note.hidden = articles.length === 0;
  note.replaceChildren("Left out, of unknown kind:", ...buttons);
}
