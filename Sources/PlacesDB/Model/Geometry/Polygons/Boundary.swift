/// Polygons, such as a borough's or a country's. It holds what any of them does, edges included.
///
/// Edges are straight in longitude and latitude, as in GeoJSON, and a ring may run either way round. A ring with a jump
/// of 270° or more, as from 170 to -170, crosses longitude 180. One that circles a pole holds the smaller cap.
///
/// Making a boundary indexes it, so keep the value to search in it again.
public struct Boundary: Sendable, Hashable {
  /// One part of a boundary. A ring's last point may repeat its first.
  public struct Polygon: Sendable, Hashable {
    /// The ring around it.
    public var outline: [Coordinate]
    /// The rings around what is left out of it.
    public var holes: [[Coordinate]]

    /// Makes a polygon, which is checked when a boundary is made of it.
    public init(outline: [Coordinate], holes: [[Coordinate]] = []) {
      self.outline = outline
      self.holes = holes
    }
  }

  /// About the most points that are added to draw the outlines.
  private static let maximumStepCount = 20_000.0

  /// A box around all of the polygons, which lies across longitude 180 where that makes it smaller.
  public let bounds: BoundingBox

  /// Each polygon's outer ring anticlockwise, followed by its holes clockwise.
  let lines: Polylines
  let tree: EdgeTree
  package let anchor: Coordinate
  /// One for each polygon with its holes, by which a borough is known among all of a city's.
  let polygonDigests: Set<Digest>
  /// The first edge that could have gone either way round the globe.
  package private(set) var longEdge: LongEdge?

  /// Makes a boundary, or throws if it encloses nothing.
  public init(polygons: [Polygon]) throws {
    try self.init(drawn: polygons.map { ([$0.outline] + $0.holes).map { ring in ring.map { Vertex($0) } } })
  }

  package init(drawn polygons: [[[Vertex]]]) throws {
    let rings = try polygons.flatMap(Self.rings)
    try self.init(Polylines(rings.map(\.line)))
    longEdge = rings.lazy.compactMap(\.longEdge).first
  }

  init(_ lines: Polylines) throws {
    let rings = try lines.lines.map(Ring.init(stored:))
    self.lines = lines
    tree = EdgeTree(rings)
    guard let corner = tree.borderPoint else {
      throw PlacesError(.invalidInput, "a polygon needs three corners that enclose something")
    }
    anchor = Coordinate(validLatitude: corner.y, longitude: corner.x)
    bounds = Self.bounds(of: rings)
    polygonDigests = Self.polygonDigests(of: rings)
  }

  /// Whether two boundaries have the same rings.
  public static func == (left: Boundary, right: Boundary) -> Bool {
    left.lines.digest == right.lines.digest && left.bounds == right.bounds
  }

  /// Hashes the boundary without reading its points again.
  public func hash(into hasher: inout Hasher) { hasher.combine(lines.digest) }

  /// The rings with a point about every degree, so that they keep their course in any projection.
  package var outlines: [[Coordinate]] {
    func span(_ start: Vertex, _ end: Vertex) -> Double { max(abs(end.x - start.x), abs(end.y - start.y)) }
    let rings = lines.lines.compactMap { try? Ring(stored: $0).vertices }
    let step = max(1, rings.flatMap { zip($0, $0.dropFirst()).map(span) }.reduce(0, +) / Self.maximumStepCount)
    return rings.map { vertices in
      [vertices[0].position]
        + zip(vertices, vertices.dropFirst()).flatMap { start, end in
          let stepCount = Int(span(start, end) / step) + 1
          return Vertex.positions(between: start, and: end, stepCount: stepCount) + [end.position]
        }
    }
  }

  /// Simplifying a map can leave a ring without area, which is left out.
  private static func rings(of polygon: [[Vertex]]) throws -> [Ring] {
    guard let outer = try polygon.first.flatMap(Ring.init(drawn:)) else { return [] }
    var rings = try [outer] + polygon.dropFirst().compactMap(Ring.init(drawn:))
    let heights = rings.filter(\.circlesPole).map(\.meanHeight)
    // Where a hole circles the pole too, the outer ring holds the side that the hole is on.
    let isNorthern = heights.count > 1 ? heights[1] > heights[0] : heights.first ?? 0 >= 0
    for index in rings.indices {
      rings[index].close(atLatitude: isNorthern ? 90 : -90)
      rings[index].orient(anticlockwise: index == 0)
    }
    return rings
  }

  private static func polygonDigests(of rings: [Ring]) -> Set<Digest> {
    var digests: [Digest] = []
    for ring in rings {
      if ring.signedArea >= 0 || digests.isEmpty { digests.append(Digest()) }
      for vertex in ring.vertices {
        digests[digests.count - 1].add(vertex.x)
        digests[digests.count - 1].add(vertex.y)
      }
    }
    return Set(digests)
  }

  /// Everything but the widest range of longitudes that no ring reaches.
  private static func bounds(of rings: [Ring]) -> BoundingBox {
    let latitudes = rings.lazy.flatMap(\.vertices).map(\.y)
    let spans = rings.flatMap(\.spansOnMap).sorted { $0.lowerBound < $1.lowerBound }
    var west = spans[0].lowerBound
    var east = spans.map(\.upperBound).reduce(west, max)
    var widestGap = 360 - (east - west)
    var reached = spans[0].upperBound
    for span in spans {
      if span.lowerBound - reached > widestGap {
        widestGap = span.lowerBound - reached
        west = span.lowerBound
        east = reached
      }
      reached = max(reached, span.upperBound)
    }
    return BoundingBox(validWest: west, south: latitudes.min() ?? 0, east: east, north: latitudes.max() ?? 0)
  }
}
