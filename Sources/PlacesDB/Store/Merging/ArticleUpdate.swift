/// Merges a few records one by one, as an ingest stores them. The cost does not depend on the size of the file.
package final class ArticleUpdate: ArticleMerge {
  private struct Incoming {
    var record: ArticleRecord
    let wiki: StoredWiki
  }

  private struct Title: Hashable {
    let wikiID: Int
    let text: String
  }

  private struct Change {
    let stored: Article?
    let new: Incoming
  }

  package private(set) var separations = Separations()
  private let writer: Writer
  /// The new records by number, with `nil` for one that a later record replaced.
  private var incoming: [Incoming?] = []
  private var keys: [Int: IncomingKeys] = [:]

  package init(_ writer: Writer) { self.writer = writer }

  package func add(_ record: ArticleRecord, to wiki: StoredWiki) -> Bool {
    var record = record
    let replaced = keys[wiki.id, default: IncomingKeys()].file(&record, as: incoming.count, noting: &separations) {
      incoming[$0]?.record
    }
    if let replaced { incoming[replaced] = nil }
    incoming.append(Incoming(record: record, wiki: wiki))
    return replaced == nil
  }

  package func finish(combining combine: (Article, ArticleRecord) throws -> ArticleRecord?) throws {
    var unpaired: [Incoming] = []
    let byPageID = try pairByPageID(leaving: &unpaired)
    let byTitle = try pairByTitle(unpaired, except: Set(byPageID.compactMap { $0.stored?.rowID }))
    try writer.batchingIndexChanges {
      for change in byPageID + byTitle {
        try checkCancellation()
        // Changing an English article has rewritten the rows of its translations.
        let stored = try writer.snapshot.wikis.count > 1 ? change.stored.map(current) : change.stored
        let record = if let stored { try combine(stored, change.new.record) } else { change.new.record }
        if let record { try writer.replace(stored, with: record, in: change.new.wiki) }
      }
    }
  }

  private func current(_ stored: Article) throws -> Article {
    try stored.wikidataNumber.map(writer.snapshot.articles.withWikidataNumber)?.first { $0.id == stored.id } ?? stored
  }

  private func pairByPageID(leaving unpaired: inout [Incoming]) throws -> [Change] {
    var changes: [Change] = []
    for case var new? in incoming {
      if let pageID = new.record.pageID, let stored = try writer.snapshot.articles.withPageID(pageID, in: new.wiki) {
        if try writer.snapshot.articles.isSamePlace(stored, asRecordWithItsPageID: new.record) {
          changes.append(Change(stored: stored, new: new))
          continue
        }
        if !stored.record.isConfirmed {
          separations.borrowerTitles.append(stored.title)
          try writer.releasePageID(of: stored)
        } else {
          separations.borrowerTitles.append(new.record.title)
          new.record.pageID = nil
        }
      }
      unpaired.append(new)
    }
    return changes
  }

  private func pairByTitle(_ unpaired: [Incoming], except pairedRowIDs: Set<Int>) throws -> [Change] {
    func title(of new: Incoming) -> Title { Title(wikiID: new.wiki.id, text: new.record.title) }
    let groups = Dictionary(grouping: unpaired, by: title)
    var changes: [Change] = []
    for first in unpaired.distinct(by: title) {
      let group = groups[title(of: first)] ?? []
      let namesakes = try writer.snapshot.articles.titled(first.record.title, in: first.wiki)
        .filter { !pairedRowIDs.contains($0.rowID) }
      let pairing = NamesakePairing(stored: namesakes.map(\.record), incoming: group.map(\.record))
      for case (let stored, let index?) in zip(namesakes, pairing.incomingIndexes) {
        changes.append(Change(stored: stored, new: group[index]))
      }
      changes += pairing.unpairedIndexes.map { Change(stored: nil, new: group[$0]) }
      separations.namesakeTitles += pairing.doubtfulTitles
    }
    return changes
  }
}
