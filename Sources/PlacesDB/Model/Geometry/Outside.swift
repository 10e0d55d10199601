/// Everything but a shape. A patch of coverage that is cut to this has a hole where the user removed an area.
struct Outside<Hole: Shape>: Shape {
  let hole: Hole

  init(_ hole: Hole) { self.hole = hole }

  static var kind: String { "outside " + Hole.kind }

  init(_ stored: StoredShape) throws { hole = try Hole(stored) }
  var stored: StoredShape { hole.stored }

  var phrase: String { "all but " + hole.phrase }
  func heading(name: String?) -> String { "Outside " + (name ?? hole.phrase) }
  var dimensions: [ShapeDimension] { hole.dimensions }

  var bounds: BoundingBox { .world }
  var distanceCircle: Circle? { nil }
  var excludedShape: (any Shape)? { hole }

  /// The far side of the globe.
  var anchor: Coordinate {
    Coordinate(
      validLatitude: -hole.anchor.latitude, longitude: (hole.anchor.longitude + 180).remainder(dividingBy: 360))
  }

  func measure(_ point: Coordinate) -> Proximity? { hole.measure(point) == nil ? Proximity() : nil }
  func mayTouch(_ box: GridBox) -> Bool { true }
  func depth(at point: Coordinate) -> Double { -hole.depth(at: point) }

  /// The hole has its edge, so what only touches that is not outside it.
  func encloses(_ other: any Shape) -> Bool {
    let inner = other.enclosingCircle
    return depth(at: inner.center) > inner.radius
      || other.bounds.pieces.allSatisfy { hole.relation(to: Subregion($0)) == .outside }
  }

  func relation(to part: Subregion) -> Subregion.Relation {
    switch hole.relation(to: part) {
    case .inside: .outside
    case .straddling: .straddling
    case .outside: .inside
    }
  }
}

extension Shape {
  var outside: any Shape { Outside(self) }
}
