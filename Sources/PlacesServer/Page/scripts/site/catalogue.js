// Answers the questions of the list and the pins by going through all of a site's articles, which are in the order
// of rank. A test compares its answers with the server's.

import { metersBetween } from "../geometry.js";
import { keyOf } from "../keys.js";
import { boxTest, edgesOf, mercator } from "./projection.js";
import { Corridor } from "./routes.js";

/** @typedef {(article: SiteArticle) => boolean} Test */

// These are the server's.
const MAXIMUM_CELL_COUNT = 100;
const MAXIMUM_DOT_COUNT = 1500;
const EXAMINED_COUNT = 50;
const NAMED_COUNT = 3;
const DEFAULT_ROUTE_RADIUS = "1km";

export class Catalogue {
  /**
   * @param {SiteData} data
   * @param {import("./site-lists.js").Lists} lists
   */
  constructor({ articles, settings, remoteness }, lists) {
    this.articles = articles;
    this.lists = lists;
    this.margin = remoteness.margin;
    this.sights = settings.kinds.filter((kind) => kind.is_sight).map((kind) => kind.name);
    /** @type {Map<SiteArticle, SiteArticle[]>} For an article, those on its subject in the wikis that are preferred. */
    this.preferred = new Map();
    for (const article of articles) Object.assign(article, mercator(article));
    if (settings.wikis.length > 1) this.pairTranslations(settings.wikis.map((wiki) => wiki.name));
  }

  /**
   * @param {Query} query
   * @returns {Omit<Results, "coverage">}
   */
  screen(query) {
    const limit = Number(query.limit);
    const listed = this.listed(query);
    const isByKind = Boolean(query.sights || query.kind);
    return {
      articles: listed.slice(0, limit),
      pins: this.pins(query),
      passed_over: isByKind ? this.passedOver(this.listed(withoutKinds(query)), query, limit) : [],
    };
  }

  /**
   * The best of each stretch, in the order of travel.
   * @param {RouteDrawing} route
   * @param {Query} query
   * @returns {Omit<Results, "coverage">}
   */
  along(route, query) {
    const corridor = new Corridor(route, metersIn(query.radius ?? DEFAULT_ROUTE_RADIUS));
    const stretch = query.every ? metersIn(query.every) : Infinity;
    const lastStretch = Math.max(0, Math.ceil(corridor.length / stretch) - 1);
    /** @type {Test} */
    const isNear = (article) => corridor.distanceAlong(article) !== null;
    /** @type {number[]} */
    const counts = [];
    const articles = this.passing(query, isNear).flatMap((article) => {
      const along = corridor.distanceAlong(article) ?? 0;
      const index = Math.min(Math.floor(along / stretch), lastStretch);
      counts[index] = (counts[index] ?? 0) + 1;
      return counts[index] <= Number(query.limit) ? [{ ...article, along_m: along }] : [];
    });
    const unfiltered = query.sights || query.kind ? this.passing(withoutKinds(query), isNear) : [];
    articles.sort((one, other) => one.along_m - other.along_m);
    return { articles, passed_over: this.passedOver(unfiltered, query, Infinity) };
  }

  /**
   * @param {L.Coords} tile
   * @param {Query} filter
   * @returns {number[]} In the tile's pixels.
   */
  dotsOn({ x, y, z }, filter) {
    const side = 2 ** z;
    const inside = this.passing(filter, (one) => Math.floor(one.x * side) === x && Math.floor(one.y * side) === y);
    const best = inside.slice(0, MAXIMUM_DOT_COUNT);
    return best.flatMap((article) => [article.x * side - x, article.y * side - y].map((share) => share * 256));
  }

  /**
   * @param {Query} filter
   * @param {Test} isInside
   * @param {Test} hides Whether a preferred translation lies where it hides an article.
   * @returns {SiteArticle[]} Best first.
   */
  passing(filter, isInside, hides = isInside) {
    const passes = this.test(filter);
    const candidates = filter.saved ? [...this.articles, ...this.lists.ownPlaces()] : this.articles;
    return candidates.filter(
      (article) =>
        isInside(article) &&
        passes(article) &&
        !this.preferred.get(article)?.some((other) => passes(other) && hides(other))
    );
  }

  /**
   * @param {Query} query
   * @returns {SiteArticle[]} All that is around its position, or else saved, or else in its box.
   */
  listed(query) {
    if (query.lat === undefined) return this.passing(query, query.saved ? () => true : boxTest(String(query.bbox)));
    const from = { lat: Number(query.lat), lon: Number(query.lon) };
    const radius = metersIn(query.radius ?? "");
    return this.passing(query, (article) => metersBetween(from, article) <= radius)
      .map((article) => ({ article, remoteness: (metersBetween(from, article) + this.margin) * article.stretch }))
      .sort((one, other) => one.remoteness - other.remoteness)
      .map(({ article }) => article);
  }

  /**
   * A cell that touches the box is judged whole, so that the pins stay put when the map is panned.
   * @param {Query} query
   * @returns {Article[]}
   */
  pins(query) {
    const side = 2 ** Number(query.cells);
    /** @param {number} share */
    const cellAt = (share) => Math.min(Math.max(Math.floor(share * side), 0), side - 1);
    const [west, south, east, north] = edgesOf(String(query.bbox));
    const corners = [mercator({ lat: north, lon: west }), mercator({ lat: south, lon: east })];
    const [left, top, right, bottom] = corners.flatMap(({ x, y }) => [cellAt(x), cellAt(y)]);
    /** @type {Test} */
    const isInCells = ({ x, y }) => {
      const [isRight, isLeft] = [cellAt(x) >= left, cellAt(x) <= right];
      return cellAt(y) >= top && cellAt(y) <= bottom && (west <= east ? isRight && isLeft : isRight || isLeft);
    };

    /** @type {Map<number, SiteArticle & {count: number}>} */
    const cells = new Map();
    for (const article of this.passing(query, isInCells, () => true)) {
      const cell = cellAt(article.y) * side + cellAt(article.x);
      const best = cells.get(cell) ?? { ...article, count: 0 };
      best.count = Math.min(best.count + 1, MAXIMUM_CELL_COUNT);
      cells.set(cell, best);
    }
    return [...cells.values()].filter(boxTest(String(query.bbox)));
  }

  /**
   * @param {SiteArticle[]} unfiltered The answer if there were no filter by kind.
   * @param {Query} query
   * @param {number} limit
   * @returns {Article[]} The best that have no kind, of those that come before the end of the list.
   */
  passedOver(unfiltered, query, limit) {
    const kinds = this.kindsOf(query);
    const found = [];
    let wantedCount = limit;
    for (const article of unfiltered.slice(0, EXAMINED_COUNT)) {
      if (wantedCount === 0) break;
      if (article.kind === null) found.push(article);
      else if (kinds.has(article.kind)) wantedCount -= 1;
    }
    /** @param {SiteArticle} article An own place comes last. */
    const rankOf = (article) => this.articles.indexOf(article) >>> 0;
    return found.sort((one, other) => rankOf(one) - rankOf(other)).slice(0, NAMED_COUNT);
  }

  /**
   * @param {Query} filter
   * @returns {Test}
   */
  test(filter) {
    const { country, lang, saved, list } = filter;
    const kinds = this.kindsOf(filter);
    const entries = saved ? this.lists.all().articles.filter((entry) => !list || entry.list === list) : [];
    const savedNames = new Set(entries.flatMap((entry) => [keyOf(entry), entry.wikidata ?? ""]));
    return (article) =>
      (kinds.size === 0 || kinds.has(article.kind)) &&
      (!country || article.country === country) &&
      (!lang || article.wiki === lang || "own_place" in article) &&
      (!saved || savedNames.has(keyOf(article)) || savedNames.has(article.wikidata ?? "-"));
  }

  /**
   * @param {Query} filter
   * @returns {Set<string | null>}
   */
  kindsOf({ sights, kind }) {
    return new Set([...(sights ? this.sights : []), ...(kind ? String(kind).split(",") : [])]);
  }

  /** @param {string[]} wikis The preferred one first. */
  pairTranslations(wikis) {
    /** @type {Map<string, SiteArticle[]>} */
    const subjects = new Map();
    for (const article of this.articles) {
      if (article.wikidata) subjects.set(article.wikidata, [...(subjects.get(article.wikidata) ?? []), article]);
    }
    for (const versions of subjects.values()) {
      for (const article of versions) {
        const preferred = versions.filter((other) => wikis.indexOf(other.wiki) < wikis.indexOf(article.wiki));
        if (preferred.length > 0) this.preferred.set(article, preferred);
      }
    }
  }
}

/**
 * @param {Query} query
 * @returns {Query}
 */
function withoutKinds(query) {
  return { ...query, sights: null, kind: null };
}

/**
 * @param {string | number} distance As `250m` or `5km`.
 * @returns {number}
 */
function metersIn(distance) {
  return parseFloat(String(distance)) * (String(distance).endsWith("km") ? 1000 : 1);
}
