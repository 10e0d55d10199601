/// How a page's names lie in one row.
enum OtherNames {
  private static let separator = UInt8(ascii: "|")
  private static let pageBits = 40

  /// The id of the row that holds a page's names, or `nil` if the page id is missing or too large for one.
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

/// The articles' other names: the titles that redirect to them.
package struct OtherNameTable: SnapshotTable {
  let snapshot: Snapshot

  package func ofPage(_ pageID: Int?, in wiki: StoredWiki) throws -> [String] {
    try connection.rows(
      "SELECT names FROM placesdb_other_names WHERE id = ?", OtherNames.rowID(ofPage: pageID, in: wiki)
    ) {
      $0.text(0) ?? ""
    }.flatMap(OtherNames.split)
  }

  /// The formula asks the index, and the predicate tests the folded letters of each name that it gives.
  func articles(satisfying formula: TokenFormula, limit: Int = .max, where isWanted: ([UInt32]) -> Bool) throws
    -> [NamedArticle]
  {
    var found: [NamedArticle] = []
    for id in try OtherNameIndex(connection).ids(satisfying: formula, limit: limit) {
      try connection.prepare("SELECT names, wiki, page_id FROM placesdb_other_names WHERE id = ?", [id]).forEachRow {
        row in
        let names = OtherNames.split(row.text(0) ?? "").filter { isWanted(FoldedText($0).scalars) }
        guard !names.isEmpty, let wiki = wikis.first(where: { $0.id == row.int(1) }),
          let article = try snapshot.articles.withPageID(row.int(2) ?? 0, in: wiki)
        else { return }
        found += names.map { NamedArticle(article: article, name: $0) }
      }
    }
    return found
  }

  /// The articles with an other name that starts with these folded letters, best first.
  ///
  /// The index of names is not in the order of rank, so this reads every name that shares the first four letters.
  func articles(startingWith letters: [UInt32]) throws -> [Article] {
    let formula = TokenFormula(allOf: [NameToken.starting(with: letters)])
    let named = try articles(satisfying: formula) { $0.starts(with: letters) }
    return named.map { RankedArticle($0.article) }.sorted().map(\.article)
  }

  package func hasAny(in wiki: StoredWiki) throws -> Bool {
    try connection.integer("SELECT 1 FROM placesdb_other_names WHERE wiki = ?", wiki.id) != nil
  }
}

extension Writer {
  /// Is given a page's other names, which take the place of those that it had.
  package typealias NameReceiver = (_ names: [String], _ pageID: Int, _ wiki: StoredWiki) throws -> Void

  /// Stores a page's other names, in place of those that it had.
  package func store(otherNames names: [String], ofPage pageID: Int, in wiki: StoredWiki) throws {
    let old = try snapshot.otherNames.ofPage(pageID, in: wiki)
    let new = OtherNames.split(OtherNames.joined(names))
    guard new != old, let id = OtherNames.rowID(ofPage: pageID, in: wiki) else { return }
    try writeRow(of: names, ofPage: pageID, in: wiki)
    if !old.isEmpty { try OtherNameIndex(connection).remove(old, id: id) }
    if !new.isEmpty { try OtherNameIndex(connection).add(new, id: id) }
  }

  /// Stores the other names of many pages and builds their index once. The names of pages that are no longer stored are
  /// removed.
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
