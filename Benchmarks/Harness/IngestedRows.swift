import PlacesDB
import PlacesTestSupport

/// Invents what an ingest stores and a table lacks, so that the suite's rows are as long as real ones.
enum IngestedRows {
  private static let nounsOfTypes = [
    "city": "Village", "railwaystation": "Railway station", "edu": "Secondary school", "mountain": "Mountain",
    "river": "River", "airport": "Airport", "isle": "Island", "waterbody": "Lake", "adm2nd": "Administrative district",
  ]
  private static let nounsInTitles = ["Church", "School", "Station", "Castle", "Museum", "House", "Park", "Bridge"]
  private static let otherNouns = [
    "Village", "Human settlement", "Municipality", "Town", "Rural locality", "Historic building", "Protected area",
    "Unincorporated community",
  ]

  /// Every row gets a description, and two in three a picture. Rows without links get them by their length.
  static func completing(_ records: [ArticleRecord]) -> [ArticleRecord] {
    var random = SeededRandom(seed: 1)
    return records.enumerated().map { index, listed in
      var record = listed
      let links = record.links ?? (record.length ?? 0) / 200
      record.pageID = record.pageID ?? index + 1
      record.description = record.description ?? description(of: record, using: &random)
      record.dim = record.dim ?? 1000
      record.links = links
      record.popularity = record.popularity ?? Double(links) / 7.3e8
      record.languages = links / 8
      record.wikidata = record.wikidata ?? 1_000_000 + index * 97
      record.fetchedAt = Timestamp(milliseconds: 1_740_000_000_000)
      if random.chance(2 / 3) { addPicture(to: &record, using: &random) }
      return record
    }
  }

  private static func description(of record: ArticleRecord, using random: inout SeededRandom) -> String {
    let lastWord = record.title.split(separator: " ").last?.lowercased()
    let noun =
      record.type.flatMap { nounsOfTypes[$0] } ?? nounsInTitles.first { $0.lowercased() == lastWord }
      ?? random.pick(otherNouns)
    return "\(noun) in \(region(at: record.coordinate, degrees: 1)), \(region(at: record.coordinate, degrees: 10))"
  }

  private static func region(at position: Coordinate, degrees: Double) -> String {
    let row = Int((position.latitude + 90) / degrees)
    var random = SeededRandom(seed: row * 1000 + Int((position.longitude + 180) / degrees))
    return Synthetic.word(using: &random)
  }

  private static func addPicture(to record: inout ArticleRecord, using random: inout SeededRandom) {
    let name = record.title.replacing(ascii: " ", with: "_") + "_\(random.integer(below: 1_000_000_000)).jpg"
    let folder = String(0x100 + random.integer(below: 0x100), radix: 16).dropFirst()
    let part = name.percentEncoded()
    record.image = name
    record.thumbnail =
      "https://upload.wikimedia.org/wikipedia/commons/thumb/\(folder.prefix(1))/\(folder)/\(part)/250px-\(part)"
  }
}
