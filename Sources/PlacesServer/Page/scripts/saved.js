// The saved list, which the server keeps.

import { ask } from "./api.js";
import { identity, keyOf } from "./articles.js";
import { byID } from "./dom.js";
import { inSight, map, mapPartFitting } from "./map.js";
import { settings } from "./settings.js";
import * as view from "./view.js";

/** @typedef {{articles: (Identified & {wikidata: string | null})[]}} SavedList */

/** @type {SavedList} */
let saved = { articles: [] };

export function startSaved() {
  byID("saved").addEventListener("click", () => {
    if (view.get("saved")) {
      view.go({ saved: null, article: null });
      return;
    }
    // An empty map would look like an empty list.
    const { articles } = saved;
    const isLost = articles.length > 0 && !articles.some((entry) => map.getBounds().contains(inSight(entry)));
    const place = isLost ? mapPartFitting(articles.map(({ lat, lon }) => [lat, lon])) : view.get("map");
    view.go({ saved: "1", sights: null, kind: null, lang: null, article: null, map: place });
  });
}

export async function loadSaved() {
  if (settings.is_owner) saved = await ask("v1/saved");
}

/**
 * @param {FullArticle} article
 * @returns {boolean} Whether the article is on the list, or one on its subject in another language.
 */
export function isSaved(article) {
  return saved.articles.some((entry) => {
    const isTranslation = entry.wiki !== article.wiki && entry.wikidata !== null && entry.wikidata === article.wikidata;
    return isTranslation || keyOf(entry) === keyOf(article);
  });
}

/** @param {FullArticle} article */
export async function toggleSaved(article) {
  saved = await ask("map/saved", identity(keyOf(article)), { method: isSaved(article) ? "DELETE" : "PUT" });
}
