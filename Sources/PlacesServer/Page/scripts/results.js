// Asks for what the list and the pins are to show, and hands it to them and to the note on coverage.

import { Latest } from "./api.js";
import { showCardFacts } from "./card.js";
import { showCoverage } from "./coverage.js";
import { byID, make } from "./dom.js";
import { FILTER_PARTS, chosenWikis, filterQuery } from "./filters.js";
import { rows, showList } from "./list.js";
import { map, viewport } from "./map.js";
import { announce, attempt, counting } from "./messages.js";
import { origin, originName, spot } from "./origin.js";
import { showPassedOver } from "./passed-over.js";
import { arrangePinsSoon, showPins } from "./pins.js";
import { watchOwnPosition } from "./position.js";
import { openRoute } from "./route.js";
import { inListOrder, watchSaved } from "./saved.js";
import { settings } from "./settings.js";
import { source } from "./source.js";
import * as view from "./view.js";

/** @typedef {"around" | "saved" | "route" | "view"} Subject What the list is of. */

const PAGE_SIZE = 50;
const PAGE_SIZE_OF_STRETCH = 5;
const MAXIMUM_PAGE_COUNT = 20;
/** The most that a server lists. */
const MAXIMUM_LIST_LENGTH = 10000;
const AROUND_RADIUS = "50000m";
/** Cells are 64 pixels wide, or twice that and so on if they would be more than this. */
const MAXIMUM_CELL_COUNT = 420;

const requests = new Latest();
let pageCount = 1;

export function startResults() {
  map.on("moveend", () => {
    arrangePinsSoon();
    if (subject() === "view") restart();
    else if (subject() !== "route") attempt(loadResults());
  });
  view.watch([...FILTER_PARTS, "route", "along", "spot"], restart);
  watchOwnPosition(() => (subject() === "route" ? showCardFacts() : attempt(loadResults())));
  watchSaved(() => {
    if (filterQuery().saved) attempt(loadResults());
  });
  byID("more").addEventListener("click", () => attempt(showMore()));
  restart();
}

/** @returns {Subject} */
export function subject() {
  if (view.get("sort") === "here") return "around";
  if (filterQuery().saved) return "saved";
  return openRoute() ? "route" : "view";
}

/** @returns {Question} What the list is the answer to. */
export function listQuestion() {
  const filter = filterQuery();
  const route = subject() === "route" ? openRoute() : null;
  if (route) return { query: { ...route.query, limit: pageCount * PAGE_SIZE_OF_STRETCH, ...filter }, file: route.file };
  const limit = subject() === "saved" ? MAXIMUM_LIST_LENGTH : pageCount * PAGE_SIZE;
  const { lat, lon } = origin();
  const around = { lat: lat.toFixed(6), lon: lon.toFixed(6), radius: AROUND_RADIUS, sort: "here" };
  return { query: { bbox: viewport(), ...(subject() === "around" && around), limit, ...filter } };
}

export function restart() {
  pageCount = 1;
  attempt(loadResults());
}

export async function loadResults() {
  const { query, file } = listQuestion();
  const signal = requests.start();
  const results = await source.results({ query: file ? query : { ...query, cells: cellZoom() }, file }, signal);
  if (signal.aborted) return;

  const { articles, coverage } = results;
  const isFiltered = Boolean(query.sights || query.kind || query.country || query.lang);
  const listed = subject() === "saved" ? inListOrder(articles, isFiltered) : articles;
  showCoverage(coverage);
  // A route's list is in the order of travel.
  showPins(file ? [...articles].sort((one, other) => (other.score ?? 0) - (one.score ?? 0)) : articles, results.pins);
  showList(listed);
  showPassedOver(results.passed_over);
  showCardFacts();
  byID("results-title").textContent = title(query);
  byID("more").hidden = articles.length < Number(query.limit) || pageCount >= MAXIMUM_PAGE_COUNT;
  const emptiness = emptyText(coverage, query, isFiltered);
  byID("empty").hidden = listed.length > 0;
  byID("empty").textContent = emptiness;
  showCredits();
  announce(listed.length > 0 ? `${counting(listed.length, "place")}. The first: ${listed[0].title}` : emptiness);
}

function showCredits() {
  const credits = chosenWikis().map((wiki) => wiki.credit);
  if (byID("credits").textContent === credits.join("")) return;
  byID("credits").replaceChildren(...credits.map((credit) => make("p", {}, credit)));
}

async function showMore() {
  const earlier = new Set(rows().map((row) => row.dataset.key));
  pageCount += 1;
  await loadResults();
  const added = rows().find((row) => !earlier.has(row.dataset.key));
  if (!added) byID("more").hidden = true;
  (added ?? rows().pop())?.focus();
}

/** @returns {number} */
function cellZoom() {
  const { x, y } = map.getSize();
  const doublings = Math.ceil(Math.log2((x * y) / 64 ** 2 / MAXIMUM_CELL_COUNT) / 2);
  return map.getZoom() + 2 - Math.min(Math.max(doublings, 0), 2);
}

/**
 * @param {Query} query
 * @returns {string}
 */
function title(query) {
  const things = query.sights ? "sights" : "places";
  const titles = {
    around: spot() ? "Around here" : `Around ${originName()}`,
    saved: String(query.list ?? `Saved ${things}`),
    route: `Top ${things} on the way`,
    view: `Top ${things} in view`,
  };
  return titles[subject()];
}

/**
 * @param {Coverage} coverage
 * @param {Query} query
 * @param {boolean} isFiltered
 * @returns {string}
 */
function emptyText(coverage, query, isFiltered) {
  if (query.saved && (isFiltered || query.sort)) return "Nothing that you have saved passes the other filters.";
  if (query.saved) return "Nothing is saved yet. A place's card has the button to save it.";
  const sort = query.sights || query.kind ? "articles of these kinds" : "articles";
  const what = query.country ? `${sort} in this country` : sort;
  if (settings.site) return `This guide has no ${what} here.`;
  if (coverage === "full") return `There are no ${what} here.`;
  const canBeTold = settings.is_owner && settings.fetch_reach_m === null;
  const hint = canBeTold ? " Start the server with --fetch to get them from this page." : "";
  const share = coverage === "partial" ? "not all" : "none";
  return `No ${what} are stored here, but Wikipedia may have some: ${share} of this was fetched.${hint}`;
}
