import PlacesCommon
import PlacesDB
import PlacesExport

/// A route as the page draws it.
package struct MapRoute: Sendable {
  package let name: String
  let route: Route
  let details: RouteDetails

  package init(_ route: Route, named name: String, details: RouteDetails) {
    self.name = name
    self.route = route
    self.details = details
  }

  /// A longer line gives only about that many of its points, and always its ends.
  func json(maximumPointCount: Int) -> JSON {
    let step = 1 + route.segments.map(\.count).reduce(0, +) / maximumPointCount
    let lines = route.segments.enumerated().map { segment, line in
      let indices = Array(stride(from: 0, to: line.count - 1, by: step)) + [line.count - 1]
      return JSON(indices.map { Self.json(line[$0], elevation: details.elevation(ofPoint: $0, inSegment: segment)) })
    }
    let waypoints = details.waypoints.prefix(maximumPointCount).map { waypoint in
      let position = waypoint.location.coordinate
      return JSON([
        "name": JSON(waypoint.location.name), "lat": JSON(position.latitude), "lon": JSON(position.longitude),
        "elevation": JSON(waypoint.elevation), "note": JSON(waypoint.note), "symbol": JSON(waypoint.symbol),
      ])
    }
    return JSON([
      "name": JSON(name), "length_m": JSON(meters: route.length), "lines": JSON(lines), "waypoints": JSON(waypoints),
    ])
  }

  private static func json(_ position: Coordinate, elevation: Double?) -> JSON {
    JSON([position.latitude, position.longitude] + [elevation].compactMap { $0 })
  }
}
