// What the server sends, as far as the page reads it.

interface Position {
  lat: number;
  lon: number;
}

interface Identified extends Position {
  wiki: string;
  page_id: number | null;
  title: string;
}

/** An article as a pin or a row has it. */
interface Article extends Identified {
  description: string | null;
  kind: string | null;
  has_picture: boolean;
  /** For a pin, the articles in its cell. It stops at 100. */
  count?: number;
  along_m?: number;
  score?: number;
}

/** An article as its card has it. */
interface FullArticle extends Identified, Position {
  description: string | null;
  kind: string | null;
  wikidata: string | null;
  country_name: string | null;
  region_name: string | null;
  url: string;
  app_url: string;
  geo_uri: string;
  extract?: string;
  picture?: PictureCredit;
}

interface SavedEntry extends Identified {
  wikidata: string | null;
  list: string;
  note: string | null;
  own_place: boolean;
  vanished: boolean;
}

interface SavedList {
  name: string;
  count: number;
}

interface SavedLists {
  articles: SavedEntry[];
  lists: SavedList[];
}

interface PictureCredit {
  author: string | null;
  licence: string | null;
  file_page: string | null;
  licence_url: string | null;
}

type Coverage = "full" | "partial" | "none" | "unknown";

/** What the list and the pins show: a view's articles, or a route's. */
interface Results {
  coverage: Coverage;
  articles: Article[];
  /** The best articles that a filter by kind left out for having no kind. */
  passed_over: Article[];
  pins?: Article[];
  lines?: [number, number][][];
  length_m?: number;
}

interface Matches {
  places: (Position & { name: string })[];
  articles: Article[];
  problem: string | null;
}

interface Wiki {
  name: string;
  language: string | null;
  credit: string;
  licence: string | null;
  is_sample: boolean;
  is_imported: boolean;
}

interface Streets {
  template: string;
  attribution: string;
  min_zoom: number;
  max_zoom: number;
  enlarged_zoom: number;
}

interface Settings {
  wikis: Wiki[];
  kinds: { name: string; is_sight: boolean }[];
  countries: { code: string; name: string }[];
  formats: string[];
  home: [west: number, south: number, east: number, north: number];
  base_map: { credit: string; max_zoom: number };
  streets: Streets | null;
  /** Whether the server took the page's token. Only then is there a saved list, and can anything be changed. */
  is_owner: boolean;
  /** Null where nothing can be fetched. */
  fetch_reach_m: number | null;
}

interface FetchState {
  stage: "running" | "done" | "cancelled" | "failed";
  fraction: number;
  articles: number;
  message: string | null;
}

interface Status {
  revision: number;
  fetch: FetchState | null;
}

interface Estimate {
  hosts: string[];
  articles: number | null;
  seconds: number;
  extras_seconds: number;
}

interface Ground {
  side: number;
  /** How many cells in turn are not fetched and fetched. */
  runs: number[];
  /** x, y, x, y and so on. Null where there is a map to show. */
  dots: number[] | null;
}

interface BasePaths {
  land: string;
  borders: string;
  rivers: string;
}

type Query = Record<string, string | number | null | undefined>;
