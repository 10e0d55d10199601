import PlacesDB

/// The geotagged articles of a dump, kept small until each is made into a record.
struct DumpArticles {
  struct Entry {
    let pageID: Int
    let tag: GeoTag
    let title: TextPool.Span
    let length: Int?
    var description = 0..<0
    var image = 0..<0
    var wikidata: Int?
    /// The index of its last redirect.
    var lastRedirect: Int?
  }

  struct GeoTag {
    let position: Coordinate
    let dim: Int?
    let type: String?
  }

  private struct Redirect {
    let title: TextPool.Span
    /// The index of the one before it that leads to the same article.
    let previous: Int?
  }

  var entries: [Entry] = []
  var texts = TextPool()
  /// One for each entry, or `nil` if the dump lacks their tables.
  var linkCounts: [Int]?
  var languageCounts: [Int]?
  private var redirects: [Redirect] = []

  mutating func addRedirect(titled title: TextPool.Span, to index: Int) {
    redirects.append(Redirect(title: title, previous: entries[index].lastRedirect))
    entries[index].lastRedirect = redirects.count - 1
  }

  /// `nil` if its title is not text.
  func record(at index: Int) -> ArticleRecord? {
    let entry = entries[index]
    guard let title = texts[entry.title] else { return nil }
    var record = ArticleRecord(pageID: entry.pageID, title: title, coordinate: entry.tag.position)
    record.dim = entry.tag.dim
    record.type = entry.tag.type
    record.length = entry.length
    record.description = texts[entry.description]
    record.image = texts[entry.image]
    record.wikidata = entry.wikidata
    record.links = linkCounts?[index]
    record.languages = languageCounts?[index]
    return record
  }

  func otherNames(at index: Int) -> [String] {
    guard let last = entries[index].lastRedirect else { return [] }
    return sequence(first: last) { redirects[$0].previous }.compactMap { texts[redirects[$0].title] }
  }
}
