-- What turns the rows of v1.sql into a small database of format 2. Once released, this is never edited.
PRAGMA user_version = 2;
