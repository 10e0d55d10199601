/// A country or territory of ISO 3166-1.
public struct Country: Sendable, Hashable, CaseIterable, CustomStringConvertible {
  /// The inhabited territories that have a code of their own, by the code of their country.
  private static let territories: KeyValuePairs = [
    "AU": "CC CX NF", "CN": "HK MO", "DK": "FO GL", "FI": "AX", "FR": "BL GF GP MF MQ NC PF PM RE WF YT",
    "GB": "AI BM FK GG GI IM JE KY MS PN SH TC VG", "NL": "AW BQ CW SX", "NO": "SJ", "NZ": "TK", "US": "AS GU MP PR VI",
  ]

  /// Its place in the atlas.
  let number: Int

  init(number: Int) { self.number = number }

  /// The country with this code of two or three letters, or this name in any of the atlas's languages.
  ///
  /// - Throws: ``PlacesError/Code/invalidInput`` if no country is called so, or several are.
  public init(_ codeOrName: String) throws {
    let areas = NamedArea.all(called: codeOrName)
    let named = areas.filter(\.sort.isOfCountry).compactMap(\.country).distinct(by: \.self)
    // Congo is two countries, and an English name comes before the same letters in another language.
    let inEnglish = named.filter { FoldedText($0.name).scalars == FoldedText(codeOrName).scalars }
    let meant = inEnglish.isEmpty ? named : inEnglish
    guard meant.count == 1 else { throw Self.refusal(of: codeOrName, among: meant, areas: areas) }
    self = meant[0]
  }

  /// Every country, in the order of their codes.
  public static var allCases: [Country] { (0..<Atlas.countries.count).map(Country.init(number:)) }

  /// Its code of two letters, such as `NL`.
  public var code: String {
    var record = Atlas.countries[number]
    return record.atlasText()
  }

  /// Its name in English.
  public var name: String {
    var record = Atlas.countries[number]
    record.skipAtlasText()
    return record.atlasText()
  }

  /// The country's code.
  public var description: String { code }

  /// The code of the country that people name after a place in this territory, or else its own.
  var sovereignCode: String { Self.territories.first { $0.value.contains(code) }?.key ?? code }

  /// Boxes that together hold its land and its lakes.
  var extents: [BoundingBox] {
    var record = Atlas.countries[number]
    record.skipAtlasText()
    record.skipAtlasText()
    var boxes: [BoundingBox] = []
    while !record.isAtEnd {
      let edges = (0..<4).map { _ in Double(record.fixed(Int16.self)) / 100 }
      boxes.append(BoundingBox(validWest: edges[0], south: edges[1], east: edges[2], north: edges[3]))
    }
    return boxes
  }

  private static func refusal(of text: String, among countries: [Country], areas: [NamedArea]) -> PlacesError {
    let quoted = "'\(text.prefix(60))'"
    guard countries.isEmpty else {
      let choices = countries.map { "\($0.code) (\($0.name))" }
      return PlacesError(.invalidInput, "\(quoted) could be \(choices.joined(separator: " or "))")
    }
    guard let whole = areas.first(where: { $0.sort == .regionName })?.country else {
      return PlacesError(.invalidInput, "\(quoted) is no country's code or name, such as NL or Netherlands")
    }
    return PlacesError(.invalidInput, "\(quoted) is not a country, but a part of \(whole.code) (\(whole.name))")
  }
}

/// A region of a country: a state, a province, a department or the like.
public struct Division: Sendable, Hashable, CustomStringConvertible {
  /// Its place in the atlas.
  let number: Int

  /// The country that it is a part of.
  public var country: Country {
    var record = Atlas.divisions[number]
    return Country(number: record.atlasByte())
  }

  /// Its code in ISO 3166-2, such as `US-OR`.
  public var code: String {
    var record = afterCountry
    return record.atlasText()
  }

  /// Its name in English.
  public var name: String {
    var record = afterCountry
    record.skipAtlasText()
    return record.atlasText()
  }

  /// The region's code.
  public var description: String { code }

  /// Whether ISO has a code for it. A division without one is a small territory or a part of one, and is no region.
  var hasCode: Bool {
    var record = afterCountry
    return record.atlasByte() > 0
  }

  private var afterCountry: ByteReader {
    var record = Atlas.divisions[number]
    _ = record.atlasByte()
    return record
  }
}

extension Country: Codable {
  /// Reads a code or a name.
  public init(from decoder: any Decoder) throws { self = try decoder.validating { try Country(String(from: decoder)) } }

  /// Writes the code.
  public func encode(to encoder: any Encoder) throws { try code.encode(to: encoder) }
}
