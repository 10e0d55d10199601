import PlacesDB
import PlacesFormats

/// What an import did.
public struct ImportSummary: Sendable {
  /// The name of the wiki that the articles went to.
  public let wikiName: String
  /// How many articles the input held.
  public let articleCount: Int
  /// How many stored articles a newer dump no longer has.
  public let removedCount: Int
  /// What the user should know, such as what a missing optional file costs.
  public let notices: [String]
}

extension PlacesDatabase {
  /// Loads a table of articles, all or nothing: CSV or TSV, perhaps gzipped.
  ///
  /// The header needs `title`, `lat` and `lon`, and may have `page_id`, `description`, `type`, `dim`, `links`,
  /// `popularity`, `length` and `wikidata`. A row updates the stored article with its page id or, lacking one, its title,
  /// but never renames or moves one that was fetched. The call blocks, and stops if its task is cancelled.
  @discardableResult
  public func importTable(at file: URL, language: String = "en", progress: (IngestProgress) -> Void = { _ in }) throws
    -> ImportSummary
  {
    try importTable(TableFile(path: file.path), language: language, progress: progress)
  }

  package func importTable(
    _ file: TableFile, language: String, indexingText: Bool = true, progress: (IngestProgress) -> Void
  ) throws
    -> ImportSummary
  {
    try write { writer in
      let wiki = try writer.register(writer.reader.wiki(named: language)?.wiki ?? .wikimedia(language: language))
      let rewrite = try ArticleRewrite(writer)
      var table = file.table
      var count = 0
      var withLinks = 0
      var repeats = (count: 0, firstLine: 0)
      while let record = try table.next() {
        if try rewrite.add(record, to: wiki) {
          count += 1
        } else {
          repeats = (repeats.count + 1, repeats.count == 0 ? table.line : repeats.firstLine)
        }
        if record.links != nil { withLinks += 1 }
        if count & 0x3fff == 0 {
          progress(IngestProgress(activity: file.source.name, fraction: 0.4 * file.fractionRead, articleCount: count))
        }
      }
      progress(IngestProgress(activity: "building the indexes", fraction: 0.4, articleCount: count))
      try writer.markHoldsTable(wiki)
      var overruledCount = 0
      try rewrite.finish(indexingText: indexingText) { old, new in
        guard var record = new else { return .keep }
        // Coverage vouches for what was fetched, so a table cannot rename or move it.
        if old.fetchedAt != nil, record.title != old.title || record.coordinate != old.coordinate {
          overruledCount += 1
          guard record.title == old.title else { return .keep }
          record.coordinate = old.coordinate
        }
        record.fillGaps(from: old.record)
        return .replace(record)
      }
      let notices = [
        repeats.count == 0
          ? nil
          : "\(repeats.count.counting("row")) took the place of an earlier row of the same article, first on line \(repeats.firstLine).",
        overruledCount == 0
          ? nil
          : "\(overruledCount.counting("fetched article")) kept the wiki's title and position, which the table gives differently.",
        withLinks >= count
          ? nil
          : "\((count - withLinks).counting("row")) came without links; such articles are ranked by their length instead.",
      ]
      return ImportSummary(wikiName: language, articleCount: count, removedCount: 0, notices: notices.compactMap { $0 })
    }
  }
}

/// A table whose header has been read, so that a wrong file is refused before any database is made.
package struct TableFile {
  let source: ByteSource
  let table: ArticleTableReader
  private let size: Int

  package init(path: String) throws {
    source = try ByteSource(path: path)
    table = try ArticleTableReader(source)
    size = fileSize(path)
  }

  var fractionRead: Double { min(1, Double(source.offset) / Double(max(size, 1))) }
}

package func fileSize(_ path: String) -> Int {
  let target = URL(fileURLWithPath: path).resolvingSymlinksInPath().path
  return (try? FileManager.default.attributesOfItem(atPath: target)[.size] as? Int) ?? 0
}
