/// What a table's header or a JSON key can name.
enum Column: Int, CaseIterable {
  case title, latitude, longitude, position, pageID, description, type, dim, links, popularity, length, wikidata, kind

  /// In small letters without punctuation, the surest first.
  private var spellings: [String] {
    switch self {
    case .title: ["title", "name", "label", "place", "placename", "locationname", "city", "location", "article"]
    case .latitude: ["lat", "latitude", "y"]
    case .longitude: ["lon", "long", "lng", "longitude", "x"]
    case .position: ["coordinates", "coords", "latlon", "latlong", "latlng", "position", "wkt"]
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

  /// Which of the names mean this column, of those spelt in the surest way. More than one is ambiguous.
  func matches(in plainNames: [String]) -> [Int] {
    spellings.lazy.map { spelling in plainNames.indices.filter { plainNames[$0] == spelling } }.first { !$0.isEmpty }
      ?? []
  }

  /// Without case, punctuation or a unit in brackets: `Latitude (°N)` is `latitude`.
  static func plain(_ name: String) -> String {
    name.prefix { $0 != "(" && $0 != "[" }.lowercased().filter { $0.isLetter || $0.isNumber }
  }
}
