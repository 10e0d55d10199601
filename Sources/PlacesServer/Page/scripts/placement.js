// Finds room on the screen for pins and their labels. Whatever is placed first keeps its place.

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{box: Box, align: "left" | "right" | "center"}} Label */

const GAP_PIXELS = 2;
/** A pin that has no room is moved aside in steps of this many pixels, up to the farthest. */
const STEP_PIXELS = 6;
const FARTHEST_PIXELS = 150;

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
   * @param {Point} point
   * @param {number} size
   * @returns {boolean} Whether it got its place.
   */
  addPin(point, size) {
    const box = boxAround(point, size);
    if (!this.isFree(box)) return false;
    this.taken.push(box);
    return true;
  }

  /**
   * @param {Point} point
   * @param {number} size
   * @returns {Point} The nearest free place, or the point itself if there is none.
   */
  addPinNear(point, size) {
    if (this.addPin(point, size)) return point;
    for (let distance = STEP_PIXELS; distance <= FARTHEST_PIXELS; distance += STEP_PIXELS) {
      const count = Math.min(24, Math.ceil(distance / 2) + 5);
      for (let index = 0; index < count; index += 1) {
        const angle = (2 * Math.PI * index) / count;
        const x = point.x + Math.round(distance * Math.sin(angle));
        const y = point.y - Math.round(distance * Math.cos(angle));
        if (this.isOnScreen(boxAround({ x, y }, size)) && this.addPin({ x, y }, size)) return { x, y };
      }
    }
    return point;
  }

  /**
   * Tries the pin's right, left, bottom and top.
   * @param {Point} point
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

/**
 * @param {Point} middle
 * @param {number} side
 * @returns {Box}
 */
export function boxAround({ x, y }, side) {
  return boxAt(x - side / 2, y - side / 2, side, side);
}
