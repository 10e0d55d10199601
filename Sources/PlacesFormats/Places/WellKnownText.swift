import PlacesDB

/// A point as GIS programs and Wikidata write it, `POINT (4.83 52.35)`, with the longitude first.
enum WellKnownText {
  private static let leads = ["", "srid=4326;", "<http://www.opengis.net/def/crs/ogc/1.3/crs84>"]

  /// `nil` if the text is no such point.
  static func point(_ text: String) throws -> Coordinate? {
    guard text.last == ")" else { return nil }
    let opening = text.before("(").lowercased().filter { !$0.isWhitespace }
    let numbers = String(text.after("(").dropLast()).words
    guard let keyword = ["point", "pointz", "pointm", "pointzm"].first(where: opening.hasSuffix), numbers.count >= 2,
      numbers.allSatisfy({ Double($0) != nil })
    else { return nil }
    let lead = String(opening.dropLast(keyword.count))
    guard leads.contains(lead) else {
      guard lead.hasPrefix("srid=") || lead.hasPrefix("<") else { return nil }
      throw PlacesError(.invalidInput, "the point is not in WGS 84 degrees on Earth, but in \(lead.prefix(60))")
    }
    return try CoordinateText.coordinate(latitude: numbers[1], longitude: numbers[0])
  }
}
