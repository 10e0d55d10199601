// The lists of whoever uses a site, which the browser keeps. An entry is a copy of its article's name and position, so
// it outlives any update of the site.

import { metersBetween } from "../geometry.js";
import { keyOf } from "../keys.js";
import { keep, recall } from "../storage.js";
import { mercator } from "./projection.js";

/** @typedef {Omit<SavedEntry, "vanished">} Entry */

/**
 * @typedef {object} Kept
 * @property {{name: string, publishedAs?: string}[]} lists The first is the default one.
 * @property {Entry[]} entries
 * @property {Record<string, string | null>} published The site's own entries as last seen, in order, with notes.
 */

const DEFAULT_LIST = "Saved";
/** An update may correct the position of a place that has no page id by this much. */
const CORRECTION_METERS = 100;
const WITHOUT_ARTICLE = { description: null, kind: null, has_picture: false, country: null, picture: null, note: null };

export class Lists {
  /**
   * @param {SiteData} data
   * @param {Map<string, SiteArticle>} articles By their keys.
   */
  constructor({ entries: published, remoteness }, articles) {
    this.stretch = remoteness.stretch_of_own_place;
    this.articles = articles;
    /** Counts the changes that other tabs have made. */
    this.revision = 0;
    this.kept = read();
    this.followArticles();
    this.takeIn(published);
    keep("lists", JSON.stringify(this.kept));
    window.addEventListener("storage", () => {
      this.kept = read();
      this.revision += 1;
    });
  }

  /** @returns {SavedLists} */
  all() {
    const lists = this.kept.lists.map(({ name }) => ({ name, entries: entriesOn(this.kept, name) }));
    return {
      lists: lists.map(({ name, entries }) => ({ name, count: entries.length })),
      articles: lists
        .flatMap(({ entries }) => entries)
        .map((entry) => ({ ...entry, vanished: !entry.own_place && !this.articles.has(keyOf(entry)) })),
    };
  }

  /** @returns {SiteArticle[]} The places that only a list has. */
  ownPlaces() {
    const { stretch } = this;
    const places = new Map(this.kept.entries.filter((one) => one.own_place).map((one) => [keyOf(one), one]));
    return [...places.values()].map((place) => ({ ...place, ...mercator(place), ...WITHOUT_ARTICLE, stretch }));
  }

  /**
   * Nothing changes unless the browser keeps the result.
   * @param {ListChange} change
   * @returns {SavedLists}
   */
  change(change) {
    // Another tab's change may not have been announced yet.
    const kept = recall("lists") ? read() : this.kept;
    const list = change.list ?? kept.lists[0].name;
    const entry = kept.entries.find((one) => one.list === list && keyOf(one) === change.key);
    if (change.action === "save" && entry) {
      if (change.note !== undefined) entry.note = change.note.trim() || null;
    } else if (change.action === "save") {
      const place = this.articles.get(change.key ?? "") ?? kept.entries.find((one) => keyOf(one) === change.key);
      if (!place) throw new Error("This guide has no such article");
      const isOwn = "own_place" in place && place.own_place;
      add(kept, { ...place, own_place: isOwn, list, note: change.note?.trim() || null });
    } else if (change.action === "addPlace") {
      const { title = "", lat = 0, lon = 0 } = change;
      const place = { wiki: "own", page_id: null, title: checkedName(title), lat, lon, wikidata: null };
      add(kept, { ...place, own_place: true, list, note: null });
    } else if (change.action === "nameList") {
      nameList(kept, change.list, checkedName(change.name ?? ""));
    } else if (change.action === "removeList") {
      kept.entries = kept.entries.filter((one) => one.list !== list);
      kept.lists = kept.lists.filter(({ name }, index) => index === 0 || name !== list);
    } else if (entry) {
      kept.entries = kept.entries.filter((one) => one !== entry);
      if (change.action === "move") insert(kept, entry, change.index ?? 0);
    }
    if (!keep("lists", JSON.stringify(kept))) throw new Error("The browser has no room for this, or allows no storage");
    this.kept = kept;
    return this.all();
  }

  /** Gives each entry its article's title and position in this version of the site. */
  followArticles() {
    for (const entry of this.kept.entries.filter((one) => !one.own_place)) {
      /** @param {SiteArticle} one */
      const isSamePlace = (one) =>
        one.wiki === entry.wiki && one.title === entry.title && metersBetween(one, entry) <= CORRECTION_METERS;
      const article = this.articles.get(keyOf(entry)) ?? [...this.articles.values()].find(isSamePlace);
      if (article) Object.assign(entry, identityOf(article));
    }
  }

  /**
   * Takes in what has changed in the site's own lists. Whatever the user has changed there stays as they have it.
   * @param {Entry[]} entries
   */
  takeIn(entries) {
    const { kept } = this;
    /** @type {(list: string | undefined, entry: Entry) => string} */
    const idOf = (list, entry) => JSON.stringify([list, keyOf(entry)]);
    /** @param {Entry} entry */
    const publishedID = (entry) => idOf(kept.lists.find(({ name }) => name === entry.list)?.publishedAs, entry);
    const present = new Set(kept.entries.map(publishedID).filter((id) => id in kept.published));
    const isReordered = String([...present]) !== String(Object.keys(kept.published).filter((id) => present.has(id)));
    const latest = Object.fromEntries(entries.map((entry) => [idOf(entry.list, entry), entry.note]));
    kept.entries = kept.entries.filter((entry) => {
      const id = publishedID(entry);
      const isUntouched = id in kept.published && entry.note === kept.published[id];
      if (isUntouched && id in latest) entry.note = latest[id];
      return !isUntouched || id in latest;
    });
    for (const entry of entries.filter((one) => !(idOf(one.list, one) in kept.published))) {
      const list = kept.lists.find(({ publishedAs }) => publishedAs === entry.list) ?? listNamed(kept, entry.list);
      list.publishedAs = entry.list;
      const own = kept.entries.find((one) => one.list === list.name && keyOf(one) === keyOf(entry));
      // What the user had saved there already is theirs, and no later version takes it away.
      if (own) delete latest[idOf(entry.list, entry)];
      else add(kept, { ...entry, list: list.name });
    }
    kept.published = latest;
    if (isReordered) return;

    // The site's entries change places among themselves, and the user's own stay where they are.
    const byID = new Map(kept.entries.map((entry) => [publishedID(entry), entry]));
    const ordered = Object.keys(latest).flatMap((id) => byID.get(id) ?? []);
    kept.entries = kept.entries.map((entry) => (publishedID(entry) in latest && ordered.shift()) || entry);
  }
}

/** @returns {Kept} */
function read() {
  return JSON.parse(recall("lists") ?? "null") ?? { lists: [{ name: DEFAULT_LIST }], entries: [], published: {} };
}

/**
 * @param {Identified & {wikidata: string | null}} article
 * @returns {Identified & {wikidata: string | null}} Nothing else of it.
 */
function identityOf({ wiki, page_id: pageID, title, lat, lon, wikidata }) {
  return { wiki, page_id: pageID, title, lat, lon, wikidata };
}

/** @type {(kept: Kept, list: string) => Entry[]} */
function entriesOn(kept, list) {
  return kept.entries.filter((entry) => entry.list === list);
}

/** @type {(kept: Kept, name: string) => Kept["lists"][0]} The list is made if there is none, in any case. */
function listNamed(kept, name) {
  const list = kept.lists.find((one) => one.name.toLowerCase() === name.toLowerCase()) ?? { name };
  if (!kept.lists.includes(list)) kept.lists.push(list);
  return list;
}

/** @type {(kept: Kept, entry: Entry) => void} */
function add(kept, entry) {
  const list = listNamed(kept, entry.list).name;
  if (entriesOn(kept, list).some((other) => keyOf(other) === keyOf(entry))) return;
  kept.entries.push({ ...identityOf(entry), list, note: entry.note, own_place: entry.own_place });
}

/** @type {(kept: Kept, entry: Entry, index: number) => void} */
function insert(kept, entry, index) {
  const next = entriesOn(kept, entry.list)[index];
  kept.entries.splice(next ? kept.entries.indexOf(next) : kept.entries.length, 0, entry);
}

/** @type {(kept: Kept, old: string | null | undefined, name: string) => void} Without an old name, it makes a list. */
function nameList(kept, old, name) {
  const list = listNamed(kept, old ?? name);
  if (kept.lists.some((other) => other !== list && other.name.toLowerCase() === name.toLowerCase())) {
    throw new Error(`There is a list called ${name} already`);
  }
  if (!old) return;
  for (const entry of entriesOn(kept, list.name)) entry.list = name;
  list.name = name;
}

/** @type {(text: string) => string} */
function checkedName(text) {
  if (text.trim() === "") throw new Error("It needs a name");
  return text.trim();
}
