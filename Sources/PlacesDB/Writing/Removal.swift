extension PlacesDatabase {
  /// Removes a wiki with its articles, their introductions and pictures, its coverage and its stored ingests.
  ///
  /// - Returns: How many articles were removed.
  /// - Throws: ``PlacesError/Code/conflict`` while any of its articles is on the saved list.
  @discardableResult
  public func removeWiki(named name: String) throws -> Int {
    try write { writer in
      let wiki = try writer.reader.stored(name)
      let savedCount = try writer.connection.integer("SELECT count(*) FROM saved WHERE wiki = ?", wiki.id) ?? 0
      guard savedCount == 0 else {
        throw PlacesError(
          .conflict, "the saved list has \(savedCount.counting("article")) of '\(name)'; take them off it first")
      }
      let count = try writer.removeArticles(of: wiki)
      try writer.rewriteOtherNames { _ in }
      for patch in try writer.reader.patches(near: .world, in: wiki) { try writer.remove(patch) }
      try writer.forgetJobs(where: "wiki_name = ?", wiki.wiki.name)
      for table in ["introduction", "unranked", "placesdb_dump"] {
        try writer.connection.run("DELETE FROM \(table) WHERE wiki = ?", wiki.id)
      }
      try writer.connection.run("DELETE FROM wiki WHERE id = ?", wiki.id)
      return count
    }
  }

  /// Removes a place that came from a table, and that no ingest or dump has confirmed.
  ///
  /// - Throws: ``PlacesError/Code/conflict`` if it is the wiki's article, or is on the saved list.
  public func removeOwnPlace(_ place: Article) throws {
    try write { writer in
      let wiki = try writer.reader.stored(place.wiki.name)
      guard let stored = try writer.reader.article(samePlaceAs: place.record, in: wiki) else {
        throw PlacesError(.notFound, "\(place.location.nameAndPosition) is not stored")
      }
      let name = stored.location.nameAndPosition
      guard !stored.record.isConfirmed else {
        throw PlacesError(.conflict, "\(name) is the wiki's article, not a place of your own")
      }
      guard try writer.reader.savedDate(of: stored) == nil else {
        throw PlacesError(.conflict, "\(name) is on the saved list; take it off that first")
      }
      try writer.remove(stored)
    }
  }

  /// Removes the file if it holds nothing, since an empty database would hide from later queries that there is none.
  ///
  /// It is done under the write lock, and a writer that was waiting for that lock makes the file again.
  package func removeFileIfEmpty() throws {
    try write { writer in
      if try writer.reader.isEmpty() { try FileManager.default.removeItem(at: url) }
    }
  }
}

extension Reader {
  func isEmpty() throws -> Bool { try wikis.isEmpty && connection.integer("SELECT 1 FROM location") == nil }
}
