/// What is on some of the user's lists, as a query needs it.
struct ListedArticles {
  /// By row id, for the articles, their translations and the own places. One that is on several lists has the first.
  fileprivate(set) var marks: [Int: ListMark] = [:]
  /// The row ids of the articles and their translations.
  fileprivate(set) var articleIDs: Set<Int> = []
  /// The places that only a list has, in the order of rank.
  fileprivate(set) var ownPlaces: [Article] = []
}

/// The entries of the user's lists. An entry is a copy of its article's page id, title and position, and so outlives it.
package struct SavedTable: SnapshotTable {
  private static let order = "placesdb_list, coalesce(placesdb_order, saved.id)"
  private static let joined = """
    saved JOIN placesdb_list list ON list.id = placesdb_list JOIN saved_article link ON link.saved = saved.id
    """

  let snapshot: Snapshot

  /// The entries of one list or of all, in order.
  func all(inList listID: Int? = nil) throws -> [SavedArticle] {
    try entries(where: "placesdb_list = ifnull(?, placesdb_list)", listID)
  }

  /// How many entries one wiki has, or all of them.
  func count(in wiki: StoredWiki? = nil) throws -> Int {
    try connection.integer("SELECT count(*) FROM saved WHERE wiki = ifnull(?, wiki)", wiki?.id) ?? 0
  }

  /// The article's own entries, on any list.
  func entries(of article: Article) throws -> [SavedArticle] {
    guard let wiki = snapshot.wiki(named: article.wiki.name) else { return [] }
    if let pageID = article.pageID { return try entries(where: "page_id = ? AND wiki = ?", pageID, wiki.id) }
    return try entries(titled: article.title).filter {
      $0.pageID == nil && $0.wikiName == wiki.name && $0.coordinate == article.coordinate
    }
  }

  /// The entries of the article and of its translations.
  func entriesOfSubject(of article: Article) throws -> [SavedArticle] {
    try ([article] + snapshot.articles.translations(of: article)).flatMap(entries(of:))
  }

  func entries(titled title: String) throws -> [SavedArticle] {
    try entries(where: "title_key = ? AND title = ?", FoldedText.key(of: title), title)
  }

  /// The places that only a list has, and whose titles have the same key as this.
  func ownPlaces(titledLike title: String) throws -> [Article] {
    try entries(where: "title_key = ?", FoldedText.key(of: title)).filter(\.isOwnPlace).compactMap(\.article)
      .distinct(by: \.id)
  }

  /// `nil` if the entry has been removed.
  func entry(_ id: SavedArticle.ID) throws -> SavedArticle? {
    try entries(where: "saved.id = ? AND saved_at = ?", id.row, id.savedAt).first
  }

  func requiredEntry(_ id: SavedArticle.ID) throws -> SavedArticle {
    guard let entry = try entry(id) else { throw PlacesError(.notFound, "that entry is no longer on its list") }
    return entry
  }

  /// The article as it is stored now. A caller may hold one that has changed since it was read.
  func current(_ article: Article, in wiki: StoredWiki) throws -> Article {
    try snapshot.articles.samePlace(as: article.record, in: wiki) ?? article
  }

  /// What is on these lists. No names means all lists.
  func listed(on names: Set<String> = []) throws -> ListedArticles {
    if let known = snapshot.decoded.listed[names] { return known }
    let listIDs = Set(try names.map(snapshot.lists.requiredID))
    var listed = ListedArticles()
    try connection.prepare(
      """
      SELECT list.id, list.name, placesdb_note, link.article, placesdb_is_own, saved.id, saved_at
      FROM \(Self.joined) ORDER BY \(Self.order)
      """
    ).forEachRow { row in
      guard listIDs.isEmpty || listIDs.contains(row.int(0) ?? 0) else { return }
      let mark = ListMark(list: row.text(1) ?? "", note: row.text(2), isOwnPlace: row.int(3) == nil)
      var ids: [Int] = []
      if let id = row.int(3) {
        ids = try [id] + snapshot.articles.idsOfTranslations(ofRow: id)
        listed.articleIDs.formUnion(ids)
      } else if row.int(4) == 1, let place = try entries(where: "saved.id = ?", row.int(5)).first?.article {
        ids = [place.rowID]
        listed.ownPlaces.append(place)
      }
      for id in ids where listed.marks[id] == nil { listed.marks[id] = mark }
    }
    listed.ownPlaces = listed.ownPlaces.distinct(by: \.id).map(RankedArticle.init).sorted().map(\.article)
    snapshot.decoded.listed[names] = listed
    return listed
  }

  private func entries(where condition: String, _ arguments: any SQLValue...) throws -> [SavedArticle] {
    var entries: [SavedArticle] = []
    try connection.prepare(
      """
      SELECT saved.id, saved_at, list.name, placesdb_note, placesdb_is_own, wiki, page_id, title, lat, lon, link.article
      FROM \(Self.joined) WHERE \(condition) ORDER BY \(Self.order)
      """, arguments
    ).forEachRow { row in
      guard let wiki = wikis.first(where: { $0.id == row.int(5) }) else { return }
      let article = try row.int(10).map(snapshot.article(id:))
      let entry = SavedArticle(
        id: SavedArticle.ID(row: Int(Int32(clamping: row.int(0) ?? 0)), savedAt: row.timestamp(1) ?? .distantPast),
        list: row.text(2) ?? "", note: row.text(3), isOwnPlace: article == nil && row.int(4) == 1, wikiName: wiki.name,
        pageID: row.int(6), title: row.text(7) ?? "", coordinate: try row.coordinate(8), article: article)
      entries.append(entry.isOwnPlace ? entry.showing(entry.standIn(in: wiki)) : entry)
    }
    return entries
  }
}
