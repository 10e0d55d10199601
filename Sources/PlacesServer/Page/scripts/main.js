// Starts each part of the page, and keeps them up with the file.

import { followZoom, startBaseMap } from "./base-map.js";
import { refreshCard, startCard } from "./card.js";
import { byID } from "./dom.js";
import { startExport } from "./export.js";
import { followFetch, isFetching, startFetching } from "./fetching.js";
import { FILTER_PARTS, showFilters, startFilters } from "./filters.js";
import { startGround } from "./ground.js";
import { fillIcons } from "./icons.js";
import { startListEditor } from "./list-editor.js";
import { startMap } from "./map.js";
import { attempt } from "./messages.js";
import { startOrigin } from "./origin.js";
import { startPosition } from "./position.js";
import { loadResults, restart, startResults } from "./results.js";
import { startRoute } from "./route.js";
import { loadSaved, startSaved } from "./saved.js";
import { startSearch } from "./search.js";
import { loadSettings, startSettings } from "./settings.js";
import { startSheet } from "./sheet.js";
import { startOffline } from "./site/offline.js";
import { source } from "./source.js";
import { startStreets } from "./streets/layer.js";
import * as view from "./view.js";

const POLL_MILLISECONDS = 500;
/** Unless a fetch is running, only so many of the turns ask the server. */
const IDLE_TURNS_PER_POLL = 4;

async function start() {
  byID("not-started").remove();
  fillIcons();
  const status = await source.status();
  await startSettings();
  await loadSaved();

  const isFirstView = !view.get("map");
  startMap();
  startBaseMap();
  startStreets();
  startFilters();
  const ground = startGround();
  view.watch(FILTER_PARTS, () => ground.refresh());
  startOrigin();
  startPosition();
  startSaved();
  startListEditor();
  startSearch();
  startRoute(restart, isFirstView);
  startResults();
  startCard();
  startExport();
  startSheet();
  startFetching();
  followFetch(status.fetch);
  startOffline();

  await watchFile(status.revision, async () => {
    await Promise.all([loadSettings(), loadSaved()]);
    showFilters();
    followZoom();
    ground.refresh();
    await Promise.all([loadResults(), refreshCard()]);
  });
}

/**
 * Any process may change the file: an ingest in a terminal shows here as a fetch does.
 * @param {number} firstRevision
 * @param {() => Promise<void>} reload
 */
async function watchFile(firstRevision, reload) {
  let revision = firstRevision;
  for (let turn = 1; ; turn += 1) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    if (document.hidden || (!isFetching() && turn % IDLE_TURNS_PER_POLL !== 0)) continue;
    // A server that is down is told of when the user next asks for something.
    const status = await source.status().catch(() => null);
    if (!status) continue;
    followFetch(status.fetch);
    if (status.revision !== revision) attempt(reload());
    revision = status.revision;
  }
}

attempt(start());
