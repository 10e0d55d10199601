// One pin on the map. It can stand for one article after another, which costs far less than making a new one.

import { changeKindBadge, kindBadge, kindName, languageOf, pictureBadge } from "./articles.js";
import { make, setAttributes, setContent } from "./dom.js";
import { keyOf } from "./keys.js";
import { inSight, map } from "./map.js";
import * as view from "./view.js";

/** @typedef {import("./placement.js").Point} Point */

/**
 * @typedef {object} Look
 * @property {number} size In pixels.
 * @property {Point | null} offset How far the pin stands from its article, as it does in a crowd. Null for a dot.
 * @property {boolean} isMarked
 * @property {boolean} isHidden
 * @property {{lines: string[], width: number, align: string, left: number, top: number} | null} label Its place counts
 *   from the pin's corner.
 */

/** In pixels. */
const LEAST_PICTURE_SIZE = 27;

export class Pin {
  /** @param {Article} article */
  constructor(article) {
    this.article = article;
    this.mark = kindBadge(null);
    /** @type {HTMLImageElement | null} */
    this.picture = null;
    this.lines = [make("span", {}), make("span", {})];
    this.label = make("span", { class: "label" }, ...this.lines);
    // The list has the same articles, so the Tab key passes over the pins.
    this.button = make("button", { type: "button", class: "pin", tabindex: "-1" }, this.mark, this.label);
    this.stalk = make("span", { class: "stalk" });
    const icon = L.divIcon({ className: "", iconSize: [0, 0] });
    this.marker = L.marker(inSight(article), { icon, keyboard: false }).addTo(map);
    this.marker.getElement().append(this.stalk, this.button);
    this.marker.on("click", () => view.go({ article: keyOf(this.article) }));
  }

  remove() {
    this.marker.remove();
  }

  /**
   * @param {Article} article
   * @param {Look} look
   */
  show(article, look) {
    const { size, offset, isMarked, isHidden } = look;
    const { button, marker } = this;
    this.article = article;
    const name = [article.title, kindName(article.kind)].filter(Boolean).join(", ");
    setAttributes(button, { title: article.title, "aria-label": name });
    changeKindBadge(this.mark, article.kind);
    this.picture = pictureBadge(article, this.picture);
    if (this.picture && !this.picture.parentNode) button.prepend(this.picture);

    button.hidden = isHidden;
    button.classList.toggle("is-full", offset !== null);
    button.classList.toggle("is-marked", isMarked);
    button.classList.toggle("has-picture", offset !== null && article.has_picture && size >= LEAST_PICTURE_SIZE);
    button.style.width = `${size}px`;
    button.style.height = `${size}px`;
    button.style.left = `${(offset?.x ?? 0) - size / 2}px`;
    button.style.top = `${(offset?.y ?? 0) - size / 2}px`;
    this.showStalk(look);
    this.showLabel(look);
    // The stalk of a lesser pin lies under the better ones.
    marker.options.zIndexOffset = isMarked ? 20000 : Number(offset !== null) * (10000 + 100 * size);
    marker.setLatLng(inSight(article));
  }

  /** @param {Look} look */
  showStalk({ offset, size }) {
    const length = offset ? Math.hypot(offset.x, offset.y) : 0;
    this.stalk.hidden = length < size / 2;
    if (!offset || this.stalk.hidden) return;
    setAttributes(this.stalk, { "data-kind": this.article.kind ?? "other" });
    this.stalk.style.width = `${length}px`;
    this.stalk.style.transform = `rotate(${Math.atan2(offset.y, offset.x)}rad)`;
  }

  /** @param {Look} look */
  showLabel({ label }) {
    setAttributes(this.label, { "data-align": label?.align });
    if (!label) return;
    setAttributes(this.label, languageOf(this.article));
    this.label.style.left = `${label.left}px`;
    this.label.style.top = `${label.top}px`;
    this.label.style.width = `${label.width}px`;
    this.lines.forEach((line, index) => {
      line.hidden = index >= label.lines.length;
      setContent(line, label.lines[index] ?? "");
    });
  }
}
