// An article's other names: the titles that redirect to it.

extension PlacesDatabase {
  /// The titles that redirect to the article, such as `München` for Munich, in the order of their bytes.
  public func otherNames(of article: Article) throws -> [String] {
    try read { reader in
      try reader.wiki(named: article.wiki.name).map { try reader.otherNames(ofPage: article.pageID, in: $0) } ?? []
    }
  }
}

extension Reader {
  package func otherNames(ofPage pageID: Int?, in wiki: StoredWiki) throws -> [String] {
    guard formatVersion >= 2 else { return [] }
    let joined = try connection.rows(
      "SELECT names FROM placesdb_other_names WHERE wiki = ? AND page_id = ?", wiki.id, pageID
    ) { $0.text(0) ?? "" }
    return joined.flatMap { $0.utf8.split(separator: UInt8(ascii: "|")) }.map { String(Substring($0)) }
  }

  package func hasOtherNames(in wiki: StoredWiki) throws -> Bool {
    try connection.integer("SELECT 1 FROM placesdb_other_names WHERE wiki = ?", wiki.id) != nil
  }
}

extension Writer {
  /// In place of those that the page had.
  package func store(otherNames names: [String], ofPage pageID: Int, in wiki: StoredWiki) throws {
    let usable = names.filter { !$0.isEmpty && !$0.utf8.contains(UInt8(ascii: "|")) }
    guard !usable.isEmpty else {
      return try connection.run("DELETE FROM placesdb_other_names WHERE wiki = ? AND page_id = ?", wiki.id, pageID)
    }
    let joined = usable.sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }.joined(separator: "|")
    try connection.run("INSERT OR REPLACE INTO placesdb_other_names VALUES (?, ?, ?)", wiki.id, pageID, joined)
  }

  package func removeOtherNamesOfMissingArticles(in wiki: StoredWiki) throws {
    try connection.run(
      """
      DELETE FROM placesdb_other_names AS n WHERE wiki = ?1
        AND NOT EXISTS (SELECT 1 FROM article a WHERE a.page_id = n.page_id AND a.wiki = ?1)
      """, wiki.id)
  }
}
