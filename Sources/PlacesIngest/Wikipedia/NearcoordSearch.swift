import PlacesDB

/// One stretch of the results of a `nearcoord:` search, which has no limit of radius and gives a total.
struct SearchWindow {
  /// The search does not page beyond this.
  static let maximumTotal = 10_000

  let pages: [WikiPage]
  /// Other pages of the circle, of which only the ids are known.
  let otherIDs: [Int]
  /// How many pages the index has in the circle, with deleted ones and without redirect pages.
  let total: Int
  let nextOffset: Int?
  let hasDetails: Bool
}

extension WikipediaSource {
  /// `nil` if the wiki cannot search by position. Details come only as long as the wiki can finish such requests.
  func window(of circle: Circle, at offset: Int, withDetails: Bool) async throws -> SearchWindow? {
    var emptyAnswersLeft = 2
    while backend != .database, withDetails, let size = batchSize.pageCount {
      do {
        let window = try await window(of: circle, at: offset, size: min(size, rowLimit), hasDetails: true)
        batchSize.confirm()
        batchSize.adapt(toAnswerOf: window?.pages.count ?? 0, taking: api.client.lastAnswerSeconds, at: api.currentPace)
        // Asking again costs one request, where asking for the ranks by id would cost ten.
        let isUnranked = window?.pages.allSatisfy(\.awaitsRank) == true && window?.pages.count ?? 0 > Self.idsPerRequest
        guard isUnranked, emptyAnswersLeft > 0 else { return window }
        emptyAnswersLeft -= 1
      } catch is RequestTooLarge {
        batchSize.shrink()
      }
    }
    guard backend != .database else { return nil }
    return try await window(of: circle, at: offset, size: rowLimit, hasDetails: false)
  }

  /// `nil` if the wiki cannot search by position.
  func articleCount(in circle: Circle) async throws -> Int? {
    let parameters = Self.backendTrial(circle).merging(Self.countingSearch(of: circle, offset: 0, limit: 1)) { $1 }
    let answer = try await api.query(parameters, tolerating: { _ in true })
    return answer.backendOnTrial == .searchEngine ? answer.nearcoordTotal : nil
  }

  /// A geosearch's companion: the ids that the search finds in the same circle, and its total.
  static func countingSearch(of circle: Circle, offset: Int, limit: Int) -> [String: String] {
    [
      "list": "geosearch|search", "srsearch": nearcoord(circle), "sroffset": String(offset), "srlimit": String(limit),
      "srprop": "", "srinfo": "totalhits",
    ]
  }

  /// The search keyword for a circle, in whole metres. Anything else only warns, and finds every page of the wiki.
  private static func nearcoord(_ circle: Circle) -> String {
    "nearcoord:\(Int(circle.radius))m,\(circle.center.latitude.plainText),\(circle.center.longitude.plainText)"
  }

  private func window(of circle: Circle, at offset: Int, size: Int, hasDetails: Bool) async throws -> SearchWindow? {
    let modules = hasDetails ? PageModules.bulk : .position
    // Pages of equal score change places between requests, and may slip through the seam between two windows.
    // The ids of a second window, laid across that seam, catch them.
    let seam = Self.countingSearch(
      of: circle, offset: min(offset + size / 2, SearchWindow.maximumTotal - 1), limit: size)
    let generator = [
      "generator": "search", "gsrsearch": Self.nearcoord(circle), "gsroffset": String(offset), "gsrlimit": String(size),
    ]
    let request = [seam, generator, parameters(asking: modules)].reduce(Self.backendTrial(circle)) {
      $0.merging($1) { $1 }
    }
    let answer = try await api.query(request, canShrink: hasDetails, tolerating: { _ in true })
    if answer.errorCode == "no-relevance-sort" { backend = .database }
    guard answer.backendOnTrial == .searchEngine, let total = answer.nearcoordTotal else { return nil }
    // A module that has more to say has told only part of what it knows.
    let isPartial = answer.continue?.keys.contains { !["continue", "gsroffset", "sroffset"].contains($0) } == true
    guard !isPartial else {
      if hasDetails { throw RequestTooLarge() }
      return nil
    }
    let listed = answer.searchIDs + (answer.query?.geosearch ?? []).compactMap(\.pageid)
    let next = answer.continue?["gsroffset"]?.count
    return SearchWindow(
      pages: modules.pages(in: answer.query?.pages ?? [], lacking: answer.missingModules), otherIDs: listed,
      total: total, nextOffset: next.flatMap { (offset + 1..<SearchWindow.maximumTotal).contains($0) ? $0 : nil },
      hasDetails: hasDetails)
  }
}

extension WireAnswer {
  /// The wiki looks each hit up by its title in the index. After a rename that can give another page, or none.
  var searchIDs: [Int] { (query?.search ?? []).compactMap(\.pageid) }

  /// `nil` if there was no search, or it was not one by position.
  var nearcoordTotal: Int? {
    warning { $0.hasPrefix("geodata-search-feature-") } == nil ? query?.searchinfo?.totalhits : nil
  }
}
