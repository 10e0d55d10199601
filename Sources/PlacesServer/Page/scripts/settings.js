import { toast } from "./messages.js";
import { source } from "./source.js";
import { dropOffered, isOffered, keepOffered, token } from "./token.js";

/** @type {Settings} */
export let settings;

/** The first answer also settles whether the page is the owner's. */
export async function startSettings() {
  const hasToken = token() !== null;
  await loadSettings();
  if (settings.is_owner) {
    keepOffered();
  } else if (isOffered()) {
    dropOffered();
    await loadSettings();
  }
  if (hasToken && !settings.is_owner) {
    toast("Your saved places are hidden, since this server does not take the page's token.");
  }
}

/** A fetch, or a replaced file, can change the wikis. */
export async function loadSettings() {
  settings = await source.settings();
}

/**
 * @param {string} name
 * @returns {Wiki | undefined}
 */
export function wikiNamed(name) {
  return settings.wikis.find((wiki) => wiki.name === name);
}
