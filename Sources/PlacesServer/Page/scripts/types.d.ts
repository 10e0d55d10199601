// The page's source of data, and what it gives, as far as the page reads it.

/** A server, or the files of a site. A call may ignore its signal. */
interface Source {
  settings(): Promise<Settings>;
  status(): Promise<Status>;
  results(question: Question, signal?: AbortSignal): Promise<Results>;
  matches(query: Query, signal?: AbortSignal): Promise<Matches>;
  card(key: string, signal?: AbortSignal): Promise<FullArticle>;
  /** The route that a site came with. */
  ownRoute(): { file: File; drawing: RouteDrawing } | null;
  exported(question: Question, format: string, name: string): Promise<Blob>;

  lists(): Promise<SavedLists>;
  changeLists(change: ListChange): Promise<SavedLists>;

  baseMap(tile: L.Coords, signal: AbortSignal): Promise<BasePaths>;
  ground(tile: L.Coords, filter: Query, signal: AbortSignal): Promise<Ground>;
  streetsAddress(tile: L.Coords): string | null;
  pictureAddress(article: Identified): string;
}

/** With a file, it asks what lies along that route. Otherwise it is a viewport's. */
interface Question {
  query: Query;
  file?: File;
}

interface ListChange extends Partial<Position> {
  action: "save" | "remove" | "move" | "addPlace" | "nameList" | "removeList";
  list?: string | null;
  /** The entry's article. */
  key?: string;
  note?: string;
  index?: number;
  /** Of a new place. */
  title?: string;
  /** Of a new or renamed list. */
  name?: string;
}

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
  wikidata: string | null;
  /** Only the rows of a whole list have these. */
  note?: string | null;
  vanished?: boolean;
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
  extract: string | null;
  picture: PictureCredit | null;
  translations: Identified[];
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
  route?: RouteDrawing;
}

interface RouteDrawing {
  name: string;
  length_m: number;
  lines: [lat: number, lon: number, elevation?: number][][];
  waypoints: (Position & { name: string | null; elevation: number | null; note: string | null; symbol: string | null })[];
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
  is_vector: boolean;
  /** Null for a file, whose tiles the source has. */
  template: string | null;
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
  opens_on_sights: boolean;
  /** Only a site has it. All of its places lie within the radius. */
  site?: Position & { title: string; radius_m: number; min_zoom: number };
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

/** The file that a site's page reads first. Files are given by their addresses, and tiles as `zoom/column/row`. */
interface SiteData {
  settings: Settings;
  /** Best first. */
  articles: SiteArticle[];
  /** In the order of the articles. */
  cards: { files: string[]; per_file: number };
  names: string;
  base_map: Record<string, string | undefined>;
  streets: Record<string, string | undefined>;
  ground: { zoom: number; side: number; masks: Record<string, number[]> };
  entries: Omit<SavedEntry, "vanished">[];
  route: RouteDrawing | null;
  /** An article's remoteness is its distance plus the margin, times its stretch. */
  remoteness: { margin: number; stretch_of_own_place: number };
}

interface SiteArticle extends Article {
  stretch: number;
  country: string | null;
  picture: string | null;
  /** On the square of the whole map. The page works these out. */
  x: number;
  y: number;
}

/** What the worker that draws streets is asked for. Lengths are in the page's pixels. */
interface StreetJob {
  /** The stored tiles under the picture, and where each lies on it. */
  tiles: { address: string; left: number; top: number; side: number }[];
  zoom: number;
  width: number;
  height: number;
  pixelRatio: number;
  palette: Record<string, string>;
  /** With these, names are written around them. Without, the ground is drawn. */
  obstacles: { left: number; top: number; right: number; bottom: number }[] | null;
}

interface DrawnStreets {
  /** Null if there was nothing to draw. */
  picture: ImageBitmap | null;
  names: string[];
  /** Whether the tiles are of a known schema. Null if they are empty. */
  isKnown: boolean | null;
}

// Debian's TypeScript is older than these.

declare class OffscreenCanvas {
  constructor(width: number, height: number);
  width: number;
  height: number;
  getContext(kind: "2d", options: object): CanvasRenderingContext2D;
  transferToImageBitmap(): ImageBitmap;
}

declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: "gzip");
}
