import PlacesDB
import PlacesParsing

/// A whole position in one cell: two numbers, well-known text, GeoJSON, a plus code or a map's link.
enum PositionCell {
  /// Which of two bare numbers is which.
  enum Order: Equatable {
    /// The header or the user says which comes first.
    case stated(Axis)
    /// The latitude comes first, as people write it. Square brackets are a program's, and may hold either order.
    case customary
    case unknown

    var firstAxis: Axis? {
      switch self {
      case .stated(let axis): axis
      case .customary: .latitude
      case .unknown: nil
      }
    }
  }

  static func numbers(in cell: String?, order: Order) throws -> NumberPair {
    guard let cell else { throw PlacesError(.invalidInput, "the position is missing") }
    if let point = try WellKnownText.point(cell) { return point }
    if let point = try GeoJSONReader.point(in: cell) { return point }
    if let link = Link(cell) {
      guard case .position(let location) = try link.place() else {
        throw PlacesError(.invalidInput, "the link is to an article, and holds no coordinates")
      }
      return NumberPair(location.coordinate)
    }
    if let center = try PlusCode.center(of: cell) { return NumberPair(center) }
    if let keyword = WellKnownText.keyword(of: cell.utf8), keyword != .point {
      throw PlacesError(.invalidInput, "a \(keyword.rawValue.uppercased()) is not a point")
    }
    let text = try CoordinateText.unpackingDegrees(in: pairAfterAddress(in: cell) ?? cell)
    guard let pair = try CoordinateText.numbers(in: text, first: order.firstAxis ?? .latitude) else {
      throw PlacesError(.invalidInput, "'\(cell.prefix(80))' is not coordinates")
    }
    let isOpen = order == .unknown || order == .customary && cell.hasPrefix("[")
    guard try !isOpen || pair == CoordinateText.numbers(in: text, first: .longitude) else {
      throw PlacesError(.invalidInput, "\(cell.prefix(60)) could be in either order; name its column lonlat or latlon")
    }
    return pair
  }

  /// Whether the cell is a position under any header. A link counts if it is to a map, though it may have no position.
  static func describesItself(_ cell: String) -> Bool {
    if cell.contains(":") || cell.contains("/"), let link = Link(cell) {
      return link.scheme == "geo" || MapSite.named(link.siteName)?.isMap(link) == true
    }
    if WellKnownText.isPoint(cell) { return true }
    let isMarked = cell.hasPrefix("{") || cell.contains("°") || cell.contains("+")
    return isMarked && (try? numbers(in: cell, order: .unknown)) != nil
  }

  /// Whether the cell is two numbers with decimals, which one number with a decimal comma is not.
  static func isBarePair(_ cell: String) -> Bool {
    let text = pairAfterAddress(in: cell) ?? cell
    return text.count { $0 == "." || $0 == "," } >= 2 && !text.contains(where: \.isLetter)
      && (try? numbers(in: text, order: .stated(.latitude))) != nil
  }

  /// Socrata's exports end an address with its position in brackets.
  private static func pairAfterAddress(in cell: String) -> String? {
    guard cell.hasSuffix(")"), let opening = cell.lastIndex(of: "("), opening != cell.startIndex,
      WellKnownText.keyword(of: cell.utf8) == nil
    else { return nil }
    let pair = cell[opening...]
    return pair.count { $0 == "." } == 2 && pair.contains(",") ? String(pair) : nil
  }
}
