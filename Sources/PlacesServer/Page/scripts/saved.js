// The user's lists, which the server keeps.

import { ask } from "./api.js";
import { identity, keyOf } from "./articles.js";
import { byID, typedByID } from "./dom.js";
import { inSight, map, mapPartFitting } from "./map.js";
import { settings } from "./settings.js";
import * as view from "./view.js";

const listMenu = typedByID("saved-list", HTMLSelectElement);

/** @type {SavedLists} */
let saved = { articles: [], lists: [] };
/** @type {(() => void)[]} */
const listeners = [];
/** Changes are sent one after another, so that a note is not overtaken by the next click. */
let lastChange = Promise.resolve();

export function startSaved() {
  byID("saved").addEventListener("click", () => {
    if (view.get("saved")) view.go({ saved: null, list: null, article: null });
    else showSaved(null);
  });
  listMenu.addEventListener("change", () => showSaved(listMenu.value));
  view.watch(["saved", "list"], showListMenu);
  watchSaved(showListMenu);
  showListMenu();
}

export async function loadSaved() {
  if (settings.is_owner) adopt(await ask("v1/saved"));
}

/** @param {() => void} listener Is called whenever the lists have changed. */
export function watchSaved(listener) {
  listeners.push(listener);
}

/** @returns {SavedList[]} */
export function allLists() {
  return saved.lists;
}

/** @returns {string | null} The list that the address asks for, if there is such a list. */
export function chosenList() {
  return saved.lists.find(({ name }) => view.get("saved") && name === view.get("list"))?.name ?? null;
}

/**
 * @param {string} list
 * @returns {SavedEntry[]} In the list's order.
 */
export function entriesOn(list) {
  return saved.articles.filter((entry) => entry.list === list);
}

/**
 * @param {FullArticle} article
 * @returns {SavedEntry[]} One for each list that has the article, or one on its subject in another language.
 */
export function entriesOf(article) {
  return saved.articles.filter((entry) => {
    const isTranslation = entry.wiki !== article.wiki && entry.wikidata !== null && entry.wikidata === article.wikidata;
    return isTranslation || keyOf(entry) === keyOf(article);
  });
}

/**
 * @param {"PUT" | "DELETE"} method
 * @param {string} path
 * @param {Query} query
 * @param {string} [body]
 * @returns {Promise<void>}
 */
export function changeLists(method, path, query, body) {
  const change = lastChange.then(async () => adopt(await ask(path, query, { method, body, keepalive: true })));
  lastChange = change.catch(() => {});
  return change;
}

/**
 * @param {Identified} article
 * @param {string | null} list
 * @returns {Query} What the server knows its entry by.
 */
export function entryQuery(article, list) {
  return { ...identity(keyOf(article)), list };
}

/**
 * Asks first if a note would be lost.
 * @param {SavedEntry[]} entries
 * @returns {Promise<void>}
 */
export async function unsave(entries) {
  if (entries.some((entry) => entry.note) && !confirm(`Remove ${entries[0].title} and your note on it?`)) return;
  for (const entry of entries) await changeLists("DELETE", "map/saved", entryQuery(entry, entry.list));
}

/** @param {SavedLists} latest */
function adopt(latest) {
  if (JSON.stringify(latest) === JSON.stringify(saved)) return;
  saved = latest;
  for (const listener of listeners) listener();
}

/** @param {string | null} list */
function showSaved(list) {
  // An empty map would look like an empty list.
  const entries = list ? entriesOn(list) : saved.articles;
  const isLost = entries.length > 0 && !entries.some((entry) => map.getBounds().contains(inSight(entry)));
  const place = isLost ? mapPartFitting(entries.map(({ lat, lon }) => [lat, lon])) : view.get("map");
  view.go({ saved: "1", list, sights: null, kind: null, lang: null, article: null, map: place });
}

function showListMenu() {
  byID("lists-bar").hidden = !settings.is_owner || !view.get("saved");
  listMenu.replaceChildren(new Option("All lists", ""), ...saved.lists.map(({ name }) => new Option(name, name)));
  listMenu.value = chosenList() ?? "";
}
