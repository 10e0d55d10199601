/// A position on Earth. It cannot hold an invalid value.
public struct Coordinate: Sendable, Hashable, CustomStringConvertible {
  /// Degrees north of the equator, from -90 to 90.
  public let latitude: Double
  /// Degrees east of Greenwich, from -180 to 180.
  public let longitude: Double

  /// Makes a position from degrees, or throws if either is out of range.
  public init(latitude: Double, longitude: Double) throws {
    guard abs(latitude) <= 90, abs(longitude) <= 180 else { throw Self.fault(latitude, longitude) }
    self.init(validLatitude: latitude, longitude: longitude)
  }

  package init(validLatitude latitude: Double, longitude: Double) {
    self.latitude = latitude
    self.longitude = longitude
  }

  /// Latitude and longitude in decimal degrees, as `52.35, 4.83`.
  public var description: String { "\(latitude.plainText), \(longitude.plainText)" }

  /// The position as a `geo:` URI, which map apps open.
  public var geoURI: String { "geo:\(latitude.plainText),\(longitude.plainText)" }

  /// The great-circle distance, on a sphere of radius 6,371,010 m.
  public func distance(to other: Coordinate) -> Distance { Distance(validMeters: meters(to: other)) }

  /// The direction in which to set out for `other`, in degrees clockwise from north.
  public func bearing(to other: Coordinate) -> Double {
    let from = latitude.radians
    let to = other.latitude.radians
    let east = (other.longitude - longitude).radians
    let angle = Double.angle(y: east.sine * to.cosine, x: from.cosine * to.sine - from.sine * to.cosine * east.cosine)
    return (angle.degrees + 360).truncatingRemainder(dividingBy: 360)
  }

  /// By the haversine formula. Each of its four factors is the sine of an angle up to 90°.
  @inline(__always)
  package func meters(to other: Coordinate) -> Double {
    let rise = abs(other.latitude - latitude)
    // Summed like this, the way across longitude 180 is the same to the last bit whichever sign that is given.
    let run = min(abs(other.longitude - longitude), (180 - abs(longitude)) + (180 - abs(other.longitude)))
    let sines = SIMD4(rise / 2, run / 2, 90 - abs(latitude), 90 - abs(other.latitude)).acuteSines
    let haversine = sines[0] * sines[0] + sines[2] * sines[3] * sines[1] * sines[1]
    return 2 * Earth.radius * haversine.squareRoot().arcsine
  }

  /// An order among namesakes that tie in all else: from south to north, and then from west to east.
  func precedes(_ other: Coordinate) -> Bool { (latitude, longitude) < (other.latitude, other.longitude) }

  private static func fault(_ latitude: Double, _ longitude: Double) -> PlacesError {
    guard latitude.isFinite, longitude.isFinite else {
      return PlacesError(.invalidInput, "the \(latitude.isFinite ? "longitude" : "latitude") is not a finite number")
    }
    guard abs(latitude) > 90 else {
      return PlacesError(.invalidInput, "longitude \(longitude.plainText) is out of range (-180 to 180)")
    }
    let hint = abs(latitude) <= 180 && abs(longitude) <= 90 ? "; the two look swapped: latitude comes first" : ""
    return PlacesError(.invalidInput, "latitude \(latitude.plainText) is out of range (-90 to 90)\(hint)")
  }
}

/// The sphere that Wikipedia measures on.
package enum Earth {
  package static let radius = 6_371_010.0
  package static let halfCircumference = radius * .pi
  package static let metersPerDegree = halfCircumference / 180
}

extension Coordinate: Codable {
  private enum CodingKeys: String, CodingKey {
    case latitude = "lat"
    case longitude = "lon"
  }

  /// Reads `lat` and `lon`.
  public init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    self = try decoder.validating {
      try Coordinate(
        latitude: values.decode(Double.self, forKey: .latitude),
        longitude: values.decode(Double.self, forKey: .longitude))
    }
  }
}
