-- A small database of format 1, with a row of every kind. Like a released migration, this is never edited.
PRAGMA application_id = 1349280627;
PRAGMA user_version = 1;

INSERT INTO wiki VALUES (1, 'en', 'https://en.wikipedia.org', '/wiki/$1', 'CC BY-SA 4.0', NULL, NULL, 0, 0, 1, 2);

INSERT INTO article VALUES
  (1, 1, 11, 'Oude Kerk', 52.374, 4.898, 'Church', 'landmark', 100, 300, 8e-6, NULL, 9000, 5,
    'https://example.org/a.png', 'A.png', 1700000000000, 9.83662469183438, 986815018),
  (2, 1, NULL, 'Dam', 52.373, 4.893, NULL, NULL, NULL, 3, NULL, NULL, NULL, NULL,
    NULL, NULL, NULL, 1.663375308165619, 1066848041),
  (1073741824, 1, 13, 'Café Øl', 52.36, 4.88, NULL, NULL, NULL, 30, NULL, NULL, NULL, NULL,
    NULL, NULL, 1700000000000, 5.0, 666809214);
INSERT INTO packed_index VALUES
  (1, 523740000, 523740000, 48980000, 48980000, 1, 1), (2, 523730000, 523730000, 48930000, 48930000, 2, 2);
INSERT INTO recent_index VALUES (1073741824, 523600000, 523600000, 48800000, 48800000, -500000000, -500000000);
INSERT INTO text_index (rowid, tokens) VALUES
  (1, '#landmark __boilbd __ehkame __iboidb __mahiam _c _ch _chu _churc erk k ke ker o ou oud ude'),
  (2, '__boilbd __ehkame __iboidb __mahiam d da dam'),
  (1073741824, '__boilbd __ehkame __iboidb __mahiam afe c ca caf o ol');

INSERT INTO area (id, kind, lat, lon, radius, digest, route) VALUES
  (1, 'circle', 52.36, 4.88, 12000, 224566242844692328, NULL),
  (2, 'corridor', NULL, NULL, 1000, 918491659532558668,
    x'000000000000000000000000000000000000000000000000000000000000f03f000000000000f87f000000000000f87f');
INSERT INTO coverage VALUES (1, 1, 1, 'complete', 1700000000000), (2, 1, 2, 'complete', 1700000000000);
INSERT INTO coverage_index VALUES
  (1, 522500000, 524700000, 47000000, 50600000, 1, 1), (2, -5100000, 5100000, -5100000, 15100000, 1, 1);
INSERT INTO job VALUES (1, 'en', 1, 'Home', 1, 1, NULL);
INSERT INTO unranked VALUES (1, 13);

INSERT INTO introduction VALUES (1, 11, 1700000000000, 'An invented introduction.');
INSERT INTO picture VALUES
  ('https://example.org/a.png', 1700000000000, 'image/png', 'Invented author', 'CC0', NULL, x'89504e47');
INSERT INTO location VALUES (1, 'Home', 52.36, 4.88, 0), (2, 'Removed', 1, 1, 1);
INSERT INTO saved VALUES
  (1, 1, 11, 'Oude Kerk', 986815018, 52.374, 4.898, 1700000000000), (2, 1, 99, 'Vanished', 0, 1, 1, 1700000000000);
