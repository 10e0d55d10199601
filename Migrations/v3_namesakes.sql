-- Format 3. Several places without a page id may have one title, so a saved entry names one by its position too.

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
