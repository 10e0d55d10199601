import Foundation
import PlacesDB

extension Coordinate {
  /// Reads a latitude and a longitude, such as `52.35, 4.83`, `38,79 -9,79` or `51°28′40.1″N 0°0′5.3″W`.
  public init(parsing text: String) throws {
    guard let coordinate = try CoordinateText.pair(text) else {
      throw PlacesError(.invalidInput, "'\(text.prefix(80))' is not coordinates; write them as in 52.35 4.83")
    }
    self = coordinate
  }
}

extension Distance {
  private static let units: [(names: [String], meters: Double)] = [
    (["m", "metre", "meter"], 1), (["km", "kilometre", "kilometer"], 1000), (["mi", "mile"], 1609.344),
    (["ft", "feet", "foot"], 0.3048),
  ]

  /// Reads a number with its unit, such as `500m`, `1.5 km`, `3mi` or `800ft`. A bare number is refused.
  public init(parsing text: String) throws {
    let (number, unit) = try Quantity.split(text, example: "500m, 10km, 3mi or 800ft")
    guard let scale = Self.units.first(where: { $0.names.contains { unit == $0 || $0.count > 2 && unit == $0 + "s" } })
    else {
      let cause = unit.isEmpty ? "has no unit: is it metres or kilometres?" : "has an unknown unit."
      throw PlacesError(.invalidInput, "'\(text)' \(cause) Write m, km, mi or ft after the number")
    }
    self = try .meters(number * scale.meters)
  }
}

extension BoundingBox {
  /// Reads the edges `W,S,E,N`, in degrees.
  public init(parsing text: String) throws {
    let parts = text.contains(";") ? text.split(separator: ";") : text.split { $0 == "," || $0.isWhitespace }
    guard parts.count == 4 else {
      throw PlacesError(
        .invalidInput, "'\(text.prefix(80))' is not a box; write its edges W,S,E,N, as in 4.7,52.3,5.0,52.4")
    }
    let edges = try parts.enumerated().map {
      try CoordinateText.single(String($1), as: $0 % 2 == 0 ? .longitude : .latitude)
    }
    try self.init(west: edges[0], south: edges[1], east: edges[2], north: edges[3])
  }
}

/// A number followed by a unit.
package enum Quantity {
  package static func split(_ text: String, example: String) throws -> (number: Double, unit: String) {
    let compact = text.lowercased().trimmed
    let digits = compact.prefix { $0.isASCII && ($0.isNumber || $0 == "." || $0 == ",") }
    let groups = digits.split(separator: ",", omittingEmptySubsequences: false)
    guard groups.count != 2 || groups[1].count != 3 || groups[0] == "0" else {
      throw PlacesError(
        .invalidInput, "in '\(text)' the comma could mark thousands or decimals; leave it out or use a point")
    }
    guard let number = Double(digits.replacing(",", with: ".")), number.isFinite else {
      throw PlacesError(.invalidInput, "'\(text.prefix(80))' is not a positive number with a unit, such as \(example)")
    }
    return (number, String(compact.dropFirst(digits.count)).trimmed)
  }
}
