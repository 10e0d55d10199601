// The user's lists. Wherever one is named, its case does not matter.

extension PlacesDatabase {
  /// The user's lists, in the order made. The first is the default one, which is called Saved until it is renamed.
  public func lists() throws -> [SavedList] { try read { try $0.lists.all() } }

  /// Makes an empty list, unless there is one of that name. Saving to a list makes it too.
  public func addList(named name: String) throws { _ = try write { try $0.listID(making: name) } }

  /// Renames a list. Throws if another has the new name.
  public func renameList(named name: String, to newName: String) throws {
    try write { try $0.renameList($0.snapshot.lists.requiredID(named: name), to: newName) }
  }

  /// Removes a list with its entries and their notes. The default list is emptied, and stays.
  public func removeList(named name: String) throws {
    try write { try $0.removeList($0.snapshot.lists.requiredID(named: name)) }
  }

  /// Sets an entry's note. A blank one is none.
  public func setNote(_ note: String?, of entry: SavedArticle.ID) throws {
    try write { try $0.setNote(note, of: $0.snapshot.saved.requiredEntry(entry)) }
  }

  /// Moves an entry to a place in its list, counted from zero. A place past the end is the last.
  public func move(_ entry: SavedArticle.ID, to index: Int) throws {
    try write { writer in
      let snapshot = writer.snapshot
      let moved = try snapshot.saved.requiredEntry(entry)
      var entries = try snapshot.saved.all(inList: snapshot.lists.requiredID(named: moved.list))
      entries.removeAll { $0.id == entry }
      entries.insert(moved, at: max(0, min(index, entries.count)))
      try writer.reorder(entries)
    }
  }
}
