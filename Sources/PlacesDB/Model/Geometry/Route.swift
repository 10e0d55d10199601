/// A line over the globe, in one or more segments. The gaps between segments are not part of it.
///
/// Making a route indexes it, so keep the value to search along it again.
public struct Route: Sendable, Hashable {
  /// The points of each segment, in travel order. Great-circle arcs join them.
  public var segments: [[Coordinate]] { lines.lines }

  let tree: RouteTree
  let bounds: BoundingBox
  let lines: Polylines

  /// Makes a route, or throws if it has no point.
  public init(segments: [[Coordinate]]) throws { try self.init(Polylines(segments)) }

  init(_ lines: Polylines) throws {
    self.lines = lines
    guard let first = lines.lines.first?.first else { throw PlacesError(.invalidInput, "a route needs a point") }
    tree = RouteTree(lines.lines)

    var south = first.latitude
    var north = first.latitude
    var west = first.longitude
    var east = first.longitude
    var longitude = first.longitude
    for point in lines.lines.joined() {
      // Unwrapped, so that a route across longitude 180 gets a narrow box.
      longitude = point.longitude + 360 * ((longitude - point.longitude) / 360).rounded()
      south = min(south, point.latitude)
      north = max(north, point.latitude)
      west = min(west, longitude)
      east = max(east, longitude)
    }
    let circlesGlobe = east - west >= 360
    west = circlesGlobe ? -180 : west.remainder(dividingBy: 360)
    east = circlesGlobe ? 180 : east.remainder(dividingBy: 360)

    // An arc bulges past the box of its ends, but never by more than half its length.
    bounds = BoundingBox(validWest: west, south: south, east: east, north: north).widened(by: tree.longestArc / 2)
  }

  /// The length of all segments together.
  public var length: Distance { Distance(validMeters: tree.length) }

  /// Whether each segment of the other is a stretch of this route, either way round, as one day's stage of a hike is.
  func includes(_ other: Route) -> Bool {
    lines.digest == other.lines.digest
      || other.segments.allSatisfy { stage in
        tree.hasPoint(at: Vector(stage[0])) { segment, start in
          let own = segments[segment]
          return own[start...].starts(with: stage) || own[...start].reversed().starts(with: stage)
        }
      }
  }

  /// Whether two routes have the same points.
  public static func == (left: Route, right: Route) -> Bool {
    // A file tells routes apart by their digests too.
    left.lines.digest == right.lines.digest && left.tree.length == right.tree.length
  }

  /// Hashes the route without reading its points again.
  public func hash(into hasher: inout Hasher) { hasher.combine(lines.digest) }
}
