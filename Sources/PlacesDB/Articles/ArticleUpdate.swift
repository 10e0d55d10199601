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
    let id = Article.ID(of: record, in: wiki.wiki)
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
    // Page ids go first, since they decide which titles are taken.
    for new in incoming {
      guard let pageID = new.record.pageID else { continue }
      try store(new, over: writer.reader.article(pageID: pageID, in: new.wiki))
    }
    for new in incoming where new.record.pageID == nil {
      let namesakes = try writer.reader.articles(titled: new.record.title, in: new.wiki)
      let unclaimed = namesakes.first { $0.pageID == nil || positions[$0.id] == nil }
      // A record known only by its title gives way to the same one with a page id.
      if unclaimed != nil || namesakes.isEmpty { try store(new, over: unclaimed) }
    }
  }
}
