-- Format 3. docs/database.md specifies the bytes of the blobs. What is derived from `article` is made after this script.

-- Several places without a page id may have one title, so a saved entry names one by its position too.

UPDATE saved SET page_id = a.page_id, title = a.title, title_key = a.title_key, lat = a.lat, lon = a.lon
  FROM saved_article s JOIN article a ON a.id = s.article
  WHERE s.saved = saved.id;

CREATE INDEX placesdb_article_place ON article (title_key, lat) WHERE page_id IS NULL;

DROP VIEW saved_article;
CREATE VIEW saved_article (saved, article) AS
  SELECT s.id, CASE WHEN s.page_id IS NULL
    THEN (SELECT id FROM article a WHERE a.title_key = s.title_key AND +a.wiki = s.wiki AND a.page_id IS NULL
      AND a.title = s.title AND a.lat = s.lat AND a.lon = s.lon)
    ELSE (SELECT id FROM article a WHERE a.page_id = s.page_id AND a.wiki = s.wiki) END
  FROM saved s;

-- The records of the packed articles, by leaf of packed_index. A leaf has the number of its first block.
CREATE TABLE placesdb_block (id INTEGER PRIMARY KEY, data BLOB NOT NULL);

-- The packed articles of each token. text_index now holds only the recent ones, with their whole words too.
CREATE TABLE placesdb_posting (id INTEGER PRIMARY KEY, first_token BLOB NOT NULL UNIQUE, data BLOB NOT NULL);
DROP TABLE placesdb_word_index;

-- An R*Tree's nodes are as long as its root. With 42 entries, three fill a page.
CREATE TEMP TABLE placesdb_old_coverage_index AS SELECT * FROM coverage_index;
DELETE FROM coverage_index_node;
DELETE FROM coverage_index_parent;
DELETE FROM coverage_index_rowid;
INSERT INTO coverage_index_node VALUES (1, zeroblob(1348));
UPDATE packed_index_node SET data = zeroblob(1348) WHERE nodeno = 1;
UPDATE recent_index_node SET data = zeroblob(1348) WHERE nodeno = 1;

-- A thumbnail's address is stored in shorthand, and thumbnail_url is generated from that. An address that is written
-- out stands for itself, so no row changes. That allows the way which SQLite documents for such changes: editing the
-- table's definition. ALTER TABLE would point the user's own views and indexes at the shorthand.
PRAGMA writable_schema = ON;
UPDATE sqlite_master SET sql = substr(sql, 1, name_end) || ' TEXT AS (CASE substr(placesdb_thumbnail, 1, 1)
    WHEN char(1) THEN ''https://upload.wikimedia.org/wikipedia/commons/thumb/'' || substr(placesdb_thumbnail, 2, 5)
      || iif(length(placesdb_thumbnail) > 6, substr(placesdb_thumbnail, 7),
      replace(replace(replace(replace(image, '''''''', ''%27''), ''('', ''%28''), '')'', ''%29''), '','', ''%2C''))
      || ''/250px-''
      || iif(length(placesdb_thumbnail) > 6, substr(placesdb_thumbnail, 7),
      replace(replace(replace(replace(image, '''''''', ''%27''), ''('', ''%28''), '')'', ''%29''), '','', ''%2C''))
    WHEN char(2) THEN ''https://''
      || replace(substr(placesdb_thumbnail, 2), '' '', ''.wikipedia.org/wiki/Special:Redirect/file/'')
      || iif(substr(placesdb_thumbnail, -1) = '' '', image, '''') || ''?width=250''
    ELSE placesdb_thumbnail END),
  placesdb_thumbnail' || substr(sql, name_end + 1)
  FROM (
    -- A tool that has rewritten the table may have put the name in quotes.
    SELECT instr(sql, 'thumbnail_url') + 12 + (substr(sql, instr(sql, 'thumbnail_url') + 13, 1) IN ('"', '`', ']'))
      AS name_end
    FROM sqlite_master WHERE type = 'table' AND name = 'article')
  WHERE type = 'table' AND name = 'article';
-- This also makes the R*Trees read the length of their nodes again.
PRAGMA writable_schema = RESET;

INSERT INTO coverage_index SELECT * FROM placesdb_old_coverage_index;
DROP TABLE placesdb_old_coverage_index;

-- What the user wrote in a table of their own: the whole place, or the description of one of the wiki's articles.
ALTER TABLE article ADD COLUMN placesdb_personal TEXT;
UPDATE article SET placesdb_personal = 'place'
  WHERE coalesce(fetched_at, links, popularity, length) IS NULL AND wiki NOT IN (SELECT id FROM wiki WHERE is_sample);

-- wiki.has_table is now 2 while the wiki's articles are exactly those of the table that was imported last.

-- Saved entries belong to lists. The first is the default, and has those of earlier formats.
CREATE TABLE placesdb_list (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
INSERT INTO placesdb_list VALUES (1, 'Saved');
ALTER TABLE saved ADD COLUMN placesdb_list INTEGER NOT NULL DEFAULT 1;
-- A list is in the order of this or, where it is NULL, of the id. It is negative, so that a new entry comes last.
ALTER TABLE saved ADD COLUMN placesdb_order INTEGER;
ALTER TABLE saved ADD COLUMN placesdb_note TEXT;
-- Whether the entry is a place of the user's own, such as a hotel, which needs no row in article.
ALTER TABLE saved ADD COLUMN placesdb_is_own INTEGER NOT NULL DEFAULT 0;
CREATE INDEX placesdb_saved_title ON saved (title_key);

-- The packs that have been installed since anything was last removed: when each was cut, and the box of its articles.
CREATE TABLE placesdb_pack (
  fingerprint INTEGER PRIMARY KEY, cut_at INTEGER, west REAL, south REAL, east REAL, north REAL);

-- What is stored only because its article was saved: the 'article' itself, its 'text' or its 'picture'.
CREATE TABLE placesdb_for_saved (
  wiki INTEGER NOT NULL, page_id INTEGER NOT NULL, part TEXT NOT NULL, PRIMARY KEY (wiki, page_id, part)) WITHOUT ROWID;

-- How many articles lie under a node of packed_index or of placesdb_group, for each node but the roots that is not full.
CREATE TABLE placesdb_subtree (
  tree TEXT NOT NULL, node INTEGER NOT NULL, size INTEGER NOT NULL, PRIMARY KEY (tree, node)) WITHOUT ROWID;
