-- What turns the rows of format 2 into a small database of format 3. Once released, this is never edited.
PRAGMA user_version = 3;
