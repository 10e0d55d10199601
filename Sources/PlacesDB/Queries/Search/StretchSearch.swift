/// The best articles of each stretch of a route. An article belongs to the stretch that has the route's nearest point.
struct StretchSearch {
  private static let shortestStretch = 1.0

  private let selector: ArticleSelector
  private let corridor: Corridor
  private let meters: Double

  init(every length: Distance, of query: PlacesQuery, in selection: WikiSelection) throws {
    guard let corridor = query.area.corridor else { throw PlacesError(.invalidInput, "only a route has stretches") }
    guard length.meters >= Self.shortestStretch else {
      throw PlacesError(.invalidInput, "a stretch must be at least a metre long").blaming(option: "every")
    }
    guard !query.order.goesByDistance else {
      throw PlacesError(.invalidInput, "stretches give the best articles, not the nearest").blaming(option: "sort")
    }
    selector = try ArticleSelector(query.filter, in: selection)
    self.corridor = corridor
    meters = length.meters
  }

  /// Gives the results best first. `places` says which are wanted of each stretch, counted in that stretch's own order.
  func run(taking places: Range<Int>, _ receive: HitReceiver) throws {
    struct AllFull: Error {}
    guard !places.isEmpty else { return }
    let stretchCount = max(1, Int((corridor.route.length.meters / meters).rounded(.up)))
    var counts: [Int: Int] = [:]
    var fullCount = 0
    do {
      try RankSearch(selector, in: corridor).run(limit: .max) { hit in
        let stretch = min(Int((hit.distanceAlong?.meters ?? 0) / meters), stretchCount - 1)
        let place = counts[stretch, default: 0]
        counts[stretch] = place + 1
        if places.contains(place) { try receive(hit) }
        if place + 1 == places.upperBound { fullCount += 1 }
        if fullCount == stretchCount { throw AllFull() }
      }
    } catch is AllFull {}
  }
}
