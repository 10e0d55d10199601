// The row of filters under the search box.

import { kindBadge, kindName } from "./articles.js";
import { byID, closeWhenLeft, make, typedByID } from "./dom.js";
import { chosenList } from "./saved.js";
import { settings, wikiNamed } from "./settings.js";
import * as view from "./view.js";

/** @type {import("./view.js").Part[]} */
export const FILTER_PARTS = ["sights", "kind", "country", "lang", "saved", "list", "sort"];

const kindMenu = typedByID("kinds", HTMLDetailsElement);
const country = typedByID("country", HTMLSelectElement);
const language = typedByID("language", HTMLSelectElement);

export function startFilters() {
  for (const { name, is_sight: isSight } of settings.kinds) {
    const box = make("input", { type: "checkbox", value: name });
    byID(isSight ? "sight-kinds" : "other-kinds").append(make("label", {}, box, kindBadge(name), kindName(name)));
  }
  kindMenu.addEventListener("change", () => {
    const kinds = kindBoxes().filter((box) => box.checked);
    view.go({ kind: kinds.map((box) => box.value).join(","), sights: null, article: null });
  });
  closeWhenLeft(kindMenu);
  byID("everything").addEventListener("click", () => view.go({ sights: null, kind: null, article: null }));
  byID("sights").addEventListener("click", () => view.go({ sights: "1", kind: null, article: null }));
  byID("here").addEventListener("click", () => view.go({ sort: view.get("sort") ? null : "here", article: null }));
  const countries = [...settings.countries].sort((left, right) => left.name.localeCompare(right.name));
  country.append(new Option("Anywhere", ""), ...countries.map(({ name, code }) => new Option(name, code)));
  country.addEventListener("change", () => view.go({ country: country.value, article: null }));
  language.addEventListener("change", () => view.go({ lang: language.value, article: null }));
  view.watch(FILTER_PARTS, showFilters);
  showFilters();
}

/** @returns {Query} What the address asks for, less what this server does not have. */
export function filterQuery() {
  return {
    sights: view.get("sights") && 1,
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
  byID("everything").setAttribute("aria-pressed", String(!view.get("sights") && kinds.length === 0));
  byID("sights").setAttribute("aria-pressed", String(Boolean(view.get("sights"))));
  byID("here").setAttribute("aria-pressed", String(view.get("sort") === "here"));
  byID("saved").setAttribute("aria-pressed", String(Boolean(view.get("saved"))));
  byID("saved").hidden = !settings.is_owner;

  for (const box of kindBoxes()) box.checked = kinds.includes(box.value);
  kindMenu.classList.toggle("is-set", kinds.length > 0);
  byID("kinds-label").textContent = kinds.length > 0 ? `Kinds (${kinds.length})` : "Kinds";

  country.value = chosenCountry() ?? "";

  const options = settings.wikis.map((wiki) => new Option(languageName(wiki), wiki.name));
  language.replaceChildren(new Option("All languages", ""), ...options);
  language.value = chosenLanguage() ?? "";
  language.hidden = options.length < 2;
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

/**
 * @param {Wiki} wiki
 * @returns {string} In its own language, where the wiki's name is just its code.
 */
function languageName({ name, language: code }) {
  if (name !== code || !/^[a-z]+$/.test(code)) return name;
  return new Intl.DisplayNames([code], { type: "language" }).of(code) ?? name;
}
