/// The country and the region that a position lies in. It needs no database.
///
/// Borders are right to about a kilometre. Lakes, and the sea within twelve nautical miles, go with the nearest shore.
public struct Whereabouts: Sendable, Hashable, CustomStringConvertible {
  private let division: Division?

  /// Looks a position up.
  public init(of position: Coordinate) { division = Division(at: position) }

  /// The country, or `nil` on the high seas.
  public var country: Country? { division?.country }
  /// The region, or `nil` on the high seas and where ISO 3166 has none, as in Monaco.
  public var region: Division? { division?.hasCode == true ? division : nil }

  /// In words, as `Oregon, United States` or `the high seas`.
  public var description: String { phrase ?? "the high seas" }

  /// `nil` on the high seas.
  package var phrase: String? {
    country.map { country in
      [region?.name, country.name].compactMap { $0 }.distinct(by: \.self).joined(separator: ", ")
    }
  }
}

extension Article {
  /// The country and the region that its position lies in.
  public var whereabouts: Whereabouts { Whereabouts(of: coordinate) }
  /// The country that its position lies in, or `nil` on the high seas.
  public var country: Country? { whereabouts.country }
  /// The region that its position lies in, if there is one.
  public var region: Division? { whereabouts.region }
}

extension Division {
  /// `nil` on the high seas.
  init?(at position: Coordinate) {
    let side = AtlasCell.side(at: position)
    guard let division = side.division ?? Shores.nearest(to: position, in: side)?.land else { return nil }
    self = division
  }

  /// The divisions whose border or shore passes within so many metres of a position.
  static func all(within meters: Double, of position: Coordinate) -> Set<Division> {
    let plane = LocalPlane(around: position)
    var found: Set<Division> = []
    AtlasCell.forEachSegment(touching: BoundingBox(position).widened(by: meters)) { segment in
      guard plane.meters(to: segment) <= meters else { return }
      found.insert(segment.land)
      if let other = segment.otherSide.division { found.insert(other) }
    }
    return found
  }
}
