/// Is handed each result as it is found.
typealias HitReceiver = (consuming ArticleHit) throws -> Void

extension Snapshot {
  /// Picks the search for a question, hands over its page of results, and returns the coverage.
  ///
  /// The best or the nearest come first. Listing them in another order is left to the caller.
  func search(_ query: PlacesQuery, receive: HitReceiver) throws -> Coverage {
    let selection = WikiSelection(query.filter.languages, in: self)
    // Each stretch passes over its own first articles.
    let offset = if case .stretches = query.subject.kind { 0 } else { query.offset }
    guard offset > 0 || query.order.goesByDistance else {
      try find(query, in: selection, receive: receive)
      return try selection.coverage(of: query.area)
    }
    var count = 0
    var last: ArticleHit?
    try find(query, in: selection) { (hit: consuming ArticleHit) in
      count += 1
      if count == query.end { last = copy hit }
      if count > offset { try receive(hit) }
    }
    // The nearest are complete if everything out to the last of them was fetched.
    guard query.order.goesByDistance, let last, let circle = query.area.circle else {
      return try selection.coverage(of: query.area)
    }
    var reach = last.distance?.meters ?? 0
    // The best known sight there could be would still come before the last result from this far away.
    if query.order == .here { reach = min(Remoteness.of(last.article, at: reach) - Remoteness.margin, circle.radius) }
    return try selection.coverage(of: .circle(around: circle.center, radius: Distance(validMeters: reach)))
  }

  private func find(_ query: PlacesQuery, in selection: WikiSelection, receive: HitReceiver) throws {
    let shape = query.area.shape
    let wantsNearest = query.order.goesByDistance
    switch query.subject.kind {
    case .articles where wantsNearest:
      try NearestSearch(ArticleSelector(query.filter, in: selection), in: shape, order: query.order).run(
        limit: query.end, receive)
    case .articles:
      try RankSearch(ArticleSelector(query.filter, in: selection), in: shape).run(limit: query.end, receive)
    case .matches(let text) where wantsNearest:
      try NameSearch(text, filter: query.filter, selection: selection, shape: shape).runNearest(
        limit: query.end, order: query.order, receive)
    case .matches(let text):
      try NameSearch(text, filter: query.filter, selection: selection, shape: shape).run(limit: query.end, receive)
    case .completions where wantsNearest:
      throw PlacesError(.invalidInput, "completions cannot be sorted by distance").blaming(option: "sort")
    case .completions(let text):
      try CompletionSearch(text, filter: query.filter, selection: selection, shape: shape).run(
        limit: query.end, receive)
    case .stretches(let length):
      try StretchSearch(every: length, of: query, in: selection).run(taking: max(0, query.offset)..<query.end, receive)
    case .pins where wantsNearest:
      throw PlacesError(.invalidInput, "pins cannot be sorted by distance").blaming(option: "sort")
    case .pins(let zoom, let countsExactly):
      let search = try PinSearch(query.filter, in: selection, countsExactly: countsExactly)
      for pin in try search.pins(in: shape, zoom: zoom).prefix(query.end) { try receive(pin) }
    }
  }

  /// The best articles of one wiki in an area.
  package func best(_ limit: Int, in area: Area, of wiki: StoredWiki, filter: Filter = Filter()) throws -> [Article] {
    let selector = try ArticleSelector(filter, in: WikiSelection([wiki.wiki.name], in: self))
    return try RankSearch(selector, in: area.shape).articles(limit: limit)
  }
}
