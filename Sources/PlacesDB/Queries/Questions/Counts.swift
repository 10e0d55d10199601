extension PlacesDatabase {
  /// Counts the articles of an area exactly, without listing them.
  ///
  /// With one wiki and a filter of kinds or of types, only the index is read, and the cost follows the area's edge. Any
  /// other filter, and each further wiki, costs as much as listing its articles.
  public func count(in area: Area, filter: Filter = Filter(), byKind: Bool = false) throws -> ArticleCount {
    try readCached { try $0.counts(in: [area], filter: filter, byKind: byKind)[0] }
  }

  /// Counts the articles within each of several distances of a point, from one state of the file.
  public func counts(within radii: [Distance], of center: Coordinate, filter: Filter = Filter(), byKind: Bool = false)
    throws -> [ArticleCount]
  {
    let circles = radii.map { Area.circle(around: center, radius: $0) }
    return try readCached { try $0.counts(in: circles, filter: filter, byKind: byKind) }
  }
}

extension Snapshot {
  /// The answer to a question that asks only for numbers. Its coverage is that of the question's own area.
  func result(of query: PlacesQuery, counting: Counting) throws -> QueryResult {
    let circles = query.area.circle.map { widest in
      counting.radii.map { Area.circle(around: widest.center, radius: $0) }
    }
    let areas = circles.flatMap { $0.isEmpty ? nil : $0 } ?? [query.area]
    let counts = try counts(in: areas, filter: query.filter, byKind: counting.isByKind)
    let widest = counts[areas.firstIndex(of: query.area) ?? 0]
    return QueryResult(
      query: query, hits: HitList([]), coverage: widest.coverage, marks: [:], farthest: nil, counts: counts)
  }

  fileprivate func counts(in areas: [Area], filter: Filter, byKind: Bool) throws -> [ArticleCount] {
    let selection = WikiSelection(filter.languages, in: self)
    let search = try CountSearch(filter, byKind: byKind, in: selection)
    return try areas.map { area in
      var count = try search.count(in: area.shape)
      count.coverage = try selection.coverage(of: area)
      return count
    }
  }
}
