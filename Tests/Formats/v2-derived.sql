-- What release 1.1 worked out when it upgraded the rows of v1.sql. It runs before v2.sql, and is never edited.
UPDATE article SET kind = CASE id WHEN 1 THEN 'worship' WHEN 2 THEN 'building' ELSE 'organization' END;
UPDATE recent_index SET worst = -499999986;
INSERT INTO setting VALUES ('kind_rules', 5633680561306222014);
INSERT INTO placesdb_group VALUES ('kind building', 1), ('kind worship', 2), ('sights', 3), ('type landmark', 4);
INSERT INTO placesdb_group_node VALUES
  (1, x'80000001000000021F377C5002EA9CD0'),
  (2, x'80000001000000011F37A36002EB6020'),
  (3, x'80000002000000011F37A36002EB6020000000021F377C5002EA9CD0'),
  (4, x'80000001000000011F37A36002EB6020');
INSERT INTO placesdb_word_index (rowid, tokens) VALUES (1, 'kerk oude'), (2, 'dam'), (1073741824, 'cafe ol');
