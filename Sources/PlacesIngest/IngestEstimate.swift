import PlacesDB

/// Roughly what fetching an area would take.
package struct IngestEstimate: Sendable {
  /// The wiki's server.
  package let host: String
  /// `nil` if the wiki cannot count, and then the time is the least that it can take.
  package let articleCount: Int?
  package let seconds: Double
  /// What text and pictures would add.
  package let extrasSeconds: Double
}

extension Ingester {
  /// Estimates an ingest from one request, and stores nothing. `extrasLimit` articles get text and pictures too.
  package func estimate(for area: Area, language: String, extrasLimit: Int) async throws -> IngestEstimate {
    let source = try source(for: language, client: WebClient(configuration))
    let nearby: [Patch] = try database.read { snapshot in
      guard let wiki = snapshot.wiki(named: language) else { return [] }
      return try snapshot.coverage.patches(near: area.enclosingCircle.bounds, in: wiki)
    }
    let patches = nearby.filter { $0.state != .thinned }
    let plan = SweepPlan(over: area, patches: patches)
    let total = try await source.articleCount(in: plan.circle)
    let newCount = try newArticleCount(in: area, of: total ?? 0, in: plan.circle, language: language, beside: patches)
    let pace = source.api.pace

    let seconds: Double
    if let total, plan.isWorthwhile {
      let perRequest = total > SearchWindow.maximumTotal ? SweepPlan.articlesPerRequestWhenSplit : source.rowLimit
      seconds = pace.seconds(for: 2 + total / perRequest, ranking: total)
    } else {
      let listingCount = Tile.covering(area).count + newCount / source.rowLimit
      seconds = pace.seconds(for: 1 + listingCount + newCount / WikipediaSource.idsPerRequest, ranking: newCount)
    }
    let extras = min(extrasLimit, total ?? extrasLimit)
    // A search engine's opening texts come with the articles, and are taken to serve for half of the introductions.
    let extractCount = total == nil ? extras : extras / 2
    let textCount =
      2 + extractCount / WikipediaSource.introductionsPerRequest + extras / WikipediaSource.creditsPerRequest
    return IngestEstimate(
      host: source.api.host, articleCount: total.map { _ in newCount }, seconds: seconds,
      extrasSeconds: pace.seconds(for: textCount) + Pace.pictures(at: source.api.endpoint).seconds(for: extras))
  }

  /// Those of the circle's articles that are not stored are taken to lie evenly on its unfetched ground.
  private func newArticleCount(
    in area: Area, of total: Int, in circle: Circle, language: String, beside patches: [Patch]
  )
    throws -> Int
  {
    func isFetched(_ point: Coordinate) -> Bool { patches.contains { $0.contains(point) } }
    let stored = PlacesQuery(Area(circle), limit: patches.isEmpty ? 0 : .max, filter: Filter(languages: [language]))
    let knownCount = try database.reduce(stored, into: 0) { count, article in
      if isFetched(article.coordinate) { count += 1 }
    }
    let open = circle.bounds.grid(perSide: 32).filter { circle.measure($0) != nil && !isFetched($0) }
    return max(0, total - knownCount) * open.count(where: area.contains) / max(1, open.count)
  }
}

extension Pace {
  /// As on a small real wiki.
  private static let secondsPerRequest = 0.1
  private static let secondsPerRank = 0.006

  fileprivate func seconds(for requestCount: Int, ranking articleCount: Int = 0) -> Double {
    let answerTime = Self.secondsPerRequest + Self.secondsPerRank * Double(articleCount) / Double(max(1, requestCount))
    return Double(requestCount) * turn(forAnswerTaking: answerTime)
  }
}
