// The page's data, as `placesdb serve` gives it.

import { address, ask, send } from "./api.js";
import { identity, keyOf } from "./keys.js";

/** @type {Record<ListChange["action"], [method: string, path: string]>} */
const LIST_ROUTES = {
  save: ["PUT", "map/saved"],
  remove: ["DELETE", "map/saved"],
  move: ["PUT", "map/saved/order"],
  addPlace: ["PUT", "map/saved/place"],
  nameList: ["PUT", "map/lists"],
  removeList: ["DELETE", "map/lists"],
};

/** @type {Source} */
export const serverSource = {
  settings: () => ask("map/settings"),
  status: () => ask("map/status"),
  results: ({ query, file }, signal) =>
    file ? ask("map/route", query, { method: "POST", body: file, signal }) : ask("map/screen", query, { signal }),
  matches: (query, signal) => ask("map/find", query, { signal }),
  card: (key, signal) => ask("map/card", identity(key), { signal }),
  ownRoute: () => null,
  exported,

  lists: () => ask("v1/saved"),
  changeLists({ action, key, note, ...query }) {
    const [method, path] = LIST_ROUTES[action];
    // No body at all would leave the note as it is.
    const body = note === "" ? " " : note;
    return ask(path, { ...(key && identity(key)), ...query }, { method, body, keepalive: true });
  },

  baseMap: ({ z, x, y }, signal) => ask("map/base", { z, x, y }, { signal }),
  ground: ({ z, x, y }, filter, signal) => ask("map/ground", { z, x, y, ...filter }, { signal }),
  streetsAddress: ({ z, x, y }) => address("map/streets", { z, x, y }),
  pictureAddress: (article) => address("v1/picture", identity(keyOf(article))),
};

/** @type {Source["exported"]} */
async function exported({ query, file }, format, name) {
  const { bbox, radius, lang, list, saved, lat } = query;
  const options = file ? { method: "POST", body: file } : {};
  if (format === "zip") {
    // The server names the site of a view, since the page's name for it may be that of a place of the user's.
    return (await send("map/site", { ...(file ? { radius, name } : { bbox }), lang, list }, options)).blob();
  }
  // What goes to a phone is read there, perhaps without a network.
  const form = { format, "with-text": ["gpx", "kml", "kmz"].includes(format) ? 1 : null };
  const named = { ...query, ...form, name };
  if (file) return (await send("v1/along", { ...named, sort: "route" }, options)).blob();
  if (lat !== undefined) return (await send("v1/near", { ...named, bbox: null }, options)).blob();
  return (await (saved ? send("v1/saved", { ...form, list, lang }, options) : send("v1/view", named, options))).blob();
}
