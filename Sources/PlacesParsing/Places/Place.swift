import PlacesCommon
import PlacesDB

/// Whatever a user typed or pasted to mean a place.
public struct Place: Sendable, Hashable {
  package enum Kind: Hashable {
    case position(Location)
    /// A link to an article, on the wiki at that host.
    case article(title: String, host: String)
    case name(String)
  }

  private static let maximumLength = 8192

  package let kind: Kind

  /// The name of a stored location or the title of an article, even one that looks like coordinates.
  public init(name: String) { kind = .name(name) }

  package init(_ position: Coordinate) { kind = .position(Location(coordinate: position)) }

  /// Where it is, if it says so itself and needs no database.
  public var location: Location? { if case .position(let location) = kind { location } else { nil } }

  /// Reads coordinates, a plus code, a `geo:` URI, a `wikipedia://places` link, or an article's or a map's URL.
  ///
  /// The rest is a name.
  public init(parsing text: String) throws {
    guard text.utf8.count <= Self.maximumLength else {
      throw PlacesError(.limitExceeded, "a place cannot be longer than \(Self.maximumLength.grouped) bytes")
    }
    // Text copied from a web page carries invisible marks. The joiners are part of Persian and Indian spelling.
    let visible = text.unicodeScalars.filter { $0.properties.generalCategory != .format || $0.properties.isJoinControl }
    let text = String(visible).trimmed
    guard !text.isEmpty else { throw PlacesError(.invalidInput, "the place is empty") }
    kind =
      try Link(text)?.place() ?? Self.coordinate(in: text).map { .position(Location(coordinate: $0)) } ?? .name(text)
  }

  private static func coordinate(in text: String) throws -> Coordinate? {
    let whole = Result { try PlusCode.center(of: text) ?? CoordinateText.pair(text) }
    if let coordinate = try? whole.get() { return coordinate }
    // Wikipedia gives a position twice, as `52°21′N 4°53′E / 52.35°N 4.88°E`.
    let first = String(text.before("/"))
    let mayRepeat = first.count < text.count && first.contains { $0 == "." || $0.isLetter }
    return try (mayRepeat ? try? CoordinateText.pair(first) : nil) ?? whole.get()
  }
}
