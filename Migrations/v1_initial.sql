-- Format 1. Times are milliseconds since 1970, positions are degrees, and lengths are metres. NULL is unknown.

CREATE TABLE setting (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
INSERT INTO setting VALUES ('folding_version', 1);

CREATE TABLE wiki (
  id           INTEGER PRIMARY KEY,         -- the order in which wikis were added
  name         TEXT NOT NULL UNIQUE,
  server       TEXT NOT NULL,
  article_path TEXT NOT NULL,
  licence      TEXT,
  licence_url  TEXT,
  api          TEXT,                        -- where it was last fetched from
  has_table    INTEGER NOT NULL DEFAULT 0,  -- an imported table says nothing about completeness
  is_sample    INTEGER NOT NULL DEFAULT 0,
  first_packed INTEGER NOT NULL DEFAULT 1,  -- the range of its packed article ids
  last_packed  INTEGER NOT NULL DEFAULT 0
);

-- Ids below 2^30 are packed: numbered best first within each wiki. Higher ids are recent changes.
-- Packing renumbers every row, so only the indexes below refer to an id.
CREATE TABLE article (
  id            INTEGER PRIMARY KEY,
  wiki          INTEGER NOT NULL REFERENCES wiki,
  page_id       INTEGER,
  title         TEXT NOT NULL,
  lat           REAL NOT NULL,
  lon           REAL NOT NULL,
  description   TEXT,
  type          TEXT,
  dim           INTEGER,
  links         INTEGER,
  popularity    REAL,
  languages     INTEGER,
  length        INTEGER,
  wikidata      INTEGER,                    -- the number after the Q
  thumbnail_url TEXT,
  image         TEXT,                       -- the picture's file name
  fetched_at    INTEGER,
  score         REAL NOT NULL,
  title_key     INTEGER NOT NULL            -- a hash of the folded title
);
CREATE UNIQUE INDEX article_page ON article (page_id, wiki) WHERE page_id IS NOT NULL;
CREATE INDEX article_title ON article (title_key);
CREATE INDEX article_wikidata ON article (wikidata) WHERE wikidata IS NOT NULL;

-- Degrees x 10^7. A lower rank is better: the id in packed_index, the score x -10^8 in recent_index.
CREATE VIRTUAL TABLE packed_index USING rtree_i32 (id, south, north, west, east, best, worst);
CREATE VIRTUAL TABLE recent_index USING rtree_i32 (id, south, north, west, east, best, worst);

CREATE VIRTUAL TABLE text_index USING fts5 (
  tokens, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_#'"
);

-- A circle (lat, lon, radius), a box (west, south, east, north) or a corridor (route, radius), cut to its clip.
CREATE TABLE area (
  id     INTEGER PRIMARY KEY,
  kind   TEXT NOT NULL CHECK (kind IN ('circle', 'box', 'corridor')),
  lat    REAL, lon REAL, radius REAL,
  west   REAL, south REAL, east REAL, north REAL,
  clip   INTEGER REFERENCES area CHECK (clip < id),
  digest INTEGER NOT NULL UNIQUE,
  route  BLOB                               -- little-endian doubles: lat, lon, ...; a NaN pair ends a segment
);
CREATE INDEX area_clip ON area (clip) WHERE clip IS NOT NULL;

-- Only 'complete' proves anything. The wiki could not list all of an 'incomplete' area; a pack left part of a
-- 'thinned' one out.
CREATE TABLE coverage (
  id         INTEGER PRIMARY KEY,
  wiki       INTEGER NOT NULL REFERENCES wiki,
  area       INTEGER NOT NULL REFERENCES area,
  state      TEXT NOT NULL CHECK (state IN ('complete', 'incomplete', 'thinned')),
  fetched_at INTEGER NOT NULL
);
CREATE INDEX coverage_area ON coverage (area);
CREATE VIRTUAL TABLE coverage_index USING rtree_i32 (id, south, north, west, east, first_wiki, last_wiki);

-- What each ingest asked for, so that it can be repeated.
CREATE TABLE job (
  id            INTEGER PRIMARY KEY,
  wiki_name     TEXT NOT NULL,
  area          INTEGER NOT NULL REFERENCES area,
  name          TEXT,
  extracts      INTEGER NOT NULL,           -- for how many of the best articles
  thumbnails    INTEGER NOT NULL,
  refresh_since INTEGER,                    -- set while a refresh is unfinished
  UNIQUE (area, wiki_name)
);

-- Pages whose link count came back empty; the next ingest asks once more.
CREATE TABLE unranked (wiki INTEGER NOT NULL REFERENCES wiki, page_id INTEGER NOT NULL, PRIMARY KEY (wiki, page_id))
  WITHOUT ROWID;

CREATE TABLE introduction (
  wiki       INTEGER NOT NULL REFERENCES wiki,
  page_id    INTEGER NOT NULL,
  fetched_at INTEGER NOT NULL,
  text       TEXT NOT NULL,                 -- empty where the article has none
  UNIQUE (wiki, page_id)
);

CREATE TABLE picture (
  url        TEXT PRIMARY KEY,
  fetched_at INTEGER NOT NULL,
  media_type TEXT,
  author     TEXT,
  licence    TEXT,
  file_page  TEXT,
  data       BLOB                           -- NULL where the address gave no usable picture
);

CREATE TABLE location (
  id         INTEGER PRIMARY KEY,
  name       TEXT,
  lat        REAL NOT NULL,
  lon        REAL NOT NULL,
  is_removed INTEGER NOT NULL DEFAULT 0     -- kept, so that a feed does not bring it back
);
CREATE INDEX location_position ON location (lat);

-- A copy of what names the article, so that the entry outlives it.
CREATE TABLE saved (
  id        INTEGER PRIMARY KEY,
  wiki      INTEGER NOT NULL REFERENCES wiki,
  page_id   INTEGER,
  title     TEXT NOT NULL,
  title_key INTEGER NOT NULL,
  lat       REAL NOT NULL,
  lon       REAL NOT NULL,
  saved_at  INTEGER NOT NULL
);

CREATE VIEW saved_article (saved, article) AS
  SELECT s.id, CASE WHEN s.page_id IS NULL
    THEN (SELECT id FROM article a WHERE a.title_key = s.title_key AND a.wiki = s.wiki AND a.title = s.title)
    ELSE (SELECT id FROM article a WHERE a.page_id = s.page_id AND a.wiki = s.wiki) END
  FROM saved s;
