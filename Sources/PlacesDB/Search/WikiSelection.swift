/// The wikis that a question is about.
struct WikiSelection {
  let reader: Reader
  /// Most preferred first.
  let wikis: [StoredWiki]
  /// Whether a wiki was asked for that the file does not have.
  let lacksWiki: Bool
  private let isAll: Bool

  /// No names means all wikis, in the order added.
  init(_ names: [String], in reader: Reader) {
    self.reader = reader
    wikis = names.isEmpty ? reader.wikis : names.compactMap(reader.wiki(named:)).distinct(by: \.id)
    lacksWiki = names.contains { reader.wiki(named: $0) == nil }
    isAll = wikis.count == reader.wikis.count
  }

  @inline(__always)
  func contains(_ article: Article) -> Bool { isAll || wikis.contains { $0 === article.storedWiki } }
}
