-- What turns the rows of v1.sql into a small database of format 2. Once released, this is never edited.
PRAGMA user_version = 2;
INSERT INTO placesdb_other_names VALUES (11, 'Old Church|Oudekerk');
INSERT INTO placesdb_name_index (rowid, tokens) VALUES (11, '_oldc57 _oudeac');
INSERT INTO placesdb_picture_terms VALUES ('https://example.org/a.png', 'https://licence.invalid/terms');
INSERT INTO placesdb_dump VALUES (1, 'page', 1600000000000);
