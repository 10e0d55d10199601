/// A length on the ground. It is always finite and never negative.
public struct Distance: Sendable, Hashable, Comparable, CustomStringConvertible {
  /// The units that users write, by their symbols.
  package enum Unit: String, Sendable {
    case meter = "m"
    case kilometer = "km"
    case mile = "mi"
    case foot = "ft"

    package var meters: Double {
      switch self {
      case .meter: 1
      case .kilometer: 1000
      case .mile: 1609.344
      case .foot: 0.3048
      }
    }
  }

  /// The length in metres.
  public let meters: Double

  package init(validMeters: Double) { meters = validMeters }

  /// A whole number of metres. It cannot be invalid, so a constant needs no `try`.
  public init(meters: UInt) { self.init(validMeters: Double(meters)) }

  /// A whole number of kilometres. It cannot be invalid, so a constant needs no `try`.
  public init(kilometers: UInt) { self.init(validMeters: Double(kilometers) * Unit.kilometer.meters) }

  /// A whole number of statute miles. It cannot be invalid, so a constant needs no `try`.
  public init(miles: UInt) { self.init(validMeters: Double(miles) * Unit.mile.meters) }

  /// No length at all.
  public static var zero: Distance { Distance(meters: 0) }

  /// A length in metres. Throws if it is negative or not finite.
  public static func meters(_ value: Double) throws -> Distance {
    guard value >= 0, value.isFinite else {
      throw PlacesError(.invalidInput, "a distance must be a finite number and not negative, but it is \(value) m")
    }
    return Distance(validMeters: value)
  }

  /// A length in kilometres. Throws if it is negative or not finite.
  public static func kilometers(_ value: Double) throws -> Distance { try meters(value * Unit.kilometer.meters) }

  /// A length in statute miles. Throws if it is negative or not finite.
  public static func miles(_ value: Double) throws -> Distance { try meters(value * Unit.mile.meters) }

  /// A length in feet. Throws if it is negative or not finite.
  public static func feet(_ value: Double) throws -> Distance { try meters(value * Unit.foot.meters) }

  /// The length in kilometres.
  public var kilometers: Double { meters / Unit.kilometer.meters }

  /// The length rounded for reading, as `850 m` or `3.6 km`.
  public var description: String {
    meters < 999.5 ? "\(meters.plainText(decimals: 0)) m" : "\(kilometers.plainText(decimals: meters < 1e5 ? 1 : 0)) km"
  }

  /// Orders from short to long.
  public static func < (left: Distance, right: Distance) -> Bool { left.meters < right.meters }
}

extension Distance: Codable {
  /// Reads a number of metres.
  public init(from decoder: any Decoder) throws { self = try decoder.validating { try .meters(Double(from: decoder)) } }

  /// Writes the number of metres.
  public func encode(to encoder: any Encoder) throws { try meters.encode(to: encoder) }
}
