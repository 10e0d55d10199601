/// Why an answer may lack articles, and what fetching would mend that.
package struct CoverageGap: Sendable, Hashable {
  package enum Cause: Sendable, Hashable {
    /// The area, or part of it, was never fetched.
    case unfetched
    /// The surroundings were fetched, but the nearest articles reach beyond them.
    case searchedTooFar
    /// Nothing was found, and the file holds only a table or the sample, which do not say what they lack.
    case unknown
  }

  /// The nearest stored articles may be a continent away, while those that were never fetched are not.
  private static let farthestAdvisedFetch = Distance(kilometers: 50)

  package let cause: Cause
  /// What to fetch.
  package let area: Area
  /// The wikis that were asked, and those of them that lack some of the area.
  package let askedLanguages: [String]
  package let lackingLanguages: [String]

  fileprivate static func areaToFetch(for result: QueryResult) -> Area {
    guard let circle = result.query.area.circle, circle.isUnbounded else { return result.query.area }
    return .circle(around: circle.center, radius: min(result.farthest ?? .defaultIngestRadius, farthestAdvisedFetch))
  }
}

extension PlacesDatabase {
  /// `nil` if nothing needs saying: the coverage is full, or only saved articles were asked for.
  package func gap(in result: QueryResult) throws -> CoverageGap? {
    let filter = result.query.filter
    switch result.coverage {
    case .full: return nil
    case .unknown:
      guard result.hasFoundNothing else { return nil }
      return CoverageGap(cause: .unknown, area: result.query.area, askedLanguages: [], lackingLanguages: [])
    case .partial, .none:
      guard !filter.keepsToLists else { return nil }
    }
    let area = CoverageGap.areaToFetch(for: result)
    return try readCached { snapshot in
      let asked = filter.languages.isEmpty ? snapshot.wikis.map(\.wiki.name) : filter.languages
      // The answer itself has judged one wiki over its own area.
      let isJudged = asked.count == 1 && area == result.query.area
      let lacking = try asked.filter { try isJudged || WikiSelection([$0], in: snapshot).coverage(of: area) != .full }
      let cause: CoverageGap.Cause = lacking.isEmpty && !asked.isEmpty ? .searchedTooFar : .unfetched
      return CoverageGap(cause: cause, area: area, askedLanguages: asked, lackingLanguages: lacking)
    }
  }
}
