/// A square of the Web Mercator map, counted from its north-west corner.
package struct MapTile: Sendable {
  package static let zooms = 0...22

  package let zoom: Int
  package let column: Int
  package let row: Int

  package init(zoom: Int, column: Int, row: Int) throws {
    guard Self.zooms.contains(zoom), [column, row].allSatisfy((0..<1 << zoom).contains) else {
      throw PlacesError(.invalidInput, "there is no tile \(zoom)/\(column)/\(row)")
    }
    self.zoom = zoom
    self.column = column
    self.row = row
  }

  /// The tile that a position lies on. Beyond the map's edges, that is the nearest.
  package init(zoom: Int, holding position: Coordinate) throws {
    let side = Double(1 << zoom)
    let point = try MapTile(zoom: zoom, column: 0, row: 0).point(of: position)
    let cell = point.clamped(lowerBound: .zero, upperBound: SIMD2(repeating: side - 1))
    try self.init(zoom: zoom, column: Int(cell.x), row: Int(cell.y))
  }

  package var bounds: BoundingBox { bounds(from: .zero, to: .one) }

  /// The bounds of a part of the tile, or of more than the tile. The tile's own corners are (0, 0) and (1, 1).
  package func bounds(from start: SIMD2<Double>, to end: SIMD2<Double>) -> BoundingBox {
    func longitude(_ x: Double) -> Double { max(-180, min(180, (Double(column) + x) / side * 360 - 180)) }
    func latitude(_ y: Double) -> Double { ((1 - (Double(row) + y) / side * 2) * .pi).inverseMercator.degrees }
    return BoundingBox(
      validWest: longitude(start.x), south: latitude(end.y), east: longitude(end.x), north: latitude(start.y))
  }

  /// Where a position lies on the tile, whose corners are (0, 0) and (1, 1).
  package func point(of position: Coordinate) -> SIMD2<Double> {
    let x = (position.longitude + 180) / 360
    let y = (1 - position.latitude.radians.mercator / .pi) / 2
    return SIMD2(x * side - Double(column), y * side - Double(row))
  }

  private var side: Double { Double(1 << zoom) }
}
