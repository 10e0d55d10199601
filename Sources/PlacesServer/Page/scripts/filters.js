// The row of filters under the search box.

import { kindBadge, kindName, languageName } from "./articles.js";
import { byID, closeWhenLeft, make, typedByID } from "./dom.js";
import { goToOwnPosition } from "./position.js";
import { chosenList } from "./saved.js";
import { settings, wikiNamed } from "./settings.js";
import { keep, recall } from "./storage.js";
import * as view from "./view.js";

/** @type {import("./view.js").Part[]} */
export const FILTER_PARTS = ["sights", "kind", "country", "lang", "saved", "list", "sort"];

const kindMenu = typedByID("kinds", HTMLDetailsElement);
const country = typedByID("country", HTMLSelectElement);
const language = typedByID("language", HTMLSelectElement);

/** What an address means that does not say whether it is of sights. */
let opensOnSights = false;

export function startFilters() {
  opensOnSights = (recall("sights") ?? (settings.opens_on_sights ? "1" : "0")) === "1";
  for (const { name, is_sight: isSight } of settings.kinds) {
    const box = make("input", { type: "checkbox", value: name });
    byID(isSight ? "sight-kinds" : "other-kinds").append(make("label", {}, box, kindBadge(name), kindName(name)));
  }
  kindMenu.addEventListener("change", () => {
    const kinds = kindBoxes().filter((box) => box.checked);
    view.go({ kind: kinds.map((box) => box.value).join(","), sights: null, article: null });
  });
  closeWhenLeft(kindMenu);
  byID("everything").addEventListener("click", () => chooseSights("0"));
  byID("sights").addEventListener("click", () => chooseSights("1"));
  byID("here").addEventListener("click", () => {
    const wasOn = isAroundUser();
    view.go({ sort: wasOn ? null : "here", spot: null, saved: null, list: null, article: null });
    if (!wasOn) goToOwnPosition();
  });
  const countries = [...settings.countries].sort((left, right) => left.name.localeCompare(right.name));
  country.append(new Option("Anywhere", ""), ...countries.map(({ name, code }) => new Option(name, code)));
  country.hidden = countries.length < 2;
  country.addEventListener("change", () => view.go({ country: country.value, article: null }));
  language.addEventListener("change", () => view.go({ lang: language.value, article: null }));
  view.watch([...FILTER_PARTS, "spot"], showFilters);
  showFilters();
}

/** @returns {Query} What the address asks for, less what this server does not have. */
export function filterQuery() {
  return {
    sights: showsSights() ? 1 : null,
    kind: chosenKinds().join(",") || null,
    country: chosenCountry(),
    lang: chosenLanguage(),
    saved: settings.is_owner && view.get("saved") ? 1 : null,
    list: chosenList(),
  };
}

/** @returns {Wiki[]} */
export function chosenWikis() {
  return settings.wikis.filter((wiki) => wiki.name === (chosenLanguage() ?? wiki.name));
}

/** @returns {string | null} */
export function chosenLanguage() {
  return wikiNamed(view.get("lang") ?? "")?.name ?? null;
}

export function showFilters() {
  const kinds = chosenKinds();
  byID("everything").setAttribute("aria-pressed", String(!showsSights() && kinds.length === 0));
  byID("sights").setAttribute("aria-pressed", String(showsSights()));
  byID("here").setAttribute("aria-pressed", String(isAroundUser()));
  byID("saved").setAttribute("aria-pressed", String(Boolean(view.get("saved"))));
  byID("saved").hidden = !settings.is_owner;

  for (const box of kindBoxes()) box.checked = kinds.includes(box.value);
  kindMenu.classList.toggle("is-set", kinds.length > 0);
  byID("kinds-label").textContent = kinds.length > 0 ? `Kinds (${kinds.length})` : "Kinds";

  country.value = chosenCountry() ?? "";

  language.hidden = settings.wikis.length < 2;
  // A browser takes a while to load the names of languages.
  if (language.hidden) return;
  const options = settings.wikis.map((wiki) => new Option(languageName(wiki.name), wiki.name));
  language.replaceChildren(new Option("All languages", ""), ...options);
  language.value = chosenLanguage() ?? "";
}

/** @param {"0" | "1"} choice */
function chooseSights(choice) {
  // Narrowing a list is not how the user wants the map to open.
  if (!view.get("saved")) keep("sights", choice);
  view.go({ sights: choice, kind: null, article: null });
}

/** @returns {boolean} */
function showsSights() {
  const choice = view.get("sights");
  return choice ? choice !== "0" : opensOnSights && !view.get("kind") && !view.get("saved");
}

/** @returns {boolean} */
function isAroundUser() {
  return view.get("sort") === "here" && !view.get("spot");
}

/** @returns {string | null} */
function chosenCountry() {
  return settings.countries.find(({ code }) => code === view.get("country"))?.code ?? null;
}

/** @returns {string[]} */
function chosenKinds() {
  const listed = (view.get("kind") ?? "").split(",");
  return settings.kinds.map((kind) => kind.name).filter((name) => listed.includes(name));
}

/** @returns {HTMLInputElement[]} */
function kindBoxes() {
  return [...kindMenu.querySelectorAll("input")];
}
