/// What goes into a pack.
struct PackContents {
  let wikis: [StoredWiki]
  let area: Area
  /// The area as the pack stores it. For a route of the user's, that is only a box around it.
  private let outline: Area
  /// The articles near such a route that the pack lacks, which its coverage must not claim.
  private var omitted: [Article] = []
  let articles: [Article]
  let isThinned: Bool
  private(set) var notices: [Notice] = []

  init(of asked: Area, top limit: Int?, languages: [String], in source: Snapshot) throws {
    let selection = WikiSelection(languages, in: source)
    guard !selection.lacksWiki else {
      let names = source.wikis.map(\.wiki.name).joined(separator: ", ")
      throw PlacesError(.notFound, "not all of those wikis are in the database, which has: \(names)")
    }
    let ownPlaces = try OwnPlaces(among: selection.wikis, in: source)
    // A copy needs every language's article.
    let selector = try ArticleSelector(Filter(), in: selection, hidingTranslations: nil)
    let isPersonal = try Self.isPersonal(asked, selector: selector, ownPlaces: ownPlaces, in: source)
    wikis = try selection.wikis.filter { try !ownPlaces.isAllOwn($0) }
    area = isPersonal ? asked.circle.map { Area(CoarseGrid.blurring($0)) } ?? asked : asked
    if isPersonal, let corridor = asked.corridor {
      let surroundings = Corridor(route: corridor.route, radius: corridor.radius + 2 * CoarseGrid.cellReach)
      outline = .box(CoarseGrid.cells(around: corridor.bounds))
      omitted = try RankSearch(selector, in: surroundings).articles(limit: .max)
        .filter { try !asked.contains($0.coordinate) && !ownPlaces.contains($0) }
    } else {
      outline = area
    }

    // One article more than the limit shows that the pack is thinned.
    let limit = max(0, min(limit ?? .max, Int(Int32.max)))
    var searchLimit = limit + 1
    var found = try RankSearch(selector, in: area.shape).articles(limit: searchLimit)
    var shared = try found.filter { try !ownPlaces.contains($0) }
    while shared.count <= limit, found.count == searchLimit {
      searchLimit *= 2
      found = try RankSearch(selector, in: area.shape).articles(limit: searchLimit)
      shared = try found.filter { try !ownPlaces.contains($0) }
    }
    articles = Array(shared.prefix(limit))
    isThinned = shared.count > limit

    if area != asked {
      notices.append(Notice("So that it holds no point of yours, the pack is of a wider area: \(area)."))
    }
    if shared.count < found.count {
      notices.append(Notice("The pack leaves out \((found.count - shared.count).counting("place")) of your own."))
    }
    let importedCount = articles.count { $0.numbers.fetchedAt == nil }
    if importedCount > 0, selection.wikis.contains(where: \.hasCoverage) {
      notices.append(
        Notice("The pack has \(importedCount.counting("imported row")) whose page id passes for an article's."))
    }
  }

  /// Whether the area follows a route, or lies around a point that the user stored. Articles' positions are public.
  private static func isPersonal(_ area: Area, selector: ArticleSelector, ownPlaces: OwnPlaces, in source: Snapshot)
    throws -> Bool
  {
    func places(at point: Coordinate) throws -> [Article] {
      try RankSearch(selector, in: Circle(center: point, radius: StoredLocation.reach)).articles(limit: .max)
    }
    func isPublic(_ point: Coordinate) throws -> Bool {
      try places(at: point).contains { try $0.coordinate == point && !ownPlaces.contains($0) }
    }
    if let route = area.corridor?.route { return try !route.segments.joined().allSatisfy(isPublic) }
    guard let center = area.circle?.center, try !isPublic(center) else { return false }
    return try places(at: center).contains(where: ownPlaces.contains) || source.locations.stored(at: center) != nil
      || source.ledger.jobs().contains { $0.area.circle?.center == center }
  }

  /// The area as one patch if all of it was fetched, and else the coarse cells that were.
  func coverage(of wiki: StoredWiki, in source: Snapshot) throws -> [Patch] {
    let fetchedState: Patch.State = isThinned ? .thinned : .complete
    if outline == area, let date = try source.coverage.coveredSince(area, in: wiki) {
      return [Patch(shapes: [area], state: fetchedState, fetchedAt: date)]
    }
    let patches = try source.coverage.patches(near: outline.shape.bounds, in: wiki)
    let holes = omitted.filter { $0.storedWiki === wiki }.map(\.coordinate)
    func cells(of state: Patch.State, as newState: Patch.State) throws -> [Patch] {
      let fetched = patches.filter { $0.state == state }
      return try CoveredCells(of: fetched, in: area, cutTo: outline, omitting: holes, as: newState).patches
    }
    return try cells(of: .complete, as: fetchedState) + cells(of: .thinned, as: .thinned)
  }
}

/// Tells the user's own places, which a pack leaves out, from the articles that it is cut for.
private struct OwnPlaces {
  private let snapshot: Snapshot
  /// Whether the wikis have any page id. If not, their table is all that the pack can be meant for.
  private let hasArticles: Bool

  init(among wikis: [StoredWiki], in snapshot: Snapshot) throws {
    self.snapshot = snapshot
    hasArticles = try wikis.contains(where: snapshot.articles.hasPageIDs)
  }

  /// A table's row with a page id passes for an article, except where the wiki was asked and did not confirm it.
  func contains(_ article: Article) throws -> Bool {
    guard article.pageID != nil else { return hasArticles }
    guard article.numbers.fetchedAt == nil, article.storedWiki.hasCoverage else { return false }
    return try snapshot.coverage.hasCompletePatch(containing: article.coordinate, in: article.storedWiki) { _ in true }
  }

  /// Whether every row of the wiki is an own place. Then even its name is left out.
  func isAllOwn(_ wiki: StoredWiki) throws -> Bool {
    try hasArticles && !wiki.hasCoverage && !snapshot.articles.hasPageIDs(in: wiki)
  }
}
