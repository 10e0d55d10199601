extension Distance {
  /// Wider than the default query, so that one a little off a location's centre is still covered.
  package static let defaultIngestRadius = Distance(kilometers: 12)
  /// How far from a route to search and to fetch.
  package static let defaultRouteRadius = Distance(kilometers: 1)
}
