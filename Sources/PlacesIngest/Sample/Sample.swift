import PlacesDB

/// Model-written articles, so that the product can be tried with no network.
package enum Sample {
  /// The locations of the default feed, which also serve when it cannot be reached.
  package static let locations = [
    Location(name: "Amsterdam", coordinate: Coordinate(validLatitude: 52.3547498, longitude: 4.8339215)),
    Location(name: "Mumbai", coordinate: Coordinate(validLatitude: 19.0823998, longitude: 72.8111468)),
    Location(name: "Copenhagen", coordinate: Coordinate(validLatitude: 55.6713442, longitude: 12.523785)),
    Location(coordinate: Coordinate(validLatitude: 40.4380638, longitude: -3.7495758)),
  ]

  /// The order within each city is that of the lines, expressed as invented link counts.
  fileprivate static let records = sampleArticles.split(separator: "\n\n").flatMap { city in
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
}

extension Ingester {
  /// Stores about a hundred model-written articles around four cities, with no network. It claims no coverage, and
  /// the first real ingest or import drops it. Throws if the database already holds real articles.
  @discardableResult
  public func ingestSample() async throws -> IngestSummary {
    var summary = IngestSummary()
    summary.hasReachedWiki = true
    try database.write { writer in
      let reader = writer.snapshot
      guard try reader.ledger.jobs().isEmpty,
        try reader.wikis.allSatisfy({ try $0.isSample || !reader.articles.hasAny(in: $0) })
      else {
        throw PlacesError(.conflict, "it holds real articles, so the sample needs another")
          .at(file: database.url.path).suggesting(.useOtherDatabase)
      }
      let wiki = try writer.register(.wikimedia(language: "en"), asSample: true)
      for location in try Sample.locations.compactMap({ try writer.keep($0, evenIfRemoved: false) }) {
        let area = Area.circle(around: location.coordinate, radius: .defaultIngestRadius)
        for var record in Sample.records where area.contains(record.coordinate) {
          guard try reader.articles.titled(record.title, in: wiki).isEmpty else { continue }
          record.fetchedAt = Timestamp(configuration.pacer.clock.now)
          try writer.store(record, in: wiki)
          summary.articleCount += 1
        }
        summary.areaCount += 1
      }
    }
    try database.repack(ifRecentExceeds: 0, share: 0)
    summary.completeAreaCount = summary.areaCount
    return summary
  }
}
