// How an article looks wherever it is listed.

import { make } from "./dom.js";
import { icon } from "./icons.js";
import { wikiNamed } from "./settings.js";
import { source } from "./source.js";

/** @type {Record<string, string | undefined>} */
const KIND_NAMES = { worship: "Worship", street: "Street or square" };

/**
 * @param {string | null} kind
 * @returns {string}
 */
export function kindName(kind) {
  return kind ? KIND_NAMES[kind] ?? kind.charAt(0).toUpperCase() + kind.slice(1) : "";
}

/**
 * @param {string | null} kind
 * @returns {HTMLElement}
 */
export function kindBadge(kind) {
  return make("span", { class: "badge", "data-kind": kind ?? "other" }, icon(kind ?? "place"));
}

/**
 * @param {Article} article
 * @returns {HTMLElement} Its picture, or else the mark of its kind.
 */
export function badge(article) {
  if (!article.has_picture) return kindBadge(article.kind);
  const kind = article.kind ?? "other";
  const src = source.pictureAddress(article);
  return make("img", { class: "badge", "data-kind": kind, loading: "lazy", alt: "", src });
}

/**
 * @param {Identified} article
 * @returns {{lang: string | null | undefined, dir: string}} The attributes for its own words.
 */
export function languageOf(article) {
  return { lang: wikiNamed(article.wiki)?.language, dir: "auto" };
}

/**
 * @param {Article} article
 * @param {string | Node} end What stands at the end, such as the distance.
 * @returns {HTMLElement[]} The content of its row.
 */
export function rowContent(article, end) {
  const title = make("span", { class: "row-title", ...languageOf(article) }, article.title);
  const subtitle = article.description
    ? make("span", { class: "quiet", ...languageOf(article) }, article.description)
    : make("span", { class: "quiet" }, kindName(article.kind));
  return [badge(article), make("span", { class: "row-text" }, title, subtitle), make("span", { class: "quiet" }, end)];
}

/**
 * @param {string} wiki
 * @returns {string} In its own language, where the wiki's name is just its code.
 */
export function languageName(wiki) {
  if (wikiNamed(wiki)?.language !== wiki || !/^[a-z]{2,3}$/.test(wiki)) return wiki;
  return new Intl.DisplayNames([wiki], { type: "language" }).of(wiki) ?? wiki;
}
