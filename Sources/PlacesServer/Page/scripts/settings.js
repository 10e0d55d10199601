import { ask } from "./api.js";

/** @type {Settings} */
export let settings;

/** A fetch, or a replaced file, can change the wikis. */
export async function loadSettings() {
  settings = await ask("map/settings");
}

/**
 * @param {string} name
 * @returns {Wiki | undefined}
 */
export function wikiNamed(name) {
  return settings.wikis.find((wiki) => wiki.name === name);
}
