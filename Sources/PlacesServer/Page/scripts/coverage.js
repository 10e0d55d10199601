// The note above the map: what the shading means, or how far a fetch has come.

import { byID, typedByID } from "./dom.js";
import { chosenWikis } from "./filters.js";
import { homeMapPart, map } from "./map.js";
import { counting } from "./messages.js";
import { settings } from "./settings.js";
import * as view from "./view.js";

/** The server measures a view's reach a little more generously. */
const REACH_MARGIN = 0.9;

/** @type {Coverage} */
let coverage = "full";
/** @type {FetchState | null} */
let running = null;

byID("go-home").addEventListener("click", () => view.go({ map: homeMapPart() }));

/** @param {Coverage} latest */
export function showCoverage(latest) {
  coverage = latest;
  render();
}

/** @param {FetchState | null} state */
export function showProgress(state) {
  running = state?.stage === "running" ? state : null;
  render();
}

function render() {
  const focused = byID("coverage").querySelector("button:focus");
  // The edge of a site is in sight most of the time, and needs no words until the site is not.
  byID("coverage").hidden = settings.site ? coverage !== "none" : coverage === "full" && !running;
  byID("go-home").hidden = !settings.site;
  byID("coverage-text").textContent = running ? `Fetching: ${counting(running.articles, "article")}` : meaning();
  byID("coverage").title = running?.message ?? "";
  byID("swatch").hidden = Boolean(running);
  byID("stop-fetch").hidden = !running || !settings.is_owner;

  const progress = typedByID("fetch-progress", HTMLProgressElement);
  progress.hidden = !running;
  progress.value = running?.fraction ?? 0;

  const button = typedByID("fetch", HTMLButtonElement);
  button.hidden = Boolean(running) || settings.fetch_reach_m === null;
  button.disabled = reach() > REACH_MARGIN * (settings.fetch_reach_m ?? 0);
  button.textContent = button.disabled ? "Zoom in to fetch" : "Fetch this view";

  if (!focused?.closest("[hidden]")) return;
  (running ? byID("stop-fetch") : map.getContainer()).focus();
}

/** @returns {string} */
function meaning() {
  if (settings.site) return "Not in this guide";
  if (coverage === "partial") return "Shaded: not fetched";
  if (coverage === "none") return "Not fetched";
  return chosenWikis().some((wiki) => wiki.is_imported) ? "Imported: may be incomplete" : "Not fetched: only a sample";
}

/** @returns {number} Metres from the middle of the map to its farthest corner, or more. */
function reach() {
  const bounds = map.getBounds();
  const halfWidth = Math.min((bounds.getEast() - bounds.getWest()) / 2, 180);
  const corners = [bounds.getNorth(), bounds.getSouth()];
  return Math.max(...corners.map((lat) => map.distance([map.getCenter().lat, 0], [lat, halfWidth])));
}
