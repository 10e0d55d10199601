extension PlacesDatabase {
  /// Removes a wiki with its articles, their introductions and pictures, its coverage and its stored ingests.
  ///
  /// - Returns: How many articles were removed.
  /// - Throws: ``PlacesError/Code/conflict`` while any of its articles is on the saved list.
  @discardableResult
  public func removeWiki(named name: String) throws -> Int {
    try write { writer in
      let wiki = try writer.snapshot.stored(name)
      let savedCount = try writer.snapshot.saved.count(in: wiki)
      guard savedCount == 0 else {
        throw PlacesError(
          .conflict, "the saved list has \(savedCount.counting("article")) of '\(name)'; take them off it first")
      }
      try writer.forgetInstalledPacks()
      return try writer.remove(wiki)
    }
  }

  /// Removes a place that came from a table, and that no ingest or dump has confirmed.
  ///
  /// - Throws: ``PlacesError/Code/conflict`` if it is the wiki's article, or is on the saved list.
  public func removeOwnPlace(_ place: Article) throws {
    try write { writer in
      let wiki = try writer.snapshot.stored(place.wiki.name)
      guard let stored = try writer.snapshot.articles.samePlace(as: place.record, in: wiki) else {
        throw PlacesError(.notFound, "\(place.location.nameAndPosition) is not stored")
      }
      let name = stored.location.nameAndPosition
      guard !stored.record.isConfirmed else {
        throw PlacesError(.conflict, "\(name) is the wiki's article, not a place of your own")
      }
      guard try writer.snapshot.saved.entries(of: stored).isEmpty else {
        throw PlacesError(.conflict, "\(name) is on the saved list; take it off that first")
      }
      try writer.remove(stored)
    }
  }

  /// Removes the file if it holds nothing, since an empty database would hide from later queries that there is none.
  ///
  /// The file is removed under the write lock, and a writer that was waiting for that lock makes the file again.
  package func removeFileIfEmpty() throws {
    try write { writer in
      if try writer.snapshot.locations.isFileEmpty() { try FileManager.default.removeItem(at: url) }
    }
  }
}
