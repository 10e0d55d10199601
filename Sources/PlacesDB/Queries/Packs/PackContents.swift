/// What a pack is asked to hold.
package struct PackRequest: Sendable {
  package let area: Area
  /// How many of the best articles, or `nil` for all.
  package var limit: Int?
  package let filter: Filter
  let includesOwnPlaces: Bool
  /// What notices call the result.
  package var noun = "pack"

  package init(area: Area, filter: Filter, limit: Int?, includesOwnPlaces: Bool) {
    self.area = area
    self.filter = filter
    self.limit = limit
    self.includesOwnPlaces = includesOwnPlaces
  }

  /// Whether the filter leaves out articles by more than their wiki and their position, which coverage can follow.
  var thinsByFilter: Bool {
    var rest = filter
    rest.countries = []
    return rest.hasConditions
  }

  /// Reads as a stranger would, so that nothing shows what the user has saved, unless what is theirs is asked for too.
  package func readingAsRecipient<Value>(_ read: () throws -> Value) rethrows -> Value {
    try SavedTraces.$areHidden.withValue(!includesOwnPlaces, operation: read)
  }
}

/// What goes into a pack. It must be made and copied within the request's `readingAsRecipient`.
struct PackContents {
  let wikis: [StoredWiki]
  let area: Area
  /// The area as the pack stores it. For a route of the user's, that is only a box around it.
  private let outline: Area
  /// The articles near such a route that the pack lacks, which its coverage must not claim.
  private var omitted: [Article] = []
  let articles: [Article]
  let isThinned: Bool
  /// Whether the descriptions and kinds that the user's tables gave to articles stay.
  private let keepsOwnWords: Bool
  private let countryCoverage: CountryCoverage?
  private(set) var notices: [Notice] = []

  init(_ request: PackRequest, in source: Snapshot) throws {
    guard !request.filter.keepsToLists else {
      throw PlacesError(.invalidInput, "a pack holds nothing of your lists, so they cannot choose its articles")
    }
    let asked = request.area
    let selection = try WikiSelection(requiring: request.filter.languages, in: source)
    let ownPlaces = try OwnPlaces(among: selection.wikis, in: source)
    // A copy needs every language's article.
    let selector = try ArticleSelector(Filter(), in: selection, hidingTranslations: nil)
    let isPersonal = try Self.isPersonal(asked, selector: selector, ownPlaces: ownPlaces, in: source)
    func isShared(_ article: Article) -> Bool { request.includesOwnPlaces || !ownPlaces.contains(article) }
    keepsOwnWords = request.includesOwnPlaces || ownPlaces.isEmpty
    wikis = try selection.wikis.filter { try request.includesOwnPlaces || !ownPlaces.isAllOwn($0) }
    area = isPersonal ? asked.circle.map { Area(CoarseGrid.blurring($0)) } ?? asked : asked
    if isPersonal, let corridor = asked.corridor {
      let surroundings = Corridor(route: corridor.route, radius: corridor.radius + 2 * CoarseGrid.cellReach)
      outline = .box(CoarseGrid.cells(around: corridor.bounds))
      omitted = try RankSearch(selector, in: surroundings).articles(limit: .max)
        .filter { !asked.contains($0.coordinate) && !ownPlaces.contains($0) }
    } else {
      outline = area
    }

    let countries = request.filter.countries
    countryCoverage = countries.isEmpty ? nil : try CountryCoverage(of: countries, in: area)
    let wanted = try ArticleSelector(request.filter, in: selection, hidingTranslations: nil)

    // One article more than the limit shows that the pack is thinned.
    let limit = max(0, min(request.limit ?? .max, Int(Int32.max)))
    var searchLimit = limit + 1
    var found = try RankSearch(wanted, in: area.shape).articles(limit: searchLimit)
    var shared = found.filter(isShared)
    while shared.count <= limit, found.count == searchLimit {
      searchLimit *= 2
      found = try RankSearch(wanted, in: area.shape).articles(limit: searchLimit)
      shared = found.filter(isShared)
    }
    guard found.isEmpty || !wikis.isEmpty else {
      throw PlacesError(.notFound, "all of the places there are your own, which a \(request.noun) leaves out")
        .suggesting(.includeOwnPlaces)
    }
    articles = Array(shared.prefix(limit))
    isThinned = shared.count > limit || request.thinsByFilter

    if area != asked {
      notices.append(Notice("So that it holds no point of yours, the \(request.noun) is of a wider area: \(area)."))
    }
    if !keepsOwnWords {
      notices += try privacyNotices(of: request.noun, leftOutCount: found.count - shared.count, in: source)
    }
  }

  /// An article as the pack has it.
  func record(of article: Article) -> ArticleRecord {
    keepsOwnWords ? article.record : article.record.withoutOwnWords
  }

  private func privacyNotices(of result: String, leftOutCount: Int, in source: Snapshot) throws -> [Notice] {
    let descriptionCount = articles.count { article in article.read { $0.personalPart } == .description }
    let kindCount = articles.count { article in article.read { $0.kindSource } == .table }
    let ownCounts = [(leftOutCount, "place"), (descriptionCount, "description"), (kindCount, "kind")]
    var omissions = ownCounts.filter { count, _ in count > 0 }.map { count, noun in
      "\(count.counting(noun)) of your own"
    }
    let tracedCount = try source.savedTraces.countWithContent(among: articles)
    if tracedCount > 0 {
      omissions.append("text or pictures of \(tracedCount.counting("article")), which would show what you have saved")
    }
    return omissions.map { Notice("The \(result) leaves out \($0).", remedy: .includeOwnPlaces) }
  }

  /// Whether the area follows a route, or lies around a point that the user stored. Articles' positions are public.
  private static func isPersonal(_ area: Area, selector: ArticleSelector, ownPlaces: OwnPlaces, in source: Snapshot)
    throws -> Bool
  {
    func places(at point: Coordinate) throws -> [Article] {
      try RankSearch(selector, in: Circle(center: point, radius: StoredLocation.reach)).articles(limit: .max)
    }
    func isPublic(_ point: Coordinate) throws -> Bool {
      try places(at: point).contains { $0.coordinate == point && !ownPlaces.contains($0) }
    }
    if let route = area.corridor?.route { return try !route.segments.joined().allSatisfy(isPublic) }
    guard let center = area.circle?.center, try !isPublic(center) else { return false }
    return try places(at: center).contains(where: ownPlaces.contains) || source.locations.stored(at: center) != nil
      || source.ledger.jobs().contains { $0.area.circle?.center == center }
      || source.saved.listed().ownPlaces.contains { $0.coordinate.meters(to: center) <= StoredLocation.reach }
  }

  func coverage(of wiki: StoredWiki, in source: Snapshot) throws -> [Patch] {
    let patches = try coverageOfArea(of: wiki, in: source)
    return countryCoverage?.cut(patches) ?? patches
  }

  /// The area as one patch if all of it was fetched, and else the coarse cells that were.
  private func coverageOfArea(of wiki: StoredWiki, in source: Snapshot) throws -> [Patch] {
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

extension ArticleRecord {
  /// The article without the description and the kind that a table of the user's gave it.
  fileprivate var withoutOwnWords: ArticleRecord {
    var record = self
    if personalPart == .description {
      record.description = nil
      record.personalPart = nil
    }
    if givenKind?.source == .table { record.givenKind = nil }
    return record
  }
}
