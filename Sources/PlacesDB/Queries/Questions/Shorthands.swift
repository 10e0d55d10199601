// The usual questions, each with results of a type that has just what that question gives.

extension PlacesDatabase {
  /// The best articles within a distance of a point, best first. A limit of `.max` gives all of them.
  public func top(_ limit: Int, within radius: Distance, of center: Coordinate, filter: Filter = Filter()) throws
    -> Answer<NearbyArticle>
  {
    try collect(
      PlacesQuery(.circle(around: center, radius: radius), limit: limit, filter: filter), as: NearbyArticle.init)
  }

  /// The best articles in a map's viewport, best first.
  public func top(_ limit: Int, in box: BoundingBox, filter: Filter = Filter()) throws -> Answer<Article> {
    try collect(PlacesQuery(.box(box), limit: limit, filter: filter), as: \.article)
  }

  /// The best articles within a distance of a route's line, best first.
  public func top(_ limit: Int, within radius: Distance, of route: Route, filter: Filter = Filter()) throws -> Answer<
    RouteArticle
  > {
    try collect(
      PlacesQuery(.corridor(along: route, radius: radius), limit: limit, filter: filter), as: RouteArticle.init)
  }

  /// The articles nearest to a point, nearest first, at any distance unless a radius is given.
  ///
  /// If the limit is filled, coverage is judged out to the last of them.
  public func nearest(_ limit: Int, to center: Coordinate, within radius: Distance? = nil, filter: Filter = Filter())
    throws -> Answer<NearbyArticle>
  {
    let area = radius.map { Area.circle(around: center, radius: $0) } ?? .world(around: center)
    return try collect(PlacesQuery(area, order: .distance, limit: limit, filter: filter), as: NearbyArticle.init)
  }

  /// The articles in a viewport that are nearest to its centre, nearest first.
  public func nearest(_ limit: Int, in box: BoundingBox, filter: Filter = Filter()) throws -> Answer<NearbyArticle> {
    try collect(PlacesQuery(.box(box), order: .distance, limit: limit, filter: filter), as: NearbyArticle.init)
  }

  /// What a map should draw in a viewport, best first: see ``PlacesQuery/Subject/pins(zoom:countsExactly:)``.
  public func pins(in viewport: BoundingBox, zoom: Int? = nil, filter: Filter = Filter()) throws -> Answer<Pin> {
    try collect(PlacesQuery(.box(viewport), subject: .pins(zoom: zoom), limit: .max, filter: filter), as: Pin.init)
  }

  /// Completes a name from its first letters: see ``PlacesQuery/Subject/completions(_:)``.
  public func completions(of text: String, near point: Coordinate? = nil, limit: Int = 10, filter: Filter = Filter())
    throws -> [Article]
  {
    let area = point.map(Area.world(around:)) ?? .world
    return try collect(PlacesQuery(area, subject: .completions(text), limit: limit, filter: filter), as: \.article)
      .articles
  }

  /// Finds articles by name, anywhere: see ``PlacesQuery/Subject/matches(_:)``.
  public func search(_ text: String, limit: Int = 50, filter: Filter = Filter()) throws -> Answer<Article> {
    try collect(PlacesQuery(subject: .matches(text), limit: limit, filter: filter), as: \.article)
  }
}
