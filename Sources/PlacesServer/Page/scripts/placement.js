// Finds room on the screen for pins and their labels. Whatever is placed first keeps its place.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{box: Box, align: "left" | "right" | "center"}} Label */

const GAP_PIXELS = 2;

export class Placement {
  /**
   * @param {Box} screen
   * @param {Box[]} obstacles
   */
  constructor(screen, obstacles) {
    this.screen = screen;
    this.taken = [...obstacles];
  }

  /**
   * @param {L.Point} point
   * @param {number} size
   * @param {boolean} isForced Whether it may cover another.
   * @returns {boolean} Whether it got its place.
   */
  addPin(point, size, isForced) {
    const box = boxAt(point.x - size / 2, point.y - size / 2, size, size);
    if (!isForced && !this.isFree(box)) return false;
    this.taken.push(box);
    return true;
  }

  /**
   * Tries the pin's right, left, bottom and top.
   * @param {L.Point} point
   * @param {number} pinSize
   * @param {{width: number, height: number}} text
   * @returns {Label | null}
   */
  addLabel({ x, y }, pinSize, { width, height }) {
    const reach = pinSize / 2 + GAP_PIXELS;
    /** @type {Label[]} */
    const choices = [
      { box: boxAt(x + reach, y - height / 2, width, height), align: "left" },
      { box: boxAt(x - reach - width, y - height / 2, width, height), align: "right" },
      { box: boxAt(x - width / 2, y + reach, width, height), align: "center" },
      { box: boxAt(x - width / 2, y - reach - height, width, height), align: "center" },
    ];
    const label = choices.find(({ box }) => this.isOnScreen(box) && this.isFree(box)) ?? null;
    if (label) this.taken.push(label.box);
    return label;
  }

  /**
   * @param {Box} box
   * @returns {boolean}
   */
  isFree(box) {
    return this.taken.every(
      (other) =>
        box.left >= other.right + GAP_PIXELS ||
        box.right <= other.left - GAP_PIXELS ||
        box.top >= other.bottom + GAP_PIXELS ||
        box.bottom <= other.top - GAP_PIXELS
    );
  }

  /**
   * @param {Box} box
   * @returns {boolean}
   */
  isOnScreen(box) {
    const { left, top, right, bottom } = this.screen;
    return box.left >= left && box.top >= top && box.right <= right && box.bottom <= bottom;
  }
}

/**
 * @param {number} left
 * @param {number} top
 * @param {number} width
 * @param {number} height
 * @returns {Box}
 */
export function boxAt(left, top, width, height) {
  return { left, top, right: left + width, bottom: top + height };
}
