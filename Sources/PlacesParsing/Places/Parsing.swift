import PlacesDB

extension Coordinate {
  /// Reads a latitude and a longitude, such as `52.35, 4.83`, `38,79 -9,79` or `51°28′40.1″N 0°0′5.3″W`.
  public init(parsing text: String) throws {
    guard let coordinate = try PlusCode.center(of: text) ?? CoordinateText.pair(text) else {
      throw PlacesError(.invalidInput, "'\(text.prefix(80))' is not coordinates; write them as in 52.35 4.83")
    }
    self = coordinate
  }

  package init(parsingLatitude latitude: String?, longitude: String?) throws {
    self = try CoordinateText.coordinate(latitude: latitude, longitude: longitude)
  }
}

extension Distance {
  private static let unitsByName: [String: Unit] = [
    "metre": .meter, "meter": .meter, "kilometre": .kilometer, "kilometer": .kilometer, "mile": .mile, "foot": .foot,
    "feet": .foot,
  ]

  /// Reads a number with its unit, such as `500m`, `1.5 km`, `3mi` or `800ft`. A bare number is refused.
  public init(parsing text: String) throws {
    let quantity = try Quantity(text, example: "500m, 10km, 3mi or 800ft")
    let isPlural = quantity.unit.count > 3 && quantity.unit.hasSuffix("s")
    let name = isPlural ? String(quantity.unit.dropLast()) : quantity.unit
    guard let unit = Unit(rawValue: name) ?? Self.unitsByName[name] else {
      let cause = name.isEmpty ? "has no unit: is it metres or kilometres?" : "has an unknown unit."
      throw PlacesError(.invalidInput, "'\(text)' \(cause) Write m, km, mi or ft after the number")
    }
    self = try .meters(quantity.number * unit.meters)
  }
}

extension Duration {
  private static let secondsPerUnit = [
    "s": 1.0, "m": 60, "min": 60, "h": 3600, "d": 86_400, "w": 604_800, "y": 31_557_600,
  ]

  package init(parsing text: String) throws {
    let quantity = try Quantity(text, example: "90s, 12h, 30d or 2w")
    guard let scale = Self.secondsPerUnit[quantity.unit] else {
      throw PlacesError(.invalidInput, "'\(text)' needs one of the units s, min, h, d, w or y")
    }
    self = .seconds(min(quantity.number * scale, 1e11))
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
private struct Quantity {
  let number: Double
  let unit: String

  init(_ text: String, example: String) throws {
    let compact = text.lowercased().trimmed
    let comma = UInt8(ascii: ",")
    let digits = Array(compact.utf8.prefix { $0 &- UInt8(ascii: "0") < 10 || $0 == UInt8(ascii: ".") || $0 == comma })
    let groups = digits.split(separator: comma, omittingEmptySubsequences: false)
    guard groups.count != 2 || groups[1].count != 3 || groups[0] == [UInt8(ascii: "0")] else {
      throw PlacesError(
        .invalidInput, "in '\(text)' the comma could mark thousands or decimals; leave it out or use a point")
    }
    let decimal = String(decoding: digits, as: UTF8.self).replacing(ascii: ",", with: ".")
    guard let number = Double(decimal), number.isFinite else {
      throw PlacesError(.invalidInput, "'\(text.prefix(80))' is not a positive number with a unit, such as \(example)")
    }
    self.number = number
    unit = String(Substring(compact.utf8.dropFirst(digits.count))).trimmed
  }
}
