// The page's data, as a static site has it. One file has all articles, and so every question is answered here.

import { keyOf } from "../keys.js";
import { storedTile } from "../streets/zooms.js";
import { Catalogue } from "./catalogue.js";
import { writeExport } from "./exports.js";
import { Finder } from "./finder.js";
import { SiteGround } from "./site-ground.js";
import { Lists } from "./site-lists.js";
import { readRoute } from "./routes.js";

/** @implements {Source} */
export class SiteSource {
  /** @param {string} address Of the file with the articles. */
  constructor(address) {
    /** @type {Map<string, Promise<any>>} */
    this.files = new Map();
    /** @type {SiteData | null} For the calls that cannot wait, none of which comes before the settings. */
    this.data = null;
    /** @type {Map<string, SiteArticle>} */
    this.byKey = new Map();
    /** @type {Finder | null} */
    this.finder = null;
    /** @type {WeakMap<File, Promise<RouteDrawing>>} */
    this.routes = new WeakMap();
    this.loaded = this.read(address).then((/** @type {SiteData} */ data) => {
      this.data = data;
      for (const article of data.articles) this.byKey.set(keyOf(article), article);
      const lists = new Lists(data, this.byKey);
      return { data, lists, catalogue: new Catalogue(data, lists), ground: new SiteGround(data.ground) };
    });
  }

  async settings() {
    return (await this.loaded).data.settings;
  }

  async status() {
    return { revision: (await this.loaded).lists.revision, fetch: null };
  }

  /** @type {Source["results"]} */
  async results({ query, file }) {
    const { catalogue, ground } = await this.loaded;
    if (!file) return { ...catalogue.screen(query), coverage: ground.coverage(String(query.bbox)) };
    const route = await this.routeIn(file);
    return { ...catalogue.along(route, query), route, coverage: "partial" };
  }

  /** @type {Source["matches"]} */
  async matches(query) {
    const { data, catalogue } = await this.loaded;
    const names = await this.read(data.names);
    this.finder = this.finder ?? new Finder(catalogue, names);
    return this.finder.matches(query);
  }

  /** @type {Source["card"]} */
  async card(key) {
    const { data, lists } = await this.loaded;
    const article = this.byKey.get(key);
    if (article) {
      const rank = data.articles.indexOf(article);
      const { files, per_file: count } = data.cards;
      return (await this.read(files[Math.floor(rank / count)]))[rank % count];
    }
    const place = lists.ownPlaces().find((one) => keyOf(one) === key);
    if (!place) throw new Error("This guide has no such article");
    const absent = { country_name: null, region_name: null, extract: null, picture: null, url: "", app_url: "" };
    return { ...place, ...absent, geo_uri: `geo:${place.lat},${place.lon}`, translations: [] };
  }

  ownRoute() {
    const drawing = this.data?.route;
    if (!drawing) return null;
    const file = new File([], drawing.name);
    this.routes.set(file, Promise.resolve(drawing));
    return { file, drawing };
  }

  /** @type {Source["exported"]} */
  async exported(question, format, name) {
    const { data, lists } = await this.loaded;
    const { list, saved, lat } = question.query;
    const entries = lists.all().articles.filter((entry) => !list || entry.list === list);
    const { articles, route } = await this.results(question);
    const isList = saved && lat === undefined;
    const items = (isList ? entries : articles).map(async (place) => ({
      place,
      card: this.byKey.has(keyOf(place)) ? await this.card(keyOf(place)) : null,
      entry: "list" in place ? place : entries.find((entry) => keyOf(entry) === keyOf(place)),
      credit: data.settings.wikis.find((wiki) => wiki.name === place.wiki)?.credit ?? "",
    }));
    return new Blob([writeExport(format, name, await Promise.all(items), route)]);
  }

  async lists() {
    return (await this.loaded).lists.all();
  }

  /** @type {Source["changeLists"]} */
  async changeLists(change) {
    return (await this.loaded).lists.change(change);
  }

  /** @type {Source["baseMap"]} */
  async baseMap({ z, x, y }) {
    const address = (await this.loaded).data.base_map[`${z}/${x}/${y}`];
    return address ? this.read(address) : { land: "", borders: "", rivers: "" };
  }

  /** @type {Source["ground"]} */
  async ground(tile, filter) {
    const { data, catalogue, ground } = await this.loaded;
    const { base_map: baseMap, streets } = data.settings;
    const isDrawn = streets !== null && tile.z >= streets.min_zoom && tile.z <= streets.enlarged_zoom;
    const hasMap = tile.z <= baseMap.max_zoom || (isDrawn && this.streetsAddress(storedTile(tile)) !== null);
    return { ...ground.maskOf(tile), dots: hasMap ? null : catalogue.dotsOn(tile, filter) };
  }

  /** @type {Source["streetsAddress"]} */
  streetsAddress({ z, x, y }) {
    return this.data?.streets[`${z}/${x}/${y}`] ?? null;
  }

  /** @type {Source["pictureAddress"]} */
  pictureAddress(article) {
    return this.byKey.get(keyOf(article))?.picture ?? "";
  }

  /**
   * @param {File} file
   * @returns {Promise<RouteDrawing>}
   */
  routeIn(file) {
    const route = this.routes.get(file) ?? readRoute(file);
    this.routes.set(file, route);
    return route;
  }

  /**
   * @param {string} address Of a JSON file. It is read once, unless that fails.
   * @returns {Promise<any>}
   */
  read(address) {
    const file =
      this.files.get(address) ??
      fetch(address)
        .then((response) => response.json())
        .catch(() => {
          this.files.delete(address);
          throw new Error("That part of the guide is not stored yet, and cannot be fetched. Reload with a network");
        });
    this.files.set(address, file);
    return file;
  }
}
