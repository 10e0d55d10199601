import PlacesDB

/// What a file from a stranger may hold, so that reading it takes little time and memory.
package struct FileLimits: Sendable {
  /// Enough for a position's list and three numbers, and for a time and a pulse among the properties.
  private static let jsonValuesPerPoint = 6

  /// Of the documents in an archive, unpacked.
  let byteCount: Int
  /// In its places, lines and polygons together.
  private let pointCount: Int

  package init(byteCount: Int, pointCount: Int) {
    self.byteCount = byteCount
    self.pointCount = pointCount
  }

  func check(pointCount found: Int) throws {
    guard found > pointCount else { return }
    throw PlacesError(.limitExceeded, "it has over \(pointCount.counting("point")); simplify it, or send it in parts")
  }

  /// Foundation's JSON parser cannot be interrupted, and its memory grows with every value, a point's or not.
  func check(jsonValueCount found: Int) throws {
    let limit = pointCount * Self.jsonValuesPerPoint
    guard found > limit else { return }
    throw PlacesError(.limitExceeded, "it has over \(limit.counting("JSON value")); leave out its properties")
  }
}
