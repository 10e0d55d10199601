// How an article looks wherever it is listed.

import { make, setAttributes, setContent } from "./dom.js";
import { changeIcon, icon } from "./icons.js";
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
 * @param {HTMLElement} badge Of some kind.
 * @param {string | null} kind
 */
export function changeKindBadge(badge, kind) {
  setAttributes(badge, { "data-kind": kind ?? "other" });
  if (badge.firstElementChild) changeIcon(badge.firstElementChild, kind ?? "place");
}

/**
 * @param {Article} article
 * @param {HTMLImageElement | null} earlier It is kept if it has the same picture. Otherwise it is removed, since it
 *   would go on showing the old one while the new one loads.
 * @returns {HTMLImageElement | null}
 */
export function pictureBadge(article, earlier) {
  const src = article.has_picture ? source.pictureAddress(article) : null;
  if (earlier?.getAttribute("src") === src) return earlier;
  earlier?.remove();
  const kind = article.kind ?? "other";
  return src === null ? null : make("img", { class: "badge", "data-kind": kind, loading: "lazy", alt: "", src });
}

/**
 * @param {Identified} article
 * @returns {{lang: string | null | undefined, dir: string}} The attributes for its own words.
 */
export function languageOf(article) {
  return { lang: wikiNamed(article.wiki)?.language, dir: "auto" };
}

/** What a row holds. It can show one article after another. */
export class RowContent {
  /** @param {HTMLElement} row */
  constructor(row) {
    this.row = row;
    this.mark = kindBadge(null);
    /** @type {HTMLImageElement | null} */
    this.picture = null;
    this.title = make("span", { class: "row-title" });
    this.subtitle = make("span", { class: "quiet" });
    this.note = make("span", { class: "row-note", dir: "auto" });
    this.end = make("span", { class: "quiet" });
    row.append(this.mark, make("span", { class: "row-text" }, this.title, this.subtitle), this.end);
  }

  /**
   * @param {Article} article
   * @param {string | Node} end What stands at the end, such as the distance.
   */
  show(article, end) {
    this.picture = pictureBadge(article, this.picture);
    if (this.picture && !this.picture.parentNode) this.row.prepend(this.picture);
    this.mark.hidden = this.picture !== null;
    changeKindBadge(this.mark, article.kind);
    setAttributes(this.title, languageOf(article));
    setContent(this.title, article.title);
    setAttributes(this.subtitle, article.description ? languageOf(article) : { lang: null, dir: null });
    setContent(this.subtitle, article.description || kindName(article.kind));
    setContent(this.end, end);
    if (article.note) {
      setContent(this.note, article.note);
      this.subtitle.after(this.note);
    } else {
      this.note.remove();
    }
  }
}

/**
 * @param {string} wiki
 * @returns {string} In its own language, where the wiki's name is just its code.
 */
export function languageName(wiki) {
  if (wikiNamed(wiki)?.language !== wiki || !/^[a-z]{2,3}$/.test(wiki)) return wiki;
  return new Intl.DisplayNames([wiki], { type: "language" }).of(wiki) ?? wiki;
}
