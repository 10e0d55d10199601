/// Counts the articles of a region that pass a filter.
///
/// The index knows positions and, by its groups, kinds and types. Any other condition needs the records, and so does
/// telling a translation from a place of its own.
struct CountSearch {
  /// Packed articles that all pass the filter.
  private struct Part {
    /// What they are counted as, if the count is by kind.
    var kind: ArticleKind?
    let forest: Forest
  }

  private let selector: ArticleSelector
  private let isByKind: Bool
  /// Whether an article's kind is all that the filter asks about.
  private let goesByKindAlone: Bool
  /// `nil` if the filter needs the records.
  private let parts: [Part]?

  private var snapshot: Snapshot { selector.snapshot }

  init(_ filter: Filter, byKind: Bool, in selection: WikiSelection) throws {
    let snapshot = selection.snapshot
    selector = try ArticleSelector(filter, in: selection)
    isByKind = byKind
    var rest = filter
    rest.kinds = []
    rest.excludedKinds = []
    goesByKindAlone = try !rest.hasConditions && snapshot.savedTraces.hiddenIDs().isEmpty
    if selector.isSettledByWalk, !byKind {
      parts = [Part(forest: try selector.groups ?? Forest(snapshot.packed))]
    } else if goesByKindAlone {
      parts = try filter.passingKinds.map { kind in
        Part(kind: kind, forest: try snapshot.forest(of: [kind.map(ArticleGroup.kind) ?? .withoutKind]))
      }
    } else {
      parts = nil
    }
  }

  /// Leaves the coverage to the caller.
  func count(in region: some Region) throws -> ArticleCount { try count(in: GridRegion(region)) }

  private func count(in grid: GridRegion) throws -> ArticleCount {
    var count = ArticleCount()
    guard let parts, let preferred = selector.selection.wikis.first else {
      try RankSearch(selector, in: grid.region).run(limit: .max) { add(1, of: $0.article.kind, to: &count) }
      return count
    }
    let walk = CountingWalk(in: grid, of: preferred, snapshot: snapshot)
    for part in parts { add(try walk.count(in: part.forest), of: part.kind, to: &count) }
    for wiki in selector.selection.wikis.dropFirst() {
      var scan = try PackedScan(wiki, in: grid.region, selector: selector)
      try scan.take(.max, expecting: .max) { add(1, of: $0.article.kind, to: &count) }
    }
    try addRecent(in: grid, to: &count)
    return count
  }

  private func addRecent(in grid: GridRegion, to count: inout ArticleCount) throws {
    guard try snapshot.recent.root().count > 0 else { return }
    // Their index has their kinds, but not their wikis.
    let isSettledByIndex = goesByKindAlone && snapshot.wikis.count == 1
    try RankWalk(snapshot.recent, in: grid.region).forEachInAnyOrder { entry in
      guard selector.conditions?.mayBeMet(byRecent: entry) != false else { return true }
      if isSettledByIndex, grid.relation(to: entry.box) == .inside {
        add(1, of: ArticleKind.allCases.first { $0.code == entry.recentKindCode }, to: &count)
      } else if let hit = try selector.hit(for: snapshot.article(id: Int(entry.id)), in: grid.region) {
        add(1, of: hit.article.kind, to: &count)
      }
      return true
    }
  }

  private func add(_ number: Int, of kind: ArticleKind?, to count: inout ArticleCount) {
    count.total += number
    guard isByKind, number > 0 else { return }
    if let kind { count.kinds[kind, default: 0] += number } else { count.withoutKind += number }
  }
}

extension Filter {
  /// The kinds that can pass, the sights first. `nil` stands for having none.
  package var passingKinds: [ArticleKind?] {
    let named = ArticleKind.allCases.filter { (kinds.isEmpty || kinds.contains($0)) && !excludedKinds.contains($0) }
    return named + (kinds.isEmpty ? [nil] : [])
  }
}
