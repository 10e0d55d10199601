import Foundation
import PlacesDB
import PlacesIngest
import PlacesTestSupport

// What an ingest asks of a wiki. The wiki is in memory and the clock is simulated, so the minutes are worked out.

extension Suite {
  private struct Fetch {
    let name: String
    let centers: [Coordinate]
    let radius: Double
    let maximumRequestCount: Double
    /// For each centre, if the suite has no real articles.
    let inventedCount: Int
  }

  private static let fetches = [
    Fetch(
      name: "the default feed",
      centers: [
        Coordinate(52.3547498, 4.8339215), Coordinate(19.0823998, 72.8111468), Coordinate(55.6713442, 12.523785),
        Coordinate(40.4380638, -3.7495758),
      ], radius: 12_000, maximumRequestCount: 18, inventedCount: 800),
    Fetch(
      name: "London, 10 km", centers: [Synthetic.london], radius: 10_000, maximumRequestCount: 30, inventedCount: 6600),
  ]

  func measureFetching() async throws {
    for fetch in Self.fetches {
      let workload = "ingest of " + fetch.name
      announce(workload)
      for contact in [nil, "benchmark@placesdb.invalid"] {
        let wiki = FakeWiki(pages(for: fetch))
        let clock = TestClock()
        var configuration = Ingester.Configuration(transport: SlowWiki(wiki, clock: clock))
        configuration.pacer = Pacer(clock: clock)
        configuration.contact = contact
        var request = IngestRequest.feed(fetch.centers.map { Location(coordinate: $0) })
        request.radius = Distance(validMeters: fetch.radius)
        let database = try scratch.database(named: UUID().uuidString)
        let summary = try await Ingester(database: database, configuration: configuration).ingest(request)
        try check(database, holdsAllOf: fetch, in: wiki)

        let pace = contact == nil ? "10 a minute" : "200 a minute"
        let requests = Figure(workload, "requests, at " + pace, Double(summary.requestCount), "")
        figures.append(contact == nil ? requests.aiming(.atMost(fetch.maximumRequestCount)) : requests)
        figures.append(Figure(workload, "time, at " + pace, clock.uptime / 60, "min"))
      }
    }
  }

  private func pages(for fetch: Fetch) -> [ArticleRecord] {
    fetch.centers.enumerated().flatMap { index, center in
      settings.data == nil
        ? Synthetic.articles(fetch.inventedCount, around: center, within: fetch.radius, firstID: 1 + index * 100_000)
        : main.truth.top(.max, within: 2 * fetch.radius, of: center)
    }
  }

  private func check(_ database: PlacesDatabase, holdsAllOf fetch: Fetch, in wiki: FakeWiki) throws {
    for center in fetch.centers {
      let answer = try database.top(.max, within: Distance(validMeters: fetch.radius), of: center)
      let right = wiki.truth.top(.max, within: fetch.radius, of: center)
      guard answer.coverage == .full, answer.articles.map(\.pageID) == right.map(\.pageID) else {
        throw PlacesError(.conflict, "the articles that were fetched around \(center) differ from the wiki's")
      }
    }
  }
}
