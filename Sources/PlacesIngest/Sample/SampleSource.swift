import PlacesDB

/// A stand-in for a wiki, so that the product can be tried with no network.
package struct SampleSource: ArticleSource {
  /// The locations of the default feed, which also serve when it cannot be reached.
  package static let locations = [
    Location(name: "Amsterdam", coordinate: Coordinate(validLatitude: 52.3547498, longitude: 4.8339215)),
    Location(name: "Mumbai", coordinate: Coordinate(validLatitude: 19.0823998, longitude: 72.8111468)),
    Location(name: "Copenhagen", coordinate: Coordinate(validLatitude: 55.6713442, longitude: 12.523785)),
    Location(coordinate: Coordinate(validLatitude: 40.4380638, longitude: -3.7495758)),
  ]

  /// The order within each city is that of the lines, expressed as invented link counts.
  private let records = sampleArticles.split(separator: "\n\n").flatMap { city in
    city.split(separator: "\n").enumerated().map { rank, line in
      let fields = line.split(separator: "|").map(String.init)
      let position = Coordinate(validLatitude: Double(fields[1]) ?? 0, longitude: Double(fields[2]) ?? 0)
      var record = ArticleRecord(pageID: nil, title: fields[0], coordinate: position)
      record.type = fields[3]
      record.description = fields[4]
      record.links = 1000 - 30 * rank
      return record
    }
  }

  func site(named name: String) throws -> Wiki { try .wikimedia(language: name) }

  func listing(around probe: Circle) -> Listing {
    Listing(records: records.filter { probe.measure($0.coordinate) != nil }, proof: .complete(radius: probe.radius))
  }

  func details(of records: [ArticleRecord], asking: DetailScope) -> [Detail] {
    records.map { .found($0, isRankPending: false) }
  }
}
