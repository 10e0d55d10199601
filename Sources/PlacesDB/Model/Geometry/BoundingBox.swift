/// The part of the globe between two meridians and two parallels, edges included.
///
/// A box whose west edge is greater than its east edge lies across longitude 180.
public struct BoundingBox: Sendable, Hashable, CustomStringConvertible {
  /// The western edge, in degrees of longitude.
  public let west: Double
  /// The southern edge, in degrees of latitude.
  public let south: Double
  /// The eastern edge, in degrees of longitude.
  public let east: Double
  /// The northern edge, in degrees of latitude.
  public let north: Double

  /// The whole globe.
  public static let world = BoundingBox(validWest: -180, south: -90, east: 180, north: 90)

  /// Makes a box from its edges, or throws if one is out of range or south lies above north.
  public init(west: Double, south: Double, east: Double, north: Double) throws {
    guard abs(south) <= 90, abs(north) <= 90, abs(west) <= 180, abs(east) <= 180 else {
      throw PlacesError(
        .invalidInput, "an edge is out of range: west and east go from -180 to 180, south and north from -90 to 90")
    }
    guard south <= north else {
      throw PlacesError(.invalidInput, "the south edge \(south.plainText) is above the north edge \(north.plainText)")
    }
    self.init(validWest: west, south: south, east: east, north: north)
  }

  package init(validWest west: Double, south: Double, east: Double, north: Double) {
    self.west = west
    self.south = south
    self.east = east
    self.north = north
  }

  /// The edges as `W,S,E,N`.
  public var description: String { edges.map(\.plainText).joined(separator: ",") }

  /// The point halfway between the edges.
  public var center: Coordinate {
    Coordinate(validLatitude: (south + north) / 2, longitude: (west + width / 2).remainder(dividingBy: 360))
  }

  /// Whether the position is in the box or on its edge. Longitudes 180 and -180 are the same.
  public func contains(_ point: Coordinate) -> Bool {
    south <= point.latitude && point.latitude <= north
      && (spans(point.longitude) || abs(point.longitude) == 180 && spans(-point.longitude))
  }

  package var edges: [Double] { [west, south, east, north] }
  package var width: Double { wraps ? east - west + 360 : east - west }
  var wraps: Bool { west > east }

  /// The box as one or two that do not cross longitude 180.
  package var pieces: [BoundingBox] {
    guard wraps else { return [self] }
    return [
      BoundingBox(validWest: west, south: south, east: 180, north: north),
      BoundingBox(validWest: -180, south: south, east: east, north: north),
    ]
  }

  /// The cosine of the latitude at which the box is widest.
  package var widestCosine: Double { max(0, south, -north).radians.cosine }

  /// No point of the box is farther than this from its centre.
  package var reach: Double {
    let rise = (north - south) / 2
    let run = width / 2 * widestCosine
    return (rise * rise + run * run).squareRoot() * Earth.metersPerDegree
  }

  func spans(_ longitude: Double) -> Bool {
    wraps ? longitude >= west || longitude <= east : longitude >= west && longitude <= east
  }

  func encloses(box other: BoundingBox) -> Bool {
    guard south <= other.south, other.north <= north else { return false }
    if wraps == other.wraps { return west <= other.west && other.east <= east }
    return wraps ? other.west >= west || other.east <= east : width == 360
  }

  /// A box around every point within `meters` of this one.
  func widened(by meters: Double) -> BoundingBox {
    // The excess covers rounding, so that a point exactly at the distance stays inside.
    let rise = meters / Earth.metersPerDegree + 1e-7
    let polarmost = max(north, -south)
    let run = polarmost + rise >= 90 ? 180 : (rise.radians.sine / polarmost.radians.cosine).arcsine.degrees
    let isBand = width + 2 * run >= 360
    return BoundingBox(
      validWest: isBand ? -180 : west - run < -180 ? west - run + 360 : west - run, south: max(-90, south - rise),
      east: isBand ? 180 : east + run > 180 ? east + run - 360 : east + run, north: min(90, north + rise))
  }
}

extension BoundingBox {
  init(_ point: Coordinate) {
    self.init(validWest: point.longitude, south: point.latitude, east: point.longitude, north: point.latitude)
  }

  /// The smallest box that has the points and does not cross longitude 180, or `nil` if there are none.
  init?(around points: [Coordinate]) {
    let latitudes = points.map(\.latitude)
    let longitudes = points.map(\.longitude)
    guard let west = longitudes.min(), let south = latitudes.min(), let east = longitudes.max(),
      let north = latitudes.max()
    else { return nil }
    self.init(validWest: west, south: south, east: east, north: north)
  }
}

extension BoundingBox: Codable {
  private enum CodingKeys: CodingKey { case west, south, east, north }

  /// Reads `west`, `south`, `east` and `north`.
  public init(from decoder: any Decoder) throws {
    let values = try decoder.container(keyedBy: CodingKeys.self)
    func edge(_ key: CodingKeys) throws -> Double { try values.decode(Double.self, forKey: key) }
    self = try decoder.validating {
      try BoundingBox(west: edge(.west), south: edge(.south), east: edge(.east), north: edge(.north))
    }
  }
}
