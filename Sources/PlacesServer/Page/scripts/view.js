// What the page shows is in its address, and nowhere else. So back, forward, reload and a shared link all work.

// Loading token.js takes the token out of the address before the rest is read here.
import "./token.js";

/**
 * `map` is zoom/lat/lon, `spot` a marked position, `route` a file's name, and `along` the radius around it.
 * @typedef {"map" | "sights" | "kind" | "country" | "lang" | "saved" | "list" | "sort"
 *   | "article" | "spot" | "route" | "along"} Part
 * @typedef {Partial<Record<Part, string | null>>} Changes
 */

/** Moves of the map that follow each other sooner than this are one step back. */
const GESTURE_MILLISECONDS = 1200;

/** @type {{parts: Part[], listener: (isStep: boolean) => void}[]} */
const watchers = [];
let current = new URLSearchParams(location.hash.slice(1));
let lastMoveTime = -Infinity;

/**
 * @param {Part} part
 * @returns {string | null}
 */
export function get(part) {
  return current.get(part) || null;
}

/**
 * @param {Part[]} parts
 * @param {(isStep: boolean) => void} listener Is called after any of them has changed, by a step or a correction.
 */
export function watch(parts, listener) {
  watchers.push({ parts, listener });
}

/**
 * A step that Back undoes.
 * @param {Changes} changes
 */
export function go(changes) {
  lastMoveTime = -Infinity;
  write(changes, "pushState");
}

/**
 * A correction, which is no step.
 * @param {Changes} changes
 */
export function amend(changes) {
  write(changes, "replaceState");
}

/** @param {string} map Where the user has moved the map to. */
export function noteMove(map) {
  write({ map }, performance.now() - lastMoveTime < GESTURE_MILLISECONDS ? "replaceState" : "pushState");
  lastMoveTime = performance.now();
}

/**
 * @param {Changes} changes
 * @param {"pushState" | "replaceState"} method
 */
function write(changes, method) {
  const next = new URLSearchParams(current);
  for (const [part, value] of Object.entries(changes)) {
    if (value) next.set(part, value);
    else next.delete(part);
  }
  if (next.toString() === current.toString()) return;
  history[method](null, "", `#${next.toString().replace(/%2F|%2C|%3A|%40/g, decodeURIComponent)}`);
  adopt(next, method === "pushState");
}

/**
 * @param {URLSearchParams} next
 * @param {boolean} isStep
 */
function adopt(next, isStep) {
  const earlier = current;
  current = next;
  for (const { parts, listener } of watchers) {
    if (parts.some((part) => earlier.get(part) !== next.get(part))) listener(isStep);
  }
}

window.addEventListener("popstate", () => {
  lastMoveTime = -Infinity;
  adopt(new URLSearchParams(location.hash.slice(1)), true);
});
