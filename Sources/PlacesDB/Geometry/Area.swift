/// A part of the globe to fetch, to cut a pack from, or to ask the coverage of.
public struct Area: Sendable, Hashable, CustomStringConvertible {
  package enum Shape: Hashable {
    case circle(Circle)
    case box(BoundingBox)
    case corridor(Corridor)
  }

  package let shape: Shape

  package init(_ shape: Shape) { self.shape = shape }

  /// The whole globe.
  public static let world = box(.world)

  /// Everything within `radius` of `center`.
  public static func circle(around center: Coordinate, radius: Distance) -> Area {
    Area(.circle(Circle(center: center, radius: radius.meters)))
  }

  /// Everything in a box.
  public static func box(_ box: BoundingBox) -> Area { Area(.box(box)) }

  /// Everything within `radius` of a route.
  public static func corridor(along route: Route, radius: Distance) -> Area {
    Area(.corridor(Corridor(route: route, radius: radius.meters)))
  }

  /// The area in words, as `12 km around 52.35, 4.83`.
  public var description: String {
    switch shape {
    case .circle(let circle): "\(Distance(validMeters: circle.radius)) around \(circle.center)"
    case .box(let box): box == .world ? "the whole world" : "the box \(box)"
    case .corridor(let corridor):
      "\(Distance(validMeters: corridor.radius)) either side of a route of \(corridor.route.length)"
    }
  }

  /// Whether the position is in the area or on its edge.
  public func contains(_ point: Coordinate) -> Bool {
    func contains(_ region: some Region) -> Bool { region.measure(point) != nil }
    return contains(region)
  }

  package var region: any Region {
    switch shape {
    case .circle(let circle): circle
    case .box(let box): box
    case .corridor(let corridor): corridor
    }
  }

  package var circle: Circle? { if case .circle(let circle) = shape { circle } else { nil } }
  package var box: BoundingBox? { if case .box(let box) = shape { box } else { nil } }

  package var enclosingCircle: Circle {
    circle ?? Circle(center: region.bounds.center, radius: region.bounds.reach)
  }

  /// A quick test that may say no wrongly, but never yes, and always says yes to an equal area.
  package func encloses(_ other: Area) -> Bool {
    switch (shape, other.shape) {
    case (.box(let box), .circle(let circle)):
      return box.encloses(circle.bounds)
    case (.box(let box), _):
      return box.encloses(other.region.bounds)
    case (.corridor(let outer), .corridor(let inner)) where outer.route.includes(inner.route):
      return inner.radius <= outer.radius
    default:
      let inner = other.enclosingCircle
      return region.depth(at: inner.center) >= inner.radius
    }
  }
}
