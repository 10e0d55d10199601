// The owner's token. It arrives once in the address, and the browser's storage then keeps it.

import { keep, recall } from "./storage.js";

let offered = takeFromAddress();

/** @returns {string | null} */
export function token() {
  return offered ?? recall("token");
}

/** @returns {boolean} Whether the token is from the address, and not yet kept. */
export function isOffered() {
  return offered !== null;
}

/** For a token that the server has accepted. Any link can offer one, and a wrong one must not replace the right one. */
export function keepOffered() {
  // Without storage, the token lasts until the page is closed or reloaded.
  if (offered !== null && keep("token", offered)) offered = null;
}

export function dropOffered() {
  offered = null;
}

/**
 * The address is left without it, so that neither Back, nor a bookmark, nor a shared link gives it away.
 * @returns {string | null}
 */
function takeFromAddress() {
  const parts = location.hash.slice(1).split("&");
  const part = parts.find((one) => one.startsWith("token="));
  if (part === undefined) return null;
  const rest = parts.filter((one) => one !== part).join("&");
  history.replaceState(null, "", rest ? `#${rest}` : location.pathname + location.search);
  // Anything else could not be sent as a header.
  return /^token=(\w+)$/.exec(part)?.[1] ?? null;
}

// Pasting the owner's address into a tab that has the page changes only the fragment, which loads nothing.
window.addEventListener("popstate", (event) => {
  if (!new URLSearchParams(location.hash.slice(1)).has("token")) return;
  event.stopImmediatePropagation();
  location.reload();
});
