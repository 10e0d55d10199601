// A bounding box as something to search and to store.

extension BoundingBox: Region {
  package var bounds: BoundingBox { self }
  package var quickTest: QuickTest { .alwaysYes }
  package var anchor: Coordinate { center }

  package func measure(_ point: Coordinate) -> Proximity? { contains(point) ? Proximity() : nil }

  package func mayTouch(_ box: GridBox) -> Bool { true }

  package func depth(at point: Coordinate) -> Double {
    let toSouth = south == -90 ? .infinity : point.latitude - south
    let toNorth = north == 90 ? .infinity : north - point.latitude
    let toParallel = min(toSouth, toNorth) * Earth.metersPerDegree
    guard width < 360 else { return toParallel }
    let toEdge = [west, east].map { abs((point.longitude - $0).remainder(dividingBy: 360)) }.reduce(90, min)
    let toMeridian = (toEdge.radians.sine * point.latitude.radians.cosine).arcsine * Earth.radius
    return min(toParallel, spans(point.longitude) ? toMeridian : -toMeridian)
  }

  /// Exact, so that two boxes which share an edge leave no seam.
  package func relation(to part: Subregion) -> Subregion.Relation {
    if encloses(box: part.box) { return .inside }
    let toWest = part.box.west <= east
    let toEast = part.box.east >= west
    let overlaps = part.box.south <= north && part.box.north >= south && (wraps ? toWest || toEast : toWest && toEast)
    return overlaps ? .straddling : .outside
  }
}

extension BoundingBox: Shape {
  package static var kind: String { "box" }

  package init(_ stored: StoredShape) throws { self = try stored.required(\.box) }
  package var stored: StoredShape { StoredShape(box: self) }

  package var phrase: String { self == .world ? "the whole world" : "the box \(self)" }
  package func heading(name: String?) -> String { "In " + (name ?? "the box \(self)") }
  package var dimensions: [ShapeDimension] { [.numbers(name: "bbox", edges)] }

  package var distanceCircle: Circle? { Circle(unboundedAround: center) }
  package func encloses(_ other: any Shape) -> Bool { encloses(box: other.bounds) }
}
