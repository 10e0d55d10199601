/// A part of the globe to search, to fetch, to cut a pack from, or to ask the coverage of.
public struct Area: Sendable, Hashable, CustomStringConvertible {
  /// Every kind of shape that a file may hold.
  static let shapeTypes: [any Shape.Type] = [
    Circle.self, BoundingBox.self, Corridor.self, Boundary.self,
    Outside<Circle>.self, Outside<BoundingBox>.self, Outside<Corridor>.self, Outside<Boundary>.self,
  ]

  package let shape: any Shape

  package init(_ shape: some Shape) { self.shape = shape }

  /// The whole globe.
  public static let world = box(.world)

  /// The whole globe, with distances measured from a point: the area for "the nearest, however far".
  public static func world(around center: Coordinate) -> Area { Area(Circle(unboundedAround: center)) }

  /// Everything within `radius` of `center`.
  public static func circle(around center: Coordinate, radius: Distance) -> Area {
    Area(Circle(center: center, radius: radius.meters))
  }

  /// Everything in a box.
  public static func box(_ box: BoundingBox) -> Area { Area(box) }

  /// Everything within `radius` of a route.
  public static func corridor(along route: Route, radius: Distance) -> Area {
    Area(Corridor(route: route, radius: radius.meters))
  }

  /// Everything inside polygons.
  public static func inside(_ boundary: Boundary) -> Area { Area(boundary) }

  /// The area in words, as `12 km around 52.35, 4.83`.
  public var description: String { shape.phrase }

  /// Whether the position is in the area or on its edge.
  public func contains(_ point: Coordinate) -> Bool { shape.measure(point) != nil }

  /// Whether two areas are the same shape in the same place.
  public static func == (left: Area, right: Area) -> Bool { left.shape.equals(right.shape) }

  /// Hashes the shape.
  public func hash(into hasher: inout Hasher) { shape.hash(into: &hasher) }

  /// The area, or for the whole globe boxes around the countries, if there are any.
  package func narrowed(to countries: Set<Country>) -> [Area] {
    countries.isEmpty || self != .world ? [self] : Territory.boxes(around: countries).map(Area.box)
  }

  package var kind: String { type(of: shape).kind }
  package var circle: Circle? { shape as? Circle }
  package var box: BoundingBox? { shape as? BoundingBox }
  package var corridor: Corridor? { shape as? Corridor }
  package var boundary: Boundary? { shape as? Boundary }
  /// How many points it is drawn with. A circle or a box has none.
  var pointCount: Int { shape.stored.lines?.pointCount ?? 0 }
  package var enclosingCircle: Circle { shape.enclosingCircle }

  /// A quick test that may say no wrongly, but never yes, and always says yes to an equal area.
  package func encloses(_ other: Area) -> Bool { shape.encloses(other.shape) }
}
