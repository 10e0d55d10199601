import PlacesCommon
import PlacesDB

/// What a table's header or a JSON key can name.
enum Column: Int, CaseIterable {
  case title, latitude, longitude, position, pageID, description, type, dim, links, popularity, length, wikidata, kind

  /// Whole names in small letters without punctuation, the surest first.
  private var spellings: [String] {
    switch self {
    case .title: ["title", "name", "label", "place", "placename", "locationname", "city", "location", "article"]
    case .latitude: ["lat", "latitude"]
    case .longitude: ["lon", "long", "lng", "longitude"]
    case .position: "position coordinates coords wkt latlon latlong latlng lonlat longlat lnglat".words
    case .pageID: ["pageid"]
    case .description: ["description"]
    case .type: ["type"]
    case .dim: ["dim"]
    case .links: ["links"]
    case .popularity: ["popularity"]
    case .length: ["length"]
    case .wikidata: ["wikidata"]
    case .kind: ["kind"]
    }
  }

  /// The headings that spell it in the surest way. More than one is ambiguous.
  func matches(in headings: [Heading]) -> [Int] {
    spellings.lazy.map { spelling in headings.indices.filter { headings[$0].plain == spelling } }.first { !$0.isEmpty }
      ?? []
  }

  func isSpelt(_ name: String) -> Bool { spellings.contains(name) }
}

extension Column {
  private static let titleWords = Set(
    """
    name title label nom nombre nome naam navn namn nimi nazwa nazev nev titel titre titulo titolo bezeichnung \
    libelle название имя назва 名前 名称 名稱 이름
    """.words)
  private static let titleEndings = "name 名 名称 名稱 명 명칭".words
  private static let placeWords = Set("site station town village ort stadt ville lieu plaats ciudad lugar".words)
  /// A name with one of these is not the place's own.
  private static let otherSubjects = Set(
    """
    country state province county region admin first last file user owner contact author manager layer street road type \
    lang
    """.words)

  /// The headings that may hold the place's name: those spelt so, or else the likeliest by its words.
  ///
  /// `subject` is what the position is said to be of, as `stop`.
  static func titles(in headings: [Heading], subject: String = "") -> [Int] {
    let spelt = title.matches(in: headings)
    let worded = headings.indices.filter { index in
      let heading = headings[index]
      return (heading.has(anyOf: titleWords) || titleEndings.contains(where: heading.plain.hasSuffix))
        && !heading.has(anyOf: otherSubjects)
    }
    // "Store Name" before "City" is the name.
    if let first = spelt.first, worded.contains(first) || first < worded.first ?? .max { return spelt }
    let best = worded.first { headings[$0].plain.hasPrefix(subject) } ?? worded.first
    return (best ?? headings.firstIndex { placeWords.contains($0.plain) }).map { [$0] } ?? []
  }
}
