import Foundation
import PlacesDB
import PlacesTestSupport

/// A database with the right answers for it.
struct Corpus {
  static let residentCacheBytes = 250_000_000
  private static let warmUpCount = 40_000

  let database: PlacesDatabase
  let articles: [Article]
  let truth: BruteForce

  init(_ written: PlacesDatabase) throws {
    database = try PlacesDatabase(contentsOf: written.url)
    articles = try database.allArticles()
    truth = BruteForce(articles.map(\.record))
    guard !articles.isEmpty else { throw PlacesError(.invalidInput, "the table has no articles") }
    try warmUp()
  }

  /// Queries at centres that no workload draws, which bring a cache to the state of a long-running app's.
  var warmUpCircles: [Circle] {
    centers(min(Self.warmUpCount, articles.count / 10), seed: -1).enumerated().map {
      Circle(center: $1, radius: Suite.radii[$0 % Suite.radii.count])
    }
  }

  func warmUp() throws {
    // This brings the file into the system's cache.
    _ = try Data(contentsOf: database.url)
    for circle in warmUpCircles { _ = try database.top(Suite.limit, within: .meters(circle.radius), of: circle.center) }
  }

  /// The same file, with every article read once into a cache that holds them all.
  func resident(cacheBytes: Int = Self.residentCacheBytes) throws -> PlacesDatabase {
    var configuration = PlacesDatabase.Configuration()
    configuration.cacheBytes = cacheBytes
    let resident = try PlacesDatabase(contentsOf: database.url, configuration: configuration)
    _ = try resident.top(.max, in: .world)
    return resident
  }

  /// Drawn at articles, so that queries go where the articles are.
  func centers(_ count: Int, seed: Int) -> [Coordinate] {
    var random = SeededRandom(seed: seed)
    return (0..<count).map { _ in random.pick(articles).coordinate }
  }

  /// The public call, checked against brute force.
  func top(
    _ name: String = "placesdb", within radius: Double, of centers: [Coordinate], filter: Filter = Filter(),
    truth: BruteForce? = nil
  ) throws -> Contender {
    TopQueries(within: radius, of: centers, truth: truth ?? self.truth).contender(
      name, asking: database, filter: filter)
  }

  func pins(
    _ name: String = "placesdb", in boxes: [BoundingBox], zoom: Int, filter: Filter = Filter(), truth: BruteForce
  ) -> Contender {
    Contender(name, count: boxes.count) {
      try database.pins(in: boxes[$0], zoom: zoom, filter: filter).articles
    } isRight: { query, pins in
      pins.elementsEqual(truth.pins(in: boxes[query], zoom: zoom)) {
        $0.article.record == $1.best && $0.count == min($1.count, Pin.maximumCount)
      }
    }
  }

  /// The yardstick of the other queries.
  func plainTop(count: Int) throws -> Contender {
    try top("top 50 within 10 km", within: 10_000, of: centers(count, seed: 2))
  }
}
