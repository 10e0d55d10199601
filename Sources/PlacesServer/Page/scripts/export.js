// Saves the list as a file, in any of the commands' formats.

import { byID, closeWhenLeft, make, typedByID } from "./dom.js";
import { chosenLanguage } from "./filters.js";
import { withoutQualifier } from "./labels.js";
import { viewport } from "./map.js";
import { attempt, toast } from "./messages.js";
import { listQuestion, subject } from "./results.js";
import { routeTitle } from "./route.js";
import { allLists, chosenList } from "./saved.js";
import { settings } from "./settings.js";
import { setLarge } from "./sheet.js";
import { source } from "./source.js";

/** @type {Record<string, string | undefined>} */
const USES = {
  zip: "An offline guide",
  gpx: "GPS and hiking apps",
  kml: "Map apps",
  kmz: "Map apps, with pictures",
  csv: "Spreadsheets",
  html: "A page to keep or print",
  geojson: "GIS and web maps",
  gpkg: "GIS, with an index",
  json: "Programs",
  table: "Plain text",
};

const menu = typedByID("export", HTMLDetailsElement);

export function startExport() {
  closeWhenLeft(menu);
  menu.addEventListener("toggle", () => {
    setLarge(menu.open);
    const described = Object.keys(USES).filter((one) => settings.formats.includes(one));
    const formats = new Set([...described, ...settings.formats]);
    if (menu.open) byID("formats").replaceChildren(...[...formats].map(formatButton));
  });
}

/**
 * @param {string} format
 * @returns {HTMLElement}
 */
function formatButton(format) {
  const name = make("b", {}, extension(format).toUpperCase());
  const own = subject() === "route" ? ", with your route" : listForSite() && `, with ${listForSite()} and its notes`;
  const use = make("span", { class: "quiet" }, USES[format], format === "zip" && own);
  const button = make("button", { type: "button", "data-format": format }, name, use);
  button.addEventListener("click", () => attempt(download(format)));
  return button;
}

/** @returns {string | null} The one list that is shown. A site is for others too, so it never gets all lists. */
function listForSite() {
  const filled = allLists().filter(({ count }) => count > 0);
  return subject() === "saved" ? chosenList() ?? (filled.length === 1 ? filled[0].name : null) : null;
}

/**
 * @param {string} format
 * @returns {string}
 */
function extension(format) {
  return format === "table" ? "txt" : format;
}

/** @param {string} format */
async function download(format) {
  menu.open = false;
  menu.querySelector("summary")?.focus();
  const question = listQuestion();
  if (format === "zip") {
    question.query.list = listForSite();
    toast("Making the guide…");
  }
  const name = await exportName(format);
  // Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
  const mark = format === "csv" ? "\ufeff" : "";
  const content = new Blob([mark, await source.exported(question, format, name)], { type: "application/octet-stream" });
  const address = URL.createObjectURL(content);
  make("a", { href: address, download: `${name}.${extension(format)}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
  if (format === "zip") toast("Unpack it on any HTTPS host, and open it once on a phone.");
}

/**
 * @param {string} format
 * @returns {Promise<string>} That of the route, the list, or the place.
 */
async function exportName(format) {
  if (subject() === "route") return routeTitle();
  if (subject() === "saved" && format !== "zip") return chosenList() ?? "Saved";
  const isAround = subject() === "around" && format !== "zip";
  const query = isAround ? listQuestion().query : { bbox: viewport(), lang: chosenLanguage() };
  const { articles } = await source.results({ query: { ...query, limit: isAround ? 1 : 50, cells: 0 } });
  if (articles.length === 0) return settings.site?.title ?? "Places";
  return (isAround ? "Near " : "") + placeName(articles);
}

/**
 * @param {Article[]} best
 * @returns {string} A town that is among the very best, or else the one that several titles end with, or else the best.
 */
function placeName(best) {
  const town = best.slice(0, 3).find(({ kind }) => kind === "settlement");
  const qualifiers = best.flatMap(({ title }) => /, ([^,()]+)$/.exec(title)?.[1] ?? []);
  /** @param {string} name */
  const countOf = (name) => qualifiers.filter((one) => one === name).length;
  const [commonest] = [...qualifiers].sort((one, other) => countOf(other) - countOf(one));
  return !town && countOf(commonest) >= 3 ? commonest : withoutQualifier((town ?? best[0]).title);
}
