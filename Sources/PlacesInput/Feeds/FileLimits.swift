import PlacesDB

/// What a file from a stranger may hold, so that reading it takes little time and memory.
package struct FileLimits: Sendable {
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
}

extension PlacesError {
  static let entryTooLarge = PlacesError(.limitExceeded, "an entry is larger than \(Feed.maximumByteCount >> 20) MiB")
}
