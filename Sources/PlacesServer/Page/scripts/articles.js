// How an article is named in the address, and how it looks wherever it is listed.

import { address } from "./api.js";
import { make } from "./dom.js";
import { icon } from "./icons.js";
import { wikiNamed } from "./settings.js";

/** @type {Record<string, string | undefined>} */
const KIND_NAMES = { worship: "Worship", street: "Street or square" };

/**
 * @param {Identified} article
 * @returns {string} As `en:123`, or without a page id as `en/Title@52.3,4.8`, since own places may share a title.
 */
export function keyOf({ wiki, page_id: pageID, title, lat, lon }) {
  return pageID === null ? `${wiki}/${title}@${lat},${lon}` : `${wiki}:${pageID}`;
}

/**
 * @param {string} key
 * @returns {Query} What the server knows the article by.
 */
export function identity(key) {
  const [, wiki, mark, rest] = /^([^:/]*)([:/]?)(.*)$/s.exec(key) ?? [];
  if (mark === ":") return { wiki, page_id: rest };
  const [, title = rest, lat, lon] = /^(.*)@([-\d.e]+),([-\d.e]+)$/s.exec(rest) ?? [];
  return { wiki, title, lat, lon };
}

/**
 * @param {Identified} article
 * @returns {string}
 */
export function pictureAddress(article) {
  return address("v1/picture", identity(keyOf(article)));
}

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
  return make("img", { class: "badge", "data-kind": kind, loading: "lazy", alt: "", src: pictureAddress(article) });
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
 * @param {string} note What stands at the end, such as the distance.
 * @returns {HTMLElement[]} The content of its row.
 */
export function rowContent(article, note) {
  const title = make("span", { class: "row-title", ...languageOf(article) }, article.title);
  const subtitle = article.description
    ? make("span", { class: "quiet", ...languageOf(article) }, article.description)
    : make("span", { class: "quiet" }, kindName(article.kind));
  return [badge(article), make("span", { class: "row-text" }, title, subtitle), make("span", { class: "quiet" }, note)];
}
