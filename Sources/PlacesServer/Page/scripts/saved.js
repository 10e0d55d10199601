// The user's lists, which the source keeps.

import { byID, typedByID } from "./dom.js";
import { keyOf } from "./keys.js";
import { inSight, map, mapPartFitting } from "./map.js";
import { settings } from "./settings.js";
import { source } from "./source.js";
import { recall } from "./storage.js";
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
    if (view.get("saved")) view.go({ saved: null, list: null, sights: recall("sights"), article: null });
    else showSaved(null);
  });
  listMenu.addEventListener("change", () => showSaved(listMenu.value));
  view.watch(["saved", "list"], showListMenu);
  watchSaved(showListMenu);
  showListMenu();
}

export async function loadSaved() {
  if (settings.is_owner) adopt(await source.lists());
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
 * @param {Identified & {wikidata: string | null}} article
 * @returns {SavedEntry[]} One for each list that has the article, or one on its subject in another language.
 */
export function entriesOf(article) {
  return saved.articles.filter((entry) => {
    const isTranslation = entry.wiki !== article.wiki && entry.wikidata !== null && entry.wikidata === article.wikidata;
    return isTranslation || keyOf(entry) === keyOf(article);
  });
}

/**
 * @param {Article[]} articles What is on the chosen list, or on any.
 * @param {boolean} isFiltered Whether other filters apply. What has vanished cannot be judged by them.
 * @returns {Article[]} In the order of the entries, with their notes.
 */
export function inListOrder(articles, isFiltered) {
  const list = chosenList();
  const byKey = new Map(articles.map((article) => [keyOf(article), article]));
  const bySubject = new Map(articles.map((article) => [article.wikidata, article]));
  /** @type {Map<string, Article>} */
  const ordered = new Map();
  for (const entry of list ? entriesOn(list) : saved.articles) {
    const remembered = { ...entry, kind: null, has_picture: false, description: "Its article is no longer here" };
    const stored = byKey.get(keyOf(entry)) ?? (entry.wikidata ? bySubject.get(entry.wikidata) : null);
    const article = stored ?? (entry.vanished && !isFiltered ? remembered : null);
    if (!article) continue;
    const note = [ordered.get(keyOf(article))?.note, entry.note].filter(Boolean).join("\n");
    ordered.set(keyOf(article), { ...article, note });
  }
  return [...ordered.values()];
}

/**
 * @param {ListChange} change
 * @returns {Promise<void>}
 */
export function changeLists(change) {
  const done = lastChange.then(async () => adopt(await source.changeLists(change)));
  lastChange = done.catch(() => {});
  return done;
}

/**
 * Asks first if a note would be lost.
 * @param {SavedEntry[]} entries
 * @returns {Promise<void>}
 */
export async function unsave(entries) {
  if (entries.some((entry) => entry.note) && !confirm(`Remove ${entries[0].title} and your note on it?`)) return;
  for (const entry of entries) await changeLists({ action: "remove", key: keyOf(entry), list: entry.list });
}

/** @param {SavedLists} latest */
function adopt(latest) {
  if (JSON.stringify(latest) === JSON.stringify(saved)) return;
  saved = latest;
  for (const listener of listeners) listener();
}

/** @param {string | null} list */
function showSaved(list) {
  const entries = list ? entriesOn(list) : saved.articles;
  const isInView = entries.every((entry) => map.getBounds().contains(inSight(entry)));
  const place = isInView ? view.get("map") : mapPartFitting(entries.map(({ lat, lon }) => [lat, lon]));
  const unfiltered = { sights: null, kind: null, country: null, lang: null, sort: null };
  view.go({ saved: "1", list, ...unfiltered, article: null, map: place });
}

function showListMenu() {
  byID("lists-bar").hidden = !settings.is_owner || !view.get("saved");
  listMenu.replaceChildren(new Option("All lists", ""), ...saved.lists.map(({ name }) => new Option(name, name)));
  listMenu.value = chosenList() ?? "";
}
