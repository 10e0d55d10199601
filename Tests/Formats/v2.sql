-- What turns the rows of v1.sql into a small database of format 2. Once released, this is never edited.
PRAGMA user_version = 2;
INSERT INTO placesdb_other_names VALUES (11, 'Old Church|Oudekerk');
INSERT INTO placesdb_name_index (rowid, tokens) VALUES (11, '_oldc57 _oudeac');
INSERT INTO placesdb_picture_terms VALUES ('https://example.org/a.png', 'https://licence.invalid/terms');
INSERT INTO placesdb_dump VALUES (1, 'page', 1600000000000);
INSERT INTO area (id, kind, digest, route) VALUES (3, 'polygon', -4039733349557136692,
  x'00000000000044c0000000000000244000000000000044c000000000004024400000000000f043c0000000000000244000000000000044c00000000000002440000000000000f87f000000000000f87f');
INSERT INTO coverage VALUES (3, 1, 3, 'complete', 1700000000000);
INSERT INTO coverage_index VALUES (3, -400000000, -398750000, 100000000, 101250000, 1, 1);
