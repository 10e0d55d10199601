/// A position that may have a name: an entry of a feed, or of the user's own list.
public struct Location: Sendable, Hashable, CustomStringConvertible {
  /// The two spellings of a `wikipedia://places` link to a position. Only forks of the app open either.
  public enum LinkDialect: Sendable {
    /// `lat`, `lon` and `title`.
    case plain
    /// `WMFLatitude` and `WMFLongitude`.
    case wmf
  }

  /// What the location is called.
  public let name: String?
  /// Where the location is.
  public let coordinate: Coordinate

  /// Makes a location. Space around the name is dropped, and an empty name is none.
  public init(name: String? = nil, coordinate: Coordinate) {
    self.name = name.flatMap(Self.tidy)
    self.coordinate = coordinate
  }

  private static func tidy(_ name: String) -> String? {
    // Finding a string's characters takes as long as a query, and most names need nothing done.
    var previous = UInt8(ascii: " ")
    let isTidy = name.utf8.allSatisfy { byte in
      defer { previous = byte }
      return (0x21..<0x7f).contains(byte) || byte == UInt8(ascii: " ") && previous != byte
    }
    if isTidy, previous != UInt8(ascii: " ") { return name }
    let words = name.split(whereSeparator: \.isWhitespace)
    return words.isEmpty ? nil : words.joined(separator: " ")
  }

  /// The location's name, or its coordinates where it has none.
  public var description: String { name ?? coordinate.description }

  package var nameAndPosition: String { name.map { "\($0) (\(coordinate))" } ?? coordinate.description }

  /// A `wikipedia://places` link to the position.
  public func appLink(_ dialect: LinkDialect = .plain) -> String {
    let latitude = coordinate.latitude.plainText
    let longitude = coordinate.longitude.plainText
    return switch dialect {
    case .plain:
      "wikipedia://places?lat=\(latitude)&lon=\(longitude)" + (name.map { "&title=" + $0.percentEncoded() } ?? "")
    case .wmf: "wikipedia://places?WMFLatitude=\(latitude)&WMFLongitude=\(longitude)"
    }
  }
}

extension Location: Identifiable {
  /// The position, which no two stored locations share and which a new name leaves alone.
  public var id: Coordinate { coordinate }
}

extension Location: Codable {
  private enum CodingKeys: CodingKey { case name }

  /// Reads `lat`, `lon` and perhaps `name`.
  public init(from decoder: any Decoder) throws {
    let name = try decoder.container(keyedBy: CodingKeys.self).decodeIfPresent(String.self, forKey: .name)
    self.init(name: name, coordinate: try Coordinate(from: decoder))
  }

  /// Writes the location.
  public func encode(to encoder: any Encoder) throws {
    var values = encoder.container(keyedBy: CodingKeys.self)
    try values.encodeIfPresent(name, forKey: .name)
    try coordinate.encode(to: encoder)
  }
}
