import PlacesDB

/// What a route's file has besides the line. No query needs it, but a map shows it and an export keeps it.
package struct RouteDetails: Sendable {
  /// A point that the user has marked.
  package struct Waypoint: Sendable {
    package let location: Location
    /// In metres.
    package var elevation: Double?
    package var note: String?
    /// Its icon, as GPX names it.
    package var symbol: String?

    package init(_ location: Location) { self.location = location }
  }

  package var waypoints: [Waypoint]
  /// In metres, for each point of each segment. Empty if the file has none.
  package var elevations: [[Double?]]

  package init(waypoints: [Waypoint] = [], elevations: [[Double?]] = []) {
    self.waypoints = waypoints
    self.elevations = elevations
  }

  package func elevation(ofPoint point: Int, inSegment segment: Int) -> Double? {
    elevations.isEmpty ? nil : elevations[segment][point]
  }
}
