import PlacesDB

/// Two numbers that a file gives as a position, before it is known whether they can be degrees.
package struct NumberPair: Equatable {
  /// Degrees that are merely wrong stay below this. A grid's metres or feet hardly ever do.
  private static let smallestProjected = 1000.0

  package let latitude: Double
  package let longitude: Double

  package init(latitude: Double, longitude: Double) {
    self.latitude = latitude
    self.longitude = longitude
  }

  package var isDegrees: Bool { abs(latitude) <= 90 && abs(longitude) <= 180 }
  package var swapped: NumberPair { NumberPair(latitude: longitude, longitude: latitude) }

  package var looksProjected: Bool {
    [latitude, longitude].allSatisfy { $0.isFinite && abs($0) >= Self.smallestProjected }
  }

  package func coordinate() throws -> Coordinate {
    if !isDegrees { try refuseProjected() }
    return try Coordinate(latitude: latitude, longitude: longitude)
  }

  package func vertex() throws -> Vertex {
    if !isDegrees { try refuseProjected() }
    return try Vertex(latitude: latitude, longitude: longitude)
  }

  private func refuseProjected() throws {
    guard looksProjected else { return }
    throw PlacesError(
      .invalidInput,
      "\(longitude.plainText), \(latitude.plainText) look like a projected system's numbers, not degrees in WGS 84"
    ).suggesting(.convert(.projectedDocument))
  }
}

extension NumberPair {
  package init(latitude: String?, longitude: String?) throws {
    try self.init(
      latitude: CoordinateText.single(latitude, as: .latitude),
      longitude: CoordinateText.single(longitude, as: .longitude))
  }

  package init(_ coordinate: Coordinate) { self.init(latitude: coordinate.latitude, longitude: coordinate.longitude) }
}
