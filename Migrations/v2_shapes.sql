-- Format 2. New names start with placesdb_, so that they cannot meet one of the user's.

-- An area may be of any kind that placesdb knows. SQLite drops a constraint only with its table.
CREATE TEMP TABLE placesdb_old_area AS SELECT * FROM area;
DROP TABLE area;

-- Each kind fills the columns that it needs, and the area is cut to its clip.
CREATE TABLE area (
  id     INTEGER PRIMARY KEY,
  kind   TEXT NOT NULL,                     -- circle (lat, lon, radius), box (its edges) or corridor (route, radius)
  lat    REAL, lon REAL, radius REAL,
  west   REAL, south REAL, east REAL, north REAL,
  clip   INTEGER REFERENCES area CHECK (clip < id),
  digest INTEGER NOT NULL UNIQUE,
  route  BLOB                               -- little-endian doubles: lat, lon, ...; a NaN pair ends a line
);
INSERT INTO area SELECT id, kind, lat, lon, radius, west, south, east, north, clip, digest, route
  FROM placesdb_old_area;
DROP TABLE placesdb_old_area;
CREATE INDEX area_clip ON area (clip) WHERE clip IS NOT NULL;

CREATE INDEX placesdb_saved_page ON saved (page_id, wiki);

-- An entry that was saved by its title means the user's own place before a distant namesake on the wiki.
DROP VIEW saved_article;
CREATE VIEW saved_article (saved, article) AS
  SELECT s.id, CASE WHEN s.page_id IS NULL
    THEN (SELECT id FROM article a WHERE a.title_key = s.title_key AND +a.wiki = s.wiki AND a.title = s.title
      ORDER BY a.page_id NOT NULL)
    ELSE (SELECT id FROM article a WHERE a.page_id = s.page_id AND a.wiki = s.wiki) END
  FROM saved s;

-- The titles that redirect to an article, joined by |, which no title can hold. One row for all of them is smallest.
CREATE TABLE placesdb_other_names (
  wiki    INTEGER NOT NULL REFERENCES wiki,
  page_id INTEGER NOT NULL,
  names   TEXT NOT NULL,
  PRIMARY KEY (wiki, page_id)
) WITHOUT ROWID;

-- Where a picture's licence can be read.
CREATE TABLE placesdb_picture_terms (url TEXT PRIMARY KEY REFERENCES picture, licence_url TEXT NOT NULL) WITHOUT ROWID;

-- The tables of the last dump that was imported into each wiki.
CREATE TABLE placesdb_dump (
  wiki       INTEGER NOT NULL REFERENCES wiki,
  table_name TEXT NOT NULL,
  dumped_at  INTEGER NOT NULL,
  PRIMARY KEY (wiki, table_name)
) WITHOUT ROWID;
