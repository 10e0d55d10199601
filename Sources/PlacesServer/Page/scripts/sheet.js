// On a phone, the panel is a sheet that a tap or a swipe on its handle enlarges.

import { byID } from "./dom.js";
import * as view from "./view.js";

const SWIPE_PIXELS = 24;

const handle = byID("handle");

export function startSheet() {
  let startY = 0;
  handle.addEventListener("click", () => setLarge(handle.getAttribute("aria-expanded") !== "true"));
  handle.addEventListener("touchstart", (event) => (startY = event.touches[0].clientY), { passive: true });
  handle.addEventListener("touchend", (event) => {
    const rise = startY - event.changedTouches[0].clientY;
    if (Math.abs(rise) > SWIPE_PIXELS) setLarge(rise > 0);
  });
  // Whoever moves the map wants to see it. When it follows a walker, that is no step.
  view.watch(["map"], (isStep) => {
    if (isStep) setLarge(false);
  });
}

/** @param {boolean} isLarge */
export function setLarge(isLarge) {
  byID("panel").classList.toggle("is-large", isLarge);
  handle.setAttribute("aria-expanded", String(isLarge));
}
