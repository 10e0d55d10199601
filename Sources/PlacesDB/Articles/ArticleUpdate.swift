/// Merges a few records one by one, as an ingest stores them. The cost does not depend on the size of the file.
package final class ArticleUpdate: ArticleMerge {
  private struct Incoming {
    var record: ArticleRecord
    let wiki: StoredWiki
  }

  private let writer: Writer
  private var incoming: [Incoming] = []
  private var positions: [Article.ID: Int] = [:]

  package init(_ writer: Writer) { self.writer = writer }

  package func add(_ record: ArticleRecord, to wiki: StoredWiki) -> Bool {
    let id = Article.ID(pageID: record.pageID, orTitle: record.title, in: wiki.wiki)
    if let earlier = positions[id] {
      incoming[earlier].record = record
      return false
    }
    positions[id] = incoming.count
    incoming.append(Incoming(record: record, wiki: wiki))
    return true
  }

  package func finish(combining combine: (Article, ArticleRecord) throws -> ArticleRecord?) throws {
    func store(_ new: Incoming, over stored: Article?) throws {
      try checkCancellation()
      let record = if let stored { try combine(stored, new.record) } else { new.record }
      if let record { try writer.store(record, in: new.wiki) }
    }
    // Read first, since a record with a page id may take one's place before its own record has moved it away.
    let titleOnly = incoming.filter { $0.record.pageID == nil }
    let ownPlaces = try titleOnly.map { new in
      try writer.reader.articles(titled: new.record.title, in: new.wiki).first { $0.pageID == nil }
    }
    // Page ids go first, since they decide which titles are taken.
    for new in incoming {
      guard let pageID = new.record.pageID else { continue }
      try store(new, over: writer.reader.article(pageID: pageID, in: new.wiki))
    }
    for (new, own) in zip(titleOnly, ownPlaces) {
      let namesakes = try writer.reader.articles(titled: new.record.title, in: new.wiki)
      let unclaimed = own ?? namesakes.first { positions[$0.id] == nil }
      // A record known only by its title gives way to the same one nearby with a page id.
      let isTwin = namesakes.contains { $0.pageID != nil && $0.coordinate.isAboutWhere(new.record.coordinate) }
      if unclaimed?.pageID != nil || !isTwin {
        try store(new, over: unclaimed)
      } else if let stored = namesakes.first(where: { $0.pageID == nil }) {
        try writer.remove(stored)
      }
    }
  }
}
