// An article's other names: the titles that redirect to it.

extension PlacesDatabase {
  /// The titles that redirect to the article, such as `München` for Munich, in the order of their bytes.
  public func otherNames(of article: Article) throws -> [String] {
    try read { reader in
      try reader.wiki(named: article.wiki.name).map { try reader.otherNames(ofPage: article.pageID, in: $0) } ?? []
    }
  }
}

/// How a page's names lie in one row.
enum OtherNames {
  private static let separator = UInt8(ascii: "|")
  private static let pageBits = 40

  /// `nil` for a page id that no wiki comes near.
  static func rowID(ofPage pageID: Int?, in wiki: StoredWiki) -> Int? {
    pageID.flatMap { (0..<1 << pageBits).contains($0) ? (wiki.id &- 1) << pageBits | $0 : nil }
  }

  static func split(_ joined: String) -> [String] {
    joined.utf8.split(separator: separator).map { String(Substring($0)) }
  }

  static func joined(_ names: [String]) -> String {
    names.filter { !$0.isEmpty && !$0.utf8.contains(separator) }
      .sorted { $0.utf8.lexicographicallyPrecedes($1.utf8) }.joined(separator: "|")
  }
}

/// An article, and the title or other name by which it was found.
struct NamedArticle {
  let article: Article
  let name: String

  var isByTitle: Bool { name == article.title }
}

extension Reader {
  package func otherNames(ofPage pageID: Int?, in wiki: StoredWiki) throws -> [String] {
    guard formatVersion >= 2 else { return [] }
    return try connection.rows(
      "SELECT names FROM placesdb_other_names WHERE id = ?", OtherNames.rowID(ofPage: pageID, in: wiki)
    ) {
      $0.text(0) ?? ""
    }.flatMap(OtherNames.split)
  }

  /// The expression asks the index, and the predicate tests the folded letters of each name that it gives.
  func articles(withOtherNameMatching expression: String, limit: Int = -1, where isWanted: ([UInt32]) -> Bool) throws
    -> [NamedArticle]
  {
    guard formatVersion >= 2 else { return [] }
    var found: [NamedArticle] = []
    for id in try OtherNameIndex(connection).ids(matching: expression, limit: limit) {
      try connection.prepare("SELECT names, wiki, page_id FROM placesdb_other_names WHERE id = ?", [id]).forEachRow {
        row in
        let names = OtherNames.split(row.text(0) ?? "").filter { isWanted(FoldedText($0).scalars) }
        guard !names.isEmpty, let wiki = wikis.first(where: { $0.id == row.int(1) }),
          let article = try article(pageID: row.int(2) ?? 0, in: wiki)
        else { return }
        found += names.map { NamedArticle(article: article, name: $0) }
      }
    }
    return found
  }

  package func hasOtherNames(in wiki: StoredWiki) throws -> Bool {
    try connection.integer("SELECT 1 FROM placesdb_other_names WHERE wiki = ?", wiki.id) != nil
  }
}

extension Writer {
  /// Is given a page's other names, which take the place of those that it had.
  package typealias NameReceiver = (_ names: [String], _ pageID: Int, _ wiki: StoredWiki) throws -> Void

  /// In place of those that the page had.
  package func store(otherNames names: [String], ofPage pageID: Int, in wiki: StoredWiki) throws {
    let old = try reader.otherNames(ofPage: pageID, in: wiki)
    try writeRow(of: names, ofPage: pageID, in: wiki)
    let new = OtherNames.split(OtherNames.joined(names))
    guard new != old, let id = OtherNames.rowID(ofPage: pageID, in: wiki) else { return }
    if !old.isEmpty { try OtherNameIndex(connection).remove(old, id: id) }
    if !new.isEmpty { try OtherNameIndex(connection).add(new, id: id) }
  }

  /// For the names of many pages. Those of pages that are no longer stored go, and the index is built once.
  package func rewriteOtherNames(_ body: (NameReceiver) throws -> Void) throws {
    try removeOtherNamesOfMissingArticles()
    try body(writeRow)
    try OtherNameIndex(connection).rebuild()
  }

  private func writeRow(of names: [String], ofPage pageID: Int, in wiki: StoredWiki) throws {
    guard let id = OtherNames.rowID(ofPage: pageID, in: wiki) else { return }
    let joined = OtherNames.joined(names)
    guard !joined.isEmpty else { return try connection.run("DELETE FROM placesdb_other_names WHERE id = ?", id) }
    try connection.run("INSERT OR REPLACE INTO placesdb_other_names VALUES (?, ?)", id, joined)
  }
}
