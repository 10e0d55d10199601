// The files that a site can write by itself. `placesdb saved add` reads each of them back.

/**
 * @typedef {object} Item
 * @property {Identified} place
 * @property {FullArticle | null} card Null for a place of the user's own, or one that has left the site.
 * @property {SavedEntry | undefined} entry
 * @property {string} credit
 */

/**
 * @param {string} format
 * @param {string} name
 * @param {Item[]} items
 * @param {RouteDrawing | undefined} route
 * @returns {string}
 */
export function writeExport(format, name, items, route) {
  if (format === "gpx") return gpx(name, items, route);
  return format === "csv" ? csv(items) : geoJSON(name, items);
}

/** @param {Item} item */
function columnsOf({ place: { title, lat, lon }, card, entry, credit }) {
  const { description = null, kind = null, url = null } = card ?? {};
  const [list, note] = [entry?.list ?? null, entry?.note ?? null];
  return { title, lat, lon, description, kind, url, licence: card && credit, saved: Boolean(entry), list, note };
}

/** @type {(items: Item[]) => string} */
function csv(items) {
  /** @param {string | number | boolean | null} value A spreadsheet would run text that starts as a formula does. */
  function field(value) {
    if (typeof value !== "string") return String(value ?? "");
    const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
    return /[",\r\n]/.test(text) ? `"${text.replace(/"/g, "\"\"")}"` : text;
  }
  const header = "title,lat,lon,description,kind,url,licence,saved,list,note";
  return [header, ...items.map((item) => Object.values(columnsOf(item)).map(field).join(",")), ""].join("\r\n");
}

/** @type {(name: string, items: Item[]) => string} */
function geoJSON(name, items) {
  const features = items.map(columnsOf).map((columns) => ({
    type: "Feature",
    geometry: { type: "Point", coordinates: [columns.lon, columns.lat] },
    properties: { name: columns.title, ...columns },
  }));
  return `${JSON.stringify({ type: "FeatureCollection", name, features })}\n`;
}

/** @type {(name: string, items: Item[], route: RouteDrawing | undefined) => string} */
function gpx(name, items, route) {
  const articles = items.map(({ place, card, entry, credit }) => {
    const paragraphs = [entry?.note, card?.description, card?.extract, card?.url, card && credit].filter(Boolean);
    const own = element("saved", String(Boolean(entry))) + element("list", entry?.list) + element("note", entry?.note);
    const link = card ? `<link href="${escaped(card.url)}"/>` : "";
    const texts = element("name", place.title) + element("desc", paragraphs.join("\n\n"));
    const extensions = `<extensions>${own.replace(/<(\w+)>/g, "<$1 xmlns=\"urn:placesdb\">")}</extensions>`;
    return point("wpt", place.lat, place.lon, texts + link + element("type", entry?.list ?? name) + extensions);
  });
  const waypoints = (route?.waypoints ?? []).map(({ lat, lon, elevation, name: title, note, symbol }) => {
    const texts = element("name", title) + element("desc", note) + element("sym", symbol);
    return point("wpt", lat, lon, element("ele", elevation?.toString()) + texts + element("type", "Waypoints"));
  });
  const segments = (route?.lines ?? []).map((line) => {
    const points = line.map(([lat, lon, elevation]) => point("trkpt", lat, lon, element("ele", elevation?.toString())));
    return `<trkseg>\n${points.join("\n")}\n</trkseg>`;
  });
  return [
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>",
    "<gpx version=\"1.1\" creator=\"placesdb\" xmlns=\"http://www.topografix.com/GPX/1/1\">",
    `<metadata>${element("name", name)}</metadata>`,
    ...articles,
    ...waypoints,
    ...(route ? [`<trk>${element("name", name)}${segments.join("")}</trk>`] : []),
    "</gpx>\n",
  ].join("\n");
}

/** @type {(tag: string, lat: number, lon: number, content: string) => string} GPX takes no exponent. */
function point(tag, lat, lon, content) {
  const [north, east] = [lat, lon].map((degrees) => (Math.abs(degrees) < 1e-6 ? degrees.toFixed(9) : degrees));
  return `<${tag} lat="${north}" lon="${east}">${content}</${tag}>`;
}

/** @type {(tag: string, text: string | null | undefined) => string} */
function element(tag, text) {
  return text ? `<${tag}>${escaped(text)}</${tag}>` : "";
}

/** @type {(text: string) => string} XML cannot hold control characters at all. */
function escaped(text) {
  return text.replace(/[^\t\n\r -\ufffd]/g, " ").replace(/[<>&"]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
