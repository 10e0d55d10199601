-- Format 2. New names start with placesdb_, so that they cannot meet one of the user's.

-- An area may be of any kind that placesdb knows. SQLite drops a constraint only with its table.
CREATE TEMP TABLE placesdb_old_area AS SELECT * FROM area;
DROP TABLE area;

-- Each kind fills the columns that it needs, and the area is cut to its clip.
CREATE TABLE area (
  id     INTEGER PRIMARY KEY,
  kind   TEXT NOT NULL,                     -- circle (lat, lon, radius), box (its edges), corridor (route, radius), or
                                            -- polygon (route has its rings: outer ones anticlockwise, holes clockwise)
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
  id      INTEGER PRIMARY KEY,              -- the page id, plus 2^40 for each wiki after the first
  names   TEXT NOT NULL,
  wiki    INTEGER AS ((id >> 40) + 1),
  page_id INTEGER AS (id & 0xffffffffff)
);

-- Where a picture's licence can be read.
CREATE TABLE placesdb_picture_terms (url TEXT PRIMARY KEY REFERENCES picture, licence_url TEXT NOT NULL) WITHOUT ROWID;

-- The tables of the last dump that was imported into each wiki.
CREATE TABLE placesdb_dump (
  wiki       INTEGER NOT NULL REFERENCES wiki,
  table_name TEXT NOT NULL,
  dumped_at  INTEGER NOT NULL,
  PRIMARY KEY (wiki, table_name)
) WITHOUT ROWID;

ALTER TABLE article ADD COLUMN kind TEXT;         -- such as museum or settlement
ALTER TABLE article ADD COLUMN kind_source TEXT;  -- table, or twin for the English article's; NULL if it was worked out

-- The packed articles of each kind, of all sights and of each type again, as trees like packed_index. Their nodes are
-- an R*Tree's, except that a leaf's entry is only an id, a latitude and a longitude.
-- In recent_index, an article's worst is its best plus the number of its kind.
CREATE TABLE placesdb_group (name TEXT PRIMARY KEY, root INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE placesdb_group_node (nodeno INTEGER PRIMARY KEY, data BLOB NOT NULL);

-- The whole words of each title, by the article's id, and a token for what stands before its comma or bracket.
CREATE VIRTUAL TABLE placesdb_word_index USING fts5 (
  tokens, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_'"
);

-- A token for each other name, by the id of its row.
CREATE VIRTUAL TABLE placesdb_name_index USING fts5 (
  tokens, content = '', detail = none, columnsize = 0, tokenize = "ascii tokenchars '_'"
);
