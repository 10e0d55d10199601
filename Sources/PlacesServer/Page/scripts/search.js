// The search box, which offers matches while the user types.

import { Latest } from "./api.js";
import { RowContent, kindBadge } from "./articles.js";
import { byID, make, typedByID } from "./dom.js";
import { chosenLanguage } from "./filters.js";
import { metersBetween } from "./geometry.js";
import { keyOf } from "./keys.js";
import { center, map, mapPart, viewport } from "./map.js";
import { attempt, distanceText, sentence } from "./messages.js";
import { origin } from "./origin.js";
import { settings } from "./settings.js";
import { source } from "./source.js";
import * as view from "./view.js";

/** @typedef {{element: HTMLElement, changes: import("./view.js").Changes}} Choice */

const PAUSE_MILLISECONDS = 100;
/** Farther out, the middle of the map says little about what is near. */
const LEAST_NEAR_ZOOM = 7;
const STREET_ZOOM = 16;
const PLACE_ZOOM = 14;
/** @type {Record<string, number | undefined>} */
const ZOOMS = { region: 7, nature: 11, settlement: 13, park: 14 };

const input = typedByID("search-text", HTMLInputElement);
const requests = new Latest();
/** @type {Choice[]} */
let choices = [];
let active = -1;
let pause = 0;

export function startSearch() {
  if (settings.site) input.placeholder = `Search ${settings.site.title}`;
  input.addEventListener("input", () => {
    interrupt();
    pause = setTimeout(() => attempt(find()), PAUSE_MILLISECONDS);
  });
  input.addEventListener("focus", () => attempt(find()));
  input.addEventListener("blur", close);
  input.addEventListener("keydown", navigate);
  // The box would lose the focus before the click.
  byID("search-popup").addEventListener("mousedown", (event) => event.preventDefault());
  byID("search").addEventListener("submit", (event) => {
    event.preventDefault();
    attempt(submit());
  });
}

async function find() {
  const position = map.getZoom() >= LEAST_NEAR_ZOOM ? center() : null;
  const query = { q: input.value, lang: chosenLanguage(), bbox: viewport(), ...position };
  const signal = requests.start();
  const { places, articles, problem } = await source.matches(query, signal);
  if (signal.aborted) throw new DOMException("Overtaken", "AbortError");
  choices = [...places.map(placeChoice), ...articles.map(articleChoice)];
  choices.forEach((choice, index) => {
    choice.element.id = `match-${index}`;
    choice.element.addEventListener("click", () => choose(choice));
  });
  byID("matches").replaceChildren(...choices.map((choice) => choice.element));
  const isInVain = choices.length === 0 && input.value.trim() !== "";
  byID("search-note").textContent = isInVain ? sentence(problem ?? "Nothing that is stored has such a name") : "";
  activate(-1);
  setOpen(choices.length > 0 || isInVain);
}

/** Enter takes the first match, even if it comes before the matches do. A namesake on the screen is first. */
async function submit() {
  if (active < 0 && input.value.trim() === "") return;
  if (active < 0) {
    clearTimeout(pause);
    await find();
  }
  if (choices.length > 0) choose(choices[Math.max(active, 0)]);
}

/** @param {Choice} choice */
function choose({ changes }) {
  input.value = "";
  close();
  if (!changes.article) map.getContainer().focus();
  view.go(changes);
}

/** @param {KeyboardEvent} event */
function navigate(event) {
  if (event.key === "Escape" && !byID("search-popup").hidden) {
    close();
  } else if (event.key === "ArrowDown" && choices.length > 0) {
    activate((active + 1) % choices.length);
  } else if (event.key === "ArrowUp" && choices.length > 0) {
    activate((Math.max(active, 0) || choices.length) - 1);
  } else {
    return;
  }
  event.preventDefault();
}

/** @param {number} index Below zero for none. */
function activate(index) {
  active = index;
  choices.forEach(({ element }, own) => element.setAttribute("aria-selected", String(own === index)));
  if (index < 0) {
    input.removeAttribute("aria-activedescendant");
    return;
  }
  setOpen(true);
  input.setAttribute("aria-activedescendant", choices[index].element.id);
  choices[index].element.scrollIntoView({ block: "nearest" });
}

/** Drops the search that is under way. Its predecessor's matches stay in sight. */
function interrupt() {
  clearTimeout(pause);
  requests.start();
  activate(-1);
}

function close() {
  interrupt();
  setOpen(false);
}

/** @param {boolean} isOpen */
function setOpen(isOpen) {
  byID("search-popup").hidden = !isOpen;
  input.setAttribute("aria-expanded", String(isOpen));
}

/**
 * @param {Position & {name: string}} place
 * @returns {Choice}
 */
function placeChoice(place) {
  const text = make("span", { class: "row-text" }, make("span", { class: "row-title", dir: "auto" }, place.name));
  const distance = make("span", { class: "quiet" }, distanceText(metersBetween(origin(), place)));
  return {
    element: make("li", { class: "row", role: "option" }, kindBadge(null), text, distance),
    changes: { map: mapPart(place, PLACE_ZOOM), spot: `${place.lat},${place.lon}`, article: null, route: null },
  };
}

/**
 * @param {Article} article
 * @returns {Choice}
 */
function articleChoice(article) {
  const element = make("li", { class: "row", role: "option" });
  new RowContent(element).show(article, distanceText(metersBetween(origin(), article)));
  const zoom = Math.max(ZOOMS[article.kind ?? "settlement"] ?? STREET_ZOOM, map.getMinZoom());
  return {
    element,
    changes: { map: mapPart(article, zoom), spot: null, article: keyOf(article) },
  };
}
