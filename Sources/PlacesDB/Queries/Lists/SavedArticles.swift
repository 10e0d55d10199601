/// Something to put on a list.
package struct Bookmark: Sendable {
  package enum Subject: Sendable {
    case article(Article)
    /// It is saved as the article of that name and place if there is one, and otherwise as a place of the user's own.
    case place(Location)
  }

  package let subject: Subject
  /// `nil` leaves an earlier note as it is.
  package let note: String?

  package init(_ subject: Subject, note: String?) {
    self.subject = subject
    self.note = note
  }
}

/// What saving a bookmark came to.
package struct SavingResult: Sendable {
  package let article: Article
  package let isNew: Bool
  /// Whether the entry had another note, which stayed.
  package var hasKeptNote = false
}

/// Keeps the bookmarks of one file apart: two that differ in position at all are two places, as a table's rows are.
private struct BookmarkedPlaces {
  private let all: Set<Location>
  /// The position of the bookmark that each stored place was taken for.
  private var taken: [Article.ID: Coordinate] = [:]

  init(_ bookmarks: [Bookmark]) {
    all = Set(bookmarks.compactMap { if case .place(let place) = $0.subject { place } else { nil } })
  }

  /// The nearest of the stored places that no other bookmark stands for.
  mutating func take(oneOf stored: [Article], for position: Coordinate) -> Article? {
    let free = stored.filter { article in
      article.coordinate == position || taken[article.id] ?? position == position && !all.contains(article.location)
    }
    let nearest = free.min { position.meters(to: $0.coordinate) < position.meters(to: $1.coordinate) }
    if let nearest { taken[nearest.id] = position }
    return nearest
  }
}

extension PlacesDatabase {
  /// The entries of one list or, by default, of one list after another. Each list is in its own order.
  public func savedArticles(on list: String? = nil) throws -> [SavedArticle] {
    try read { try $0.saved.all(inList: list.map($0.lists.requiredID)) }
  }

  /// The entries of an article and of those on its subject in other languages: one for each list that it is on.
  public func savedEntries(of article: Article) throws -> [SavedArticle] {
    try read { try $0.savedEntries(of: article) }
  }

  /// Whether an article, or one on its subject in another language, is on any list.
  public func isSaved(_ article: Article) throws -> Bool { try !savedEntries(of: article).isEmpty }

  /// Adds an article to the end of a list, unless its subject is on that list in any language.
  ///
  /// - Parameters:
  ///   - article: What to save.
  ///   - list: It is made if there is none of that name. By default any list will do, and else the default one is used.
  ///   - note: It takes the place of an earlier note.
  /// - Returns: Whether the article was added.
  @discardableResult
  public func save(_ article: Article, to list: String? = nil, note: String? = nil) throws -> Bool {
    try save([Bookmark(.article(article), note: note)], to: list)[0].isNew
  }

  /// Adds a place of the user's own, such as a hotel, as ``save(_:to:note:)`` adds an article.
  ///
  /// Only the lists, and queries that keep to them, have such a place. If an article of its name lies within a kilometre,
  /// that article is saved instead.
  @discardableResult
  public func savePlace(_ place: Location, to list: String? = nil, note: String? = nil) throws -> Bool {
    try save([Bookmark(.place(place), note: note)], to: list)[0].isNew
  }

  /// Takes an article's subject off one list or, by default, off all of them.
  public func unsave(_ article: Article, from list: String? = nil) throws {
    try write { writer in
      for entry in try writer.snapshot.savedEntries(of: article, on: list) { try writer.remove(entry) }
    }
  }

  /// Takes an entry off its list, whether or not its article still exists.
  public func unsave(_ entry: SavedArticle) throws {
    try write { writer in
      guard let stored = try writer.snapshot.saved.entry(entry.id) else { return }
      // An earlier release may have saved the subject in two languages.
      let entries = try stored.article.map { try writer.snapshot.savedEntries(of: $0, on: stored.list) }
      for entry in entries ?? [stored] { try writer.remove(entry) }
    }
  }

  /// Saves all of the bookmarks or none. With `keepingNotes`, a note that was stored before is not replaced.
  package func save(_ bookmarks: [Bookmark], to list: String?, keepingNotes: Bool = false) throws -> [SavingResult] {
    try write { writer in
      let listID = try list.map(writer.listID(making:)) ?? Writer.defaultListID
      var places = BookmarkedPlaces(bookmarks)
      var added: Set<Article.ID> = []
      return try bookmarks.map { bookmark in
        try Cancellation.check()
        let article = try writer.article(for: bookmark.subject, among: &places)
        let entries = try writer.snapshot.savedEntries(of: article, on: list)
        var result = SavingResult(article: article, isNew: entries.isEmpty)
        guard let entry = entries.first else {
          try writer.addSavedEntry(of: article, in: article.storedWiki, toList: listID, note: bookmark.note)
          added.insert(article.id)
          return result
        }
        guard var note = bookmark.note?.trimmed, !entries.allSatisfy({ $0.note == note }) else { return result }
        if added.contains(article.id) {
          // The file has the place twice, and both notes count.
          note = [entry.note, note].compactMap { $0 }.joined(separator: "\n")
        } else if keepingNotes, entries.contains(where: { $0.note != nil }) || entries.count > 1 {
          result.hasKeptNote = !entries.contains { $0.note?.firstRange(of: note) != nil }
          return result
        }
        // Without a list to go by, the notes of several must not all be overwritten.
        guard Set(entries.map(\.list)).count == 1 else { throw PlacesError.onSeveralLists(entries) }
        for entry in entries { try writer.setNote(note, of: entry) }
        return result
      }
    }
  }

  /// The places that only a list has, such as a hotel, whose names start with the text. No query finds them.
  package func ownListedPlaces(startingWith text: String) throws -> [Article] {
    let letters = FoldedText(text).scalars
    guard !letters.isEmpty else { return [] }
    return try read { try $0.saved.listed().ownPlaces }.filter { FoldedText($0.title).scalars.starts(with: letters) }
  }

  /// The place of this name, whatever its case, that only a list has. Throws if there are several.
  package func ownListedPlace(named name: String) throws -> Article? {
    let places = try read { try $0.saved.ownPlaces(titledLike: name) }
      .filter { FoldedText($0.title).scalars == FoldedText(name).scalars }.closest(to: name, by: \.title)
    guard places.count <= 1 else { throw PlacesError.ambiguous(name, among: places.map(PlacesError.Candidate.init)) }
    return places.first
  }
}

extension Snapshot {
  fileprivate func savedEntries(of article: Article, on list: String? = nil) throws -> [SavedArticle] {
    guard let wiki = wiki(named: article.wiki.name) else { return [] }
    let entries = try saved.entriesOfSubject(of: saved.current(article, in: wiki))
    guard let id = try list.map(lists.requiredID) else { return entries }
    return try entries.filter { try lists.id(named: $0.list) == id }
  }
}

extension Writer {
  /// The article as it is stored now.
  fileprivate func article(for subject: Bookmark.Subject, among places: inout BookmarkedPlaces) throws -> Article {
    switch subject {
    case .article(let article):
      let wiki = try snapshot.stored(article.wiki.name)
      let current = try snapshot.saved.current(article, in: wiki)
      return Article(rowID: current.rowID, storedWiki: wiki, record: current.record, kind: current.kind)
    case .place(let place):
      let record = ArticleRecord(pageID: nil, title: place.description, coordinate: place.coordinate)
      guard record.title.utf8.count <= TextQuery.maximumLength else {
        throw PlacesError(.limitExceeded, "a place's name may have \(TextQuery.maximumLength.grouped) bytes at most")
      }
      let wiki = try snapshot.wikis.first ?? register(.wikimedia(language: "en"))
      return try places.take(oneOf: stored(samePlaceAs: record), for: place.coordinate)
        ?? Article(rowID: -1, storedWiki: wiki, record: record, kind: nil)
    }
  }

  /// The articles and saved places that are the same place as the record. An other name counts as the title.
  private func stored(samePlaceAs record: ArticleRecord) throws -> [Article] {
    let bearers = try NameLookup(selection: WikiSelection([], in: snapshot)).bearers(of: record.title).map(\.article)
    return try (bearers + snapshot.saved.ownPlaces(titledLike: record.title)).filter { article in
      var called = article.record
      called.title = record.title
      return called.isSamePlace(as: record)
    }
  }
}

extension PlacesError {
  /// For a change to one entry that does not say which list's.
  package static func onSeveralLists(_ entries: [SavedArticle]) -> PlacesError {
    let lists = entries.map(\.list).distinct(by: \.self).joined(separator: "; ")
    return PlacesError(.conflict, "\(entries[0].title) is on several lists: \(lists)").suggesting(.nameList)
  }
}
