// Every address is relative, so that the page works under any path.

import { token } from "./token.js";

/**
 * @param {string} path
 * @param {Query} query Parameters without a value are left out.
 * @returns {string}
 */
export function address(path, query) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== null && value !== undefined) parameters.set(name, String(value));
  }
  return `${path}?${parameters}`;
}

/**
 * Throws the server's own message.
 * @param {string} path
 * @param {Query} query
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
export async function send(path, query, options) {
  // Not as a bearer token, which would take the place of a proxy's own login.
  const headers = { "X-Placesdb-Token": token() ?? "" };
  const response = await fetch(address(path, query), { ...options, headers }).catch((error) => {
    throw options.signal?.aborted ? error : new Error("The server cannot be reached. Is it still running?");
  });
  if (response.ok) return response;
  // A proxy's error is not JSON.
  const failure = await response.json().catch(() => null);
  throw new Error(failure?.error?.message ?? `The server answered with status ${response.status}.`);
}

/**
 * @template Answer
 * @param {string} path
 * @param {Query} [query]
 * @param {RequestInit} [options]
 * @returns {Promise<Answer>}
 */
export async function ask(path, query = {}, options = {}) {
  return (await send(path, query, options)).json();
}

/** Requests of which only the latest matters. Starting one aborts the one before, and the server drops its query. */
export class Latest {
  constructor() {
    this.controller = new AbortController();
  }

  /** @returns {AbortSignal} */
  start() {
    this.controller.abort();
    this.controller = new AbortController();
    return this.controller.signal;
  }
}
