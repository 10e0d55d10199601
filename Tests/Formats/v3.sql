-- What turns the rows of format 2 into a small database of format 3. Once released, this is never edited.
PRAGMA user_version = 3;

-- Two places of the user's own with one title, and both shorthands of a thumbnail.
INSERT INTO article (id, wiki, title, lat, lon, placesdb_thumbnail, image, score, title_key, placesdb_personal) VALUES
  (1073741825, 1, 'Kiosk', -39.97, 10.03, char(1) || 'a/ab/', 'K.jpg', 0, -446839519, 'place'),
  (1073741826, 1, 'Kiosk', -39.96, 10.04, char(2) || 'en ', 'K.jpg', 0, -446839519, 'place');
INSERT INTO recent_index VALUES
  (1073741825, -399700000, -399700000, 100300000, 100300000, 0, 0),
  (1073741826, -399600000, -399600000, 100400000, 100400000, 0, 0);
INSERT INTO text_index (rowid, tokens) VALUES
  (1073741825, '##kiosk #_k #_ki #_kio __kiosk ios k ki kio osk'),
  (1073741826, '##kiosk #_k #_ki #_kio __kiosk ios k ki kio osk');

-- A list whose second entry, a place that only the list has, was moved to the front.
INSERT INTO placesdb_list VALUES (2, 'Trip');
INSERT INTO saved VALUES
  (3, 1, NULL, 'Dam', 1066848041, 52.373, 4.893, 1700000000000, 2, -1, 'Go early', 0),
  (4, 1, NULL, 'Hotel', 1119142316, -39.98, 10.02, 1700000000000, 2, -2, NULL, 1);
INSERT INTO placesdb_for_saved VALUES (1, 11, 'text');
INSERT INTO placesdb_pack VALUES (77, 1700000000000, 4.88, 52.36, 4.898, 52.374);

-- The corridor has a hole, where an area was removed.
INSERT INTO area (id, kind, lat, lon, radius, clip, digest, route) VALUES
  (4, 'outside circle', 0, 0.9, 300, 2, 8323842691857658284, NULL),
  (5, 'corridor', NULL, NULL, 1000, 4, -3090286281411137335,
    x'000000000000000000000000000000000000000000000000000000000000f03f000000000000f87f000000000000f87f');
UPDATE coverage SET area = 5 WHERE id = 2;
