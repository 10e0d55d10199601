/// Tokens that file an article under the grid cells around it, so that the text index can keep to a region.
enum GridTokens {
  /// In degrees, finest first.
  private static let sides = [0.25, 1, 4, 16]
  private static let greatestCount = 16

  static func append(at point: Coordinate, to utf8: inout [UInt8]) {
    for level in sides.indices {
      append(
        level: level, row: index(point.latitude, level: level), column: index(point.longitude, level: level), to: &utf8)
      utf8.append(UInt8(ascii: " "))
    }
  }

  /// Those of the finest grid on which a few cells cover the box, or none if the box is too large for any.
  static func covering(_ box: BoundingBox) -> [String] {
    // A box that ends at longitude 180 holds what lies at -180 too, and the other way round.
    let seam = box.spans(180) || box.spans(-180) ? [180.0...180, -180 ... -180] : []
    for level in sides.indices {
      let rows = index(box.south, level: level)...index(box.north, level: level)
      let columns = (box.pieces.map { $0.west...$0.east } + seam).map {
        index($0.lowerBound, level: level)...index($0.upperBound, level: level)
      }
      guard rows.count * columns.prefix(box.pieces.count).map(\.count).reduce(0, +) <= greatestCount else { continue }
      return Set(columns.joined()).flatMap { column in rows.map { token(level: level, row: $0, column: column) } }
    }
    return []
  }

  private static func index(_ degrees: Double, level: Int) -> Int { Int((degrees + 192) / sides[level]) }

  private static func token(level: Int, row: Int, column: Int) -> String {
    var utf8: [UInt8] = []
    append(level: level, row: row, column: column, to: &utf8)
    return String(decoding: utf8, as: UTF8.self)
  }

  /// Two underscores, which start no other token, and a letter for each four bits.
  private static func append(level: Int, row: Int, column: Int, to utf8: inout [UInt8]) {
    for _ in 0..<2 { utf8.append(UInt8(ascii: "_")) }
    let code = level << 22 | row << 11 | column
    for shift in stride(from: 20, through: 0, by: -4) { utf8.append(UInt8(ascii: "a") + UInt8(code >> shift & 15)) }
  }
}
