extension PlacesDatabase {
  /// The best articles within a distance of a point, best first. A limit of `.max` gives all of them.
  public func top(_ limit: Int, within radius: Distance, of center: Coordinate, filter: Filter = Filter()) throws
    -> Answer<NearbyArticle>
  {
    let circle = Circle(center: center, radius: radius.meters)
    return try answer(filter, judging: .circle(circle)) { criteria in
      try criteria.best(limit, in: circle) { NearbyArticle(article: $0.article, distance: $0.measure) }
    }
  }

  /// The best articles in a map's viewport, best first.
  public func top(_ limit: Int, in box: BoundingBox, filter: Filter = Filter()) throws -> Answer<Article> {
    try answer(filter, judging: .box(box)) { try $0.best(limit, in: box) { $0.article } }
  }

  /// The best articles within a distance of a route's line, best first.
  public func top(_ limit: Int, within radius: Distance, of route: Route, filter: Filter = Filter()) throws
    -> Answer<RouteArticle>
  {
    let corridor = Corridor(route: route, radius: radius.meters)
    return try answer(filter, judging: .corridor(corridor)) { criteria in
      try criteria.best(limit, in: corridor) { article, position in
        RouteArticle(
          article: article, distance: Distance(validMeters: position.offset),
          distanceAlong: Distance(validMeters: position.along))
      }
    }
  }

  /// The articles nearest to a point, nearest first, at any distance unless a radius is given.
  ///
  /// If the limit is filled, coverage is judged out to the last of them.
  public func nearest(_ limit: Int, to center: Coordinate, within radius: Distance? = nil, filter: Filter = Filter())
    throws -> Answer<NearbyArticle>
  {
    let circle = Circle(center: center, radius: radius?.meters ?? 2 * Earth.halfCircumference)
    return try read { reader in
      let criteria = try Criteria(filter, reader: reader)
      let hits = try criteria.nearest(limit, from: circle, in: circle)
      let judged = Circle(center: center, radius: hits.count < limit ? circle.radius : hits.last?.distance.meters ?? 0)
      return Answer(articles: hits, coverage: try criteria.coverage(of: Area(.circle(judged))))
    }
  }

  /// The articles in a viewport that are nearest to its centre, nearest first.
  public func nearest(_ limit: Int, in box: BoundingBox, filter: Filter = Filter()) throws -> Answer<NearbyArticle> {
    let circle = Circle(center: box.center, radius: 2 * Earth.halfCircumference)
    return try answer(filter, judging: .box(box)) { try $0.nearest(limit, from: circle, in: box) }
  }

  @inline(__always)
  func answer<Hit>(_ filter: Filter, judging shape: Area.Shape, search: (Criteria) throws -> [Hit]) throws -> Answer<
    Hit
  > {
    try read { reader in
      let criteria = try Criteria(filter, reader: reader)
      return Answer(articles: try search(criteria), coverage: try criteria.coverage(of: Area(shape)))
    }
  }
}

extension Criteria {
  /// The best articles of an area of any shape.
  func best(_ limit: Int, in area: Area) throws -> [Article] {
    switch area.shape {
    case .circle(let circle): try best(limit, in: circle) { $0.article }
    case .box(let box): try best(limit, in: box) { $0.article }
    case .corridor(let corridor): try best(limit, in: corridor) { $0.article }
    }
  }
}

extension Reader {
  package func best(_ limit: Int, in area: Area, of wiki: StoredWiki) throws -> [Article] {
    try Criteria(Filter(languages: [wiki.wiki.name]), reader: self).best(limit, in: area)
  }
}
