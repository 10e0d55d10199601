// Asks for what the view or the route holds, and hands it to the pins, the list and the note on coverage.

import { Latest, ask } from "./api.js";
import { showCardFacts } from "./card.js";
import { showCoverage } from "./coverage.js";
import { byID, make } from "./dom.js";
import { FILTER_PARTS, chosenWikis, filterQuery } from "./filters.js";
import { rows, showList } from "./list.js";
import { map, viewport } from "./map.js";
import { announce, attempt, counting } from "./messages.js";
import { showPassedOver } from "./passed-over.js";
import { arrangePins, showPins } from "./pins.js";
import { openRoute, showRoute } from "./route.js";
import { settings } from "./settings.js";
import * as view from "./view.js";

const PAGE_SIZE = 50;
const PAGE_SIZE_OF_STRETCH = 5;
const MAXIMUM_PAGE_COUNT = 20;
/** Cells are 64 pixels wide, or twice that and so on if they would be more than this. */
const MAXIMUM_CELL_COUNT = 420;

const requests = new Latest();
let pageCount = 1;

export function startResults() {
  map.on("moveend", () => {
    arrangePins();
    if (!openRoute()) restart();
  });
  view.watch([...FILTER_PARTS, "route", "along", "spot"], restart);
  byID("more").addEventListener("click", () => attempt(showMore()));
  restart();
}

/** @returns {{query: Query, file: Blob | undefined}} What the list is the answer to. */
export function listQuestion() {
  const route = openRoute();
  const area = route?.query ?? { bbox: viewport(), sort: view.get("sort") === "here" ? "here" : null };
  const limit = pageCount * (route ? PAGE_SIZE_OF_STRETCH : PAGE_SIZE);
  return { query: { ...area, limit, ...filterQuery() }, file: route?.file };
}

export function restart() {
  pageCount = 1;
  attempt(loadResults());
}

export async function loadResults() {
  const { query, file } = listQuestion();
  const signal = requests.start();
  /** @type {Results} */
  const results = file
    ? await ask("map/route", query, { method: "POST", body: file, signal })
    : await ask("map/screen", { ...query, cells: cellZoom() }, { signal });

  const { articles, coverage } = results;
  showCoverage(coverage);
  showRoute(results);
  showPins(results.pins ?? [...articles].sort((one, other) => (other.score ?? 0) - (one.score ?? 0)));
  showList(articles);
  showPassedOver(results.passed_over);
  showCardFacts();
  const subject = `${query.saved ? "Saved" : "Top"} ${query.sights ? "sights" : "places"}`;
  const title = `${subject} ${file ? "on the way" : "in view"}`;
  byID("results-title").textContent = query.sort ? "At the middle of the map" : title;
  byID("more").hidden = articles.length < Number(query.limit) || pageCount >= MAXIMUM_PAGE_COUNT;
  byID("empty").hidden = articles.length > 0;
  byID("empty").textContent = emptyText(coverage, query);
  byID("credits").replaceChildren(...chosenWikis().map((wiki) => make("p", {}, wiki.credit)));
  const [first] = articles;
  announce(first ? `${counting(articles.length, "place")}. The first: ${first.title}` : emptyText(coverage, query));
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
 * @param {Coverage} coverage
 * @param {Query} query
 * @returns {string}
 */
function emptyText(coverage, query) {
  const isFiltered = query.sights || query.kind || query.country || query.lang;
  if (query.saved && isFiltered) return "Nothing saved here passes the other filters.";
  if (query.saved) return "Nothing that you have saved is here. A place's card has the button to save it.";
  const sort = query.sights || query.kind ? "articles of these kinds" : "articles";
  const what = query.country ? `${sort} in this country` : sort;
  if (coverage === "full") return `There are no ${what} here.`;
  const canBeTold = settings.is_owner && settings.fetch_reach_m === null;
  const hint = canBeTold ? " Start the server with --fetch to get them from this page." : "";
  const share = coverage === "partial" ? "not all" : "none";
  return `No ${what} are stored here, but Wikipedia may have some: ${share} of this was fetched.${hint}`;
}
