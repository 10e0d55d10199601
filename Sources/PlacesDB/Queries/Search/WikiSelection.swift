/// The wikis that a question is about.
struct WikiSelection {
  let snapshot: Snapshot
  /// Most preferred first.
  let wikis: [StoredWiki]
  /// Whether a wiki was asked for that the file does not have.
  let lacksWiki: Bool
  private let isAll: Bool

  /// No names means all wikis, in the order added.
  init(_ names: [String], in snapshot: Snapshot) {
    self.snapshot = snapshot
    wikis = names.isEmpty ? snapshot.wikis : names.compactMap(snapshot.wiki(named:)).distinct(by: \.id)
    lacksWiki = names.contains { snapshot.wiki(named: $0) == nil }
    isAll = wikis.count == snapshot.wikis.count
  }

  /// Throws if a wiki is named that the file does not have.
  init(requiring names: [String], in snapshot: Snapshot) throws {
    self.init(names, in: snapshot)
    guard lacksWiki else { return }
    let known = snapshot.wikis.map(\.wiki.name).joined(separator: ", ")
    throw PlacesError(.notFound, "not all of those wikis are in the database, which has: \(known)")
  }

  @inline(__always)
  func contains(_ article: Article) -> Bool { isAll || wikis.contains { $0 === article.storedWiki } }
}
