// Fetches the view from the wiki: the estimate, the start and the end.

import { Latest, ask } from "./api.js";
import { showProgress } from "./coverage.js";
import { byID, typedByID } from "./dom.js";
import { chosenLanguage } from "./filters.js";
import { viewport } from "./map.js";
import { attempt, counting, sentence, toast } from "./messages.js";

const EXTRAS_LIMIT = 100;
/** Past this, Wikimedia asks that its dumps be used. */
const LONG_SECONDS = 3600;

const dialog = typedByID("estimate", HTMLDialogElement);
const startButton = typedByID("start-fetch", HTMLButtonElement);
const requests = new Latest();
/** @type {Query} */
let order = {};
let isRunning = false;

export function startFetching() {
  byID("fetch").addEventListener("click", estimate);
  byID("stop-fetch").addEventListener("click", () => {
    attempt(ask("map/fetch", {}, { method: "DELETE" }).then(followFetch));
  });
  dialog.addEventListener("keydown", (event) => event.stopPropagation());
  dialog.addEventListener("close", () => {
    requests.start();
    if (dialog.returnValue !== "start") return;
    const extras = typedByID("extras", HTMLInputElement).checked ? EXTRAS_LIMIT : 0;
    attempt(ask("map/fetch", { ...order, extras }, { method: "POST" }).then(followFetch));
  });
}

/** @returns {boolean} */
export function isFetching() {
  return isRunning;
}

/** @param {FetchState | null} state */
export function followFetch(state) {
  if (isRunning && state && state.stage !== "running") toast(outcome(state));
  isRunning = state?.stage === "running";
  showProgress(state);
}

async function estimate() {
  const text = byID("estimate-text");
  order = { bbox: viewport(), lang: chosenLanguage() };
  text.textContent = "Asking the wiki how much there is…";
  byID("extras-choice").hidden = true;
  startButton.disabled = true;
  dialog.returnValue = "";
  dialog.showModal();
  const signal = requests.start();
  try {
    /** @type {Estimate} */
    const found = await ask("map/estimate", { ...order, extras: EXTRAS_LIMIT }, { method: "POST", signal });
    text.textContent = estimateText(found);
    const extraTime = timeText(found.extras_seconds);
    byID("extras-text").textContent = `Also text and pictures for the best ${EXTRAS_LIMIT} (${extraTime} more)`;
    byID("extras-choice").hidden = false;
    startButton.disabled = false;
  } catch (error) {
    if (!signal.aborted && error instanceof Error) text.textContent = sentence(error.message);
  }
}

/**
 * @param {Estimate} estimate
 * @returns {string}
 */
function estimateText({ hosts, articles, seconds }) {
  const source = hosts.join(" and ");
  const advice = seconds > LONG_SECONDS ? " For so much, import the wiki's dumps instead, or zoom in." : "";
  const time = `${timeText(seconds)}.${advice}`;
  if (articles === null) return `${source} cannot count its articles. It will take at least ${time}`;
  return `About ${counting(Number(articles.toPrecision(2)), "article")} from ${source}, in about ${time}`;
}

/**
 * @param {number} seconds
 * @returns {string}
 */
function timeText(seconds) {
  if (seconds < 90) return counting(Math.ceil(seconds), "second");
  return seconds < 5400 ? counting(Math.round(seconds / 60), "minute") : counting(Math.round(seconds / 3600), "hour");
}

/**
 * @param {FetchState} state
 * @returns {string}
 */
function outcome({ stage, articles, message }) {
  if (stage === "failed") return `The fetch is not complete: ${message}`;
  return stage === "done" ? `Fetched ${counting(articles, "article")}` : "Stopped. What was fetched is kept.";
}
