// Saves the list as a file, in any of the commands' formats.

import { send } from "./api.js";
import { byID, closeWhenLeft, make, typedByID } from "./dom.js";
import { attempt } from "./messages.js";
import { listQuestion } from "./results.js";
import { settings } from "./settings.js";
import { setLarge } from "./sheet.js";

/** @type {Record<string, string | undefined>} */
const USES = {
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
  menu.addEventListener("toggle", () => setLarge(menu.open));
  for (const format of new Set([...Object.keys(USES), ...settings.formats])) {
    const name = make("b", {}, extension(format).toUpperCase());
    const use = make("span", { class: "quiet" }, USES[format]);
    const button = make("button", { type: "button", "data-format": format }, name, use);
    button.addEventListener("click", () => attempt(download(format)));
    byID("formats").append(button);
  }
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
  const { query: question, file } = listQuestion();
  // What goes to a phone is read there, perhaps without a network.
  const query = ["gpx", "kml", "kmz"].includes(format) ? { ...question, "with-text": "1" } : question;
  const response = file
    ? await send("v1/along", { ...query, format, sort: "route" }, { method: "POST", body: file })
    : await send("v1/view", { ...query, format }, {});
  // Excel reads a CSV file as UTF-8 only if it starts with a byte-order mark.
  const mark = format === "csv" ? "\ufeff" : "";
  const content = new Blob([mark, await response.blob()], { type: "application/octet-stream" });
  const address = URL.createObjectURL(content);
  make("a", { href: address, download: `places.${extension(format)}` }).click();
  setTimeout(() => URL.revokeObjectURL(address), 60000);
}
