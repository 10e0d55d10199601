// Has the service worker store a site, and tells the user how far that has come.

import { afterNextFrame, byID } from "../dom.js";
import { settings } from "../settings.js";
import { keep, recall } from "../storage.js";

/** @typedef {"storing" | "ready" | "failed" | "update" | "impossible"} Stage */

const RETRY_MILLISECONDS = 20000;

const note = byID("offline");
/** Whether a whole version of the site is stored. */
let isStored = false;
let retry = 0;
/** @type {(Event & {prompt(): void}) | null} Chromium's offer to add the site to the home screen. */
let invitation = null;

window.addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  invitation = /** @type {Event & {prompt(): void}} */ (event);
  byID("install").hidden = note.dataset.stage !== "ready";
});

export function startOffline() {
  if (!settings.site) return;
  byID("close-offline").addEventListener("click", () => {
    if (isStored) keep("told offline", "1");
    note.hidden = true;
  });
  byID("install").addEventListener("click", () => invitation?.prompt());
  const workers = navigator.serviceWorker;
  if (!workers) {
    const cause = isSecureContext ? "this browser stores no sites in this mode" : "it is not served over HTTPS";
    show("impossible", `This guide will not work offline: ${cause}.`);
    return;
  }

  workers.addEventListener("message", ({ data }) => {
    // Another site of the same host has a worker of its own.
    if (data.scope === new URL(".", location.href).href) follow(data);
  });
  let hadWorker = workers.controller !== null;
  workers.addEventListener("controllerchange", () => {
    // The first worker has this page's own version. A later one is about to remove its files.
    if (hadWorker) location.reload();
    hadWorker = true;
  });
  window.addEventListener("online", register);
  document.addEventListener("visibilitychange", () => document.hidden || register());
  // Nothing has been done on a page that has just been opened, so it can change to a newer version at once.
  workers.getRegistration().then((registration) => registration?.waiting?.postMessage("take over"));
  // Storing the site would hold up its first list.
  afterNextFrame(register);
}

/** Stores the site or goes on with that, and looks for a newer one. */
async function register() {
  try {
    const registration = await navigator.serviceWorker.register("offline.js");
    registration.active?.postMessage("check");
    byID("update").onclick = () => registration.waiting?.postMessage("take over");
    await registration.update();
  } catch {
    // Without a network, a stored site is as it should be.
    if (!navigator.serviceWorker.controller && !isStored) follow({ stage: "failed", fraction: 0, isUpdate: false });
  }
}

/** @param {Omit<StorageReport, "scope">} report */
function follow({ stage, fraction, isUpdate, isFull }) {
  if (stage === "failed") {
    clearTimeout(retry);
    retry = setTimeout(register, RETRY_MILLISECONDS);
  }
  if (!isUpdate && stage !== "ready") {
    isStored = false;
    byID("stored").hidden = true;
  }
  if (isUpdate) {
    // Until an update is whole, the old version works as before, and nothing need be said.
    if (stage === "ready") show("update", "A newer version of this guide is stored.");
    note.dataset.update = stage;
  } else if (stage === "storing") {
    show(stage, `Storing this guide for offline use: ${Math.floor(100 * fraction)}%`);
  } else if (stage === "failed") {
    const cause = isFull ? "The browser has no room for it." : "It goes on when the network is back.";
    show(stage, `This guide is not stored yet. ${cause}`);
  } else if (!isStored) {
    isStored = true;
    show(stage, `Ready to use offline.${homeScreenAdvice()}`);
    note.hidden = recall("told offline") !== null;
    byID("stored").hidden = false;
    // Otherwise a browser that is short of room may drop the site, and the user's notes with it.
    navigator.storage?.persist?.();
  }
}

/** @returns {string} Safari makes no offer of its own, and gives a site on the home screen a separate storage. */
function homeScreenAdvice() {
  const isInSafari = "standalone" in navigator && !matchMedia("(display-mode: standalone)").matches;
  return isInSafari ? " To keep it, choose Share and Add to Home Screen, and open it once from there." : "";
}

/**
 * @param {Stage} stage
 * @param {string} text
 */
function show(stage, text) {
  note.hidden = false;
  note.dataset.stage = stage;
  byID("offline-text").textContent = text;
  byID("install").hidden = stage !== "ready" || !invitation;
  byID("update").hidden = stage !== "update";
}
