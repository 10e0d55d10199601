// A boundary as something to search and to store.

extension Boundary: Region {
  /// From a few centimetres to the whole globe, each √2 times the last.
  private static let reaches = (-10...49).map { 2.0.raised(to: Double($0) / 2) }

  package func measure(_ point: Coordinate) -> Proximity? {
    tree.contains(SIMD2(point.longitude, point.latitude)) ? Proximity() : nil
  }

  package func mayTouch(_ box: GridBox) -> Bool {
    // One step more covers the grid's rounding.
    let low = SIMD2(Double(box.west), Double(box.south)) - 1
    let high = SIMD2(Double(box.east), Double(box.north)) + 1
    let extent = Extent(low: low * GridBox.step, high: high * GridBox.step)
    return tree.hasBorder(in: .whole, of: extent) || tree.contains(extent.middle)
  }

  /// The widest of the reaches around the point that no border comes into.
  package func depth(at point: Coordinate) -> Double {
    let clearCount = Self.reaches.partitionPoint { meters in
      !BoundingBox(point).widened(by: meters).pieces.contains { tree.hasBorder(in: .whole, of: Extent($0)) }
    }
    let meters = clearCount == 0 ? .leastNormalMagnitude : Self.reaches[clearCount - 1]
    return measure(point) == nil ? -meters : meters
  }

  package func relation(to part: Subregion) -> Subregion.Relation {
    let box = Extent(part.box)
    if tree.hasBorder(in: .interior, of: box) { return tree.holdsDespiteBorders(box) ? .inside : .straddling }
    if tree.contains(box.middle) { return .inside }
    return tree.hasBorder(in: .whole, of: box) ? .straddling : .outside
  }
}

extension Boundary: Shape {
  private static let sketchCellsPerSide = 16

  package static var kind: String { "polygon" }

  package init(_ stored: StoredShape) throws { try self.init(stored.required(\.lines)) }
  package var stored: StoredShape { StoredShape(lines: lines) }

  package var phrase: String { "\(polygonDigests.count.counting("polygon")) in the box \(roundedBounds)" }
  package func heading(name: String?) -> String { "Inside " + (name ?? phrase) }
  package var dimensions: [ShapeDimension] { [.numbers(name: "bbox", bounds.edges)] }

  package var distanceCircle: Circle? { Circle(unboundedAround: bounds.center) }

  package func encloses(_ other: any Shape) -> Bool {
    if let inner = other as? Boundary, self == inner || inner.polygonDigests.isSubset(of: polygonDigests) {
      return true
    }
    return other.bounds.pieces.allSatisfy { relation(to: Subregion($0)) == .inside }
  }

  /// The cells of a grid that lie inside it, and those that touch it.
  package var sketch: Sketch? {
    let cells = bounds.pieces.flatMap(Self.cells)
    func area(of isWanted: (Subregion.Relation) -> Bool) -> Area? {
      let rings = cells.filter { isWanted(relation(to: Subregion($0))) }.map(\.ring)
      return (try? Boundary(Polylines(rings))).map(Area.init)
    }
    return area { $0 != .outside }.map { outer in Sketch(inner: area { $0 == .inside }, outer: outer) }
  }

  private var roundedBounds: String { bounds.edges.map { $0.plainText(decimals: 4) }.joined(separator: ",") }

  private static func cells(of box: BoundingBox) -> [BoundingBox] {
    func spans(from start: Double, to end: Double) -> [ClosedRange<Double>] {
      let cuts = (0..<sketchCellsPerSide).map { start + (end - start) * Double($0) / Double(sketchCellsPerSide) }
      return zip(cuts, cuts.dropFirst() + [end]).map { $0...$1 }
    }
    return spans(from: box.south, to: box.north).flatMap { row in
      spans(from: box.west, to: box.east).map {
        BoundingBox(validWest: $0.lowerBound, south: row.lowerBound, east: $0.upperBound, north: row.upperBound)
      }
    }
  }
}

extension BoundingBox {
  /// The box's corners, anticlockwise and back to the first.
  fileprivate var ring: [Coordinate] {
    zip([west, east, east, west, west], [south, south, north, north, south]).map {
      Coordinate(validLatitude: $1, longitude: $0)
    }
  }
}
