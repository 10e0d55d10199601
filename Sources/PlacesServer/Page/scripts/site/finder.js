// A site's search. Names are completed as the server completes them; then come titles and descriptions that have the
// words, and last what a typo may stand for.

import { metersBetween } from "../geometry.js";
import { Folding, lettersOf } from "./folding.js";
import { boxTest } from "./projection.js";

/**
 * @typedef {object} Named An article with its folded texts.
 * @property {SiteArticle} article
 * @property {string} title
 * @property {string} letters Those of the title.
 * @property {string} base The title's letters before any comma or bracket.
 * @property {string} description
 * @property {{name: string, letters: string}[]} otherNames
 */

// These are the server's.
const ARTICLE_COUNT = 8;
const COMPLETION_COUNT = 5;
const LISTED_PLACE_COUNT = 3;
const NEAR_METERS = 50000;
const NEAR_BONUS = 2;
const SHORTEST_WITH_TYPO = 3;
const SHORTEST_WITH_TWO_TYPOS = 7;

const POSITION = /^\s*(?:geo:)?(-?\d+\.\d+)[\s,]+(-?\d+\.\d+)\s*(?:[,;?].*)?$/;
/** A script without spaces may start a word at any letter. */
const UNSPACED = /^[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\u9fff\uac00-\ud7ff]/;

export class Finder {
  /**
   * @param {import("./catalogue.js").Catalogue} catalogue
   * @param {{folding: string, other_names: string[][]}} names
   */
  constructor(catalogue, { folding, other_names: otherNames }) {
    this.catalogue = catalogue;
    this.folding = new Folding(folding);
    /** @param {string} text */
    const letters = (text) => lettersOf(this.folding.fold(text));
    /** @type {Named[]} */
    this.all = catalogue.articles.map((article, index) => {
      const title = this.folding.fold(article.title);
      const qualifierStart = article.title.slice(1).search(/[,(]/) + 1;
      return {
        article,
        title,
        letters: lettersOf(title),
        base: qualifierStart > 0 ? letters(article.title.slice(0, qualifierStart)) : lettersOf(title),
        description: this.folding.fold(article.description ?? ""),
        otherNames: otherNames[index].map((name) => ({ name, letters: letters(name) })),
      };
    });
  }

  /**
   * @param {Query} query
   * @returns {Matches}
   */
  matches({ q, lang, lat, lon, bbox }) {
    const text = String(q ?? "").trim();
    const [, north, east] = (POSITION.exec(text) ?? []).map(Number);
    if (Math.abs(north) <= 90 && Math.abs(east) <= 180) {
      return { places: [{ name: `${north}, ${east}`, lat: north, lon: east }], articles: [], problem: null };
    }
    const typed = this.folding.fold(text);
    if (typed === "") return { places: [], articles: [], problem: null };

    const named = this.all.filter(({ article }) => !lang || article.wiki === lang);
    const letters = lettersOf(typed);
    const isOnScreen = bbox ? boxTest(String(bbox)) : () => false;
    const titled = named.filter((one) => one.letters === letters);
    const bearers = [...titled, ...named.filter((one) => one.base === letters)];
    const namesake = this.preferred(bearers.filter(({ article }) => isOnScreen(article))).slice(0, 1);
    const center = lat === undefined ? null : { lat: Number(lat), lon: Number(lon) };
    const completions = this.completions(named, text, typed, center);
    const found = [...completions.slice(0, COMPLETION_COUNT), ...bearers, ...withWords(named, typed), ...completions];
    const listed = this.catalogue.lists
      .ownPlaces()
      .filter((place) => lettersOf(this.folding.fold(place.title)).startsWith(letters));
    const articles = firstOfEachSubject([
      ...namesake.map(({ article }) => article),
      ...listed.slice(0, LISTED_PLACE_COUNT),
      ...(found.length > 0 ? found : withTypos(named, typed)).map(({ article }) => article),
    ]);
    return { places: [], articles, problem: null };
  }

  /**
   * @param {Named[]} named
   * @param {string} text
   * @param {string} typed The text, folded.
   * @param {Position | null} center
   * @returns {Named[]} An exact title first, then an exact other name, and then by rank with a bonus for being near.
   */
  completions(named, text, typed, center) {
    const letters = lettersOf(typed);
    const start = new RegExp(`^${pattern(typed)}`, "u");
    const starting = named.filter(
      (one) =>
        start.test(one.title) ||
        one.letters === letters ||
        one.otherNames.some((other) => other.letters.startsWith(letters))
    );
    /** @param {string} name */
    const isExact = (name) => name.toLowerCase() === text.toLowerCase();
    /** @param {Named} one */
    function points({ article, otherNames }) {
      const tier = isExact(article.title) ? 200 : otherNames.some(({ name }) => isExact(name)) ? 100 : 0;
      const isNear = center !== null && metersBetween(center, article) <= NEAR_METERS;
      return tier + (article.score ?? 0) + (isNear ? NEAR_BONUS : 0);
    }
    const ranked = starting.map((one) => ({ one, points: points(one) })).sort((a, b) => b.points - a.points);
    return this.preferred(ranked.map(({ one }) => one));
  }

  /**
   * @param {Named[]} found
   * @returns {Named[]} Each once, and a subject only in the most preferred of its languages.
   */
  preferred(found) {
    const articles = new Set(found.map(({ article }) => article));
    return [...new Set(found)].filter(
      ({ article }) => !this.catalogue.preferred.get(article)?.some((other) => articles.has(other))
    );
  }
}

/**
 * @param {SiteArticle[]} found
 * @returns {SiteArticle[]} As many as are shown, each once, and none after a translation of it.
 */
function firstOfEachSubject(found) {
  /** @type {SiteArticle[]} */
  const first = [];
  for (const article of found) {
    /** @param {SiteArticle} other */
    const isTranslation = (other) => other.wiki !== article.wiki && other.wikidata === (article.wikidata ?? "");
    if (!first.includes(article) && !first.some(isTranslation)) first.push(article);
    if (first.length === ARTICLE_COUNT) break;
  }
  return first;
}

/**
 * Punctuation may be left out or typed as a space, but words must part where the name's do.
 * @param {string} typed Folded, so nothing in it has a meaning in a regular expression.
 * @returns {string}
 */
function pattern(typed) {
  /** @type {Record<string, string>} */
  const gaps = { "": "-?", " ": "[ -]", "-": "[ -]?" };
  return typed.replace(/([ -]?)([^ -])/gu, (_, gap, letter, index) => (index === 0 ? letter : gaps[gap] + letter));
}

/**
 * @param {Named[]} named
 * @param {string} typed
 * @returns {Named[]} Whole words of a title first, then parts of its words, and then the description.
 */
function withWords(named, typed) {
  const terms = typed.split(" ").map((term) => {
    const start = UNSPACED.test(term) ? "" : "(?:^|[ -])";
    return {
      whole: new RegExp(`${start}${pattern(term)}(?:$|[ -])`, "u"),
      inside: new RegExp((term.length < 3 ? start : "") + pattern(term), "u"),
      starting: new RegExp(start + pattern(term), "u"),
    };
  });
  const found = named.filter(({ title, description }) =>
    terms.every(({ inside, starting }) => inside.test(title) || starting.test(description))
  );
  const inTitle = found.filter(({ title }) => terms.every(({ inside }) => inside.test(title)));
  return [...inTitle.filter(({ title }) => terms.every(({ whole }) => whole.test(title))), ...inTitle, ...found];
}

/**
 * @param {Named[]} named
 * @param {string} typed
 * @returns {Named[]} Those whose title has each word but for a typo or two, the fewest typos first.
 */
function withTypos(named, typed) {
  const words = typed.split(/[ -]/);
  if (typed.length < SHORTEST_WITH_TYPO || typed.length > 80) return [];
  const counted = named.map((one) => {
    const own = one.title.split(/[ -]/);
    let count = 0;
    for (const word of words) {
      const allowed = word.length >= SHORTEST_WITH_TWO_TYPOS ? 2 : Number(word.length >= SHORTEST_WITH_TYPO);
      const alike = own.filter((other) => Math.abs(other.length - word.length) <= allowed);
      const least = Math.min(...alike.map((other) => typoCount(word, other)));
      if (least > allowed) return { one, count: Infinity };
      count += least;
    }
    return { one, count };
  });
  return counted.filter(({ count }) => count < Infinity).sort((a, b) => a.count - b.count).map(({ one }) => one);
}

/**
 * @param {string} word
 * @param {string} other
 * @returns {number} The fewest letters that have to be added, dropped, changed or swapped.
 */
function typoCount(word, other) {
  const rows = [Array.from({ length: other.length + 1 }, (_, index) => index)];
  for (let at = 1; at <= word.length; at += 1) {
    const [above, row] = [rows[at - 1], [at]];
    for (let place = 1; place <= other.length; place += 1) {
      const change = above[place - 1] + Number(word[at - 1] !== other[place - 1]);
      const isSwap = at > 1 && place > 1 && word[at - 1] === other[place - 2] && word[at - 2] === other[place - 1];
      row.push(Math.min(above[place] + 1, row[place - 1] + 1, change, isSwap ? rows[at - 2][place - 2] + 1 : Infinity));
    }
    rows.push(row);
  }
  return rows[word.length][other.length];
}
