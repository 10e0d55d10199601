import { byID } from "./dom.js";

const TOAST_MILLISECONDS = 7000;

/** `toLocaleString` would make one for each row of the list. */
const numbers = new Intl.NumberFormat("en");
let toastTimer = 0;

/** @param {string} message Is shown for a while, and read out. */
export function toast(message) {
  const element = byID("toast");
  element.textContent = sentence(message);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), TOAST_MILLISECONDS);
}

/** @param {string} message Is only read out. */
export function announce(message) {
  const element = byID("announcement");
  if (element.textContent !== message) element.textContent = message;
}

/**
 * Tells the user if the work fails. Being overtaken by newer work is no failure.
 * @param {Promise<unknown>} work
 */
export function attempt(work) {
  work.catch((error) => {
    if (error.name !== "AbortError") toast(error.message);
  });
}

/**
 * @param {string} message As the server words it.
 * @returns {string}
 */
export function sentence(message) {
  return message.charAt(0).toUpperCase() + message.slice(1) + (/[.?!…]$/.test(message) ? "" : ".");
}

/**
 * @param {number} meters
 * @returns {string}
 */
export function distanceText(meters) {
  if (meters < 995) return `${Math.round(meters / 10) * 10} m`;
  const kilometers = meters < 10000 ? Math.round(meters / 100) / 10 : Math.round(meters / 1000);
  return `${numbers.format(kilometers)} km`;
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counting(count, noun) {
  return `${numbers.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}
