import PlacesDB
import PlacesTestSupport

/// A database with the right answers for it.
struct Corpus {
  private struct KnownRow {
    let id: Int
    let distance: Distance
  }

  private static let warmUpCount = 20_000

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

  /// Maps the rows in, and brings the node cache to the state of a long-running app by centres that no workload draws.
  func warmUp() throws {
    _ = try database.summary()
    for (index, center) in centers(min(Self.warmUpCount, articles.count / 10), seed: -1).enumerated() {
      _ = try database.top(Suite.limit, within: .meters(Suite.radii[index % Suite.radii.count]), of: center)
    }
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
    let distance = try Distance.meters(radius)
    let truth = truth ?? self.truth
    return Contender(name, count: centers.count) {
      try database.top(Suite.limit, within: distance, of: centers[$0], filter: filter)
    } isRight: {
      $1.articles.map(\.article.record) == truth.top(Suite.limit, within: radius, of: centers[$0])
    }
  }

  func pins(
    _ name: String = "placesdb", in boxes: [BoundingBox], zoom: Int, filter: Filter = Filter(), truth: BruteForce
  ) -> Contender {
    Contender(name, count: boxes.count) {
      try database.pins(in: boxes[$0], zoom: zoom, filter: filter).articles
    } isRight: { query, pins in
      pins.elementsEqual(truth.pins(in: boxes[query], zoom: zoom)) {
        $0.article.record == $1.best && $0.count == min($1.count, Pin.greatestCount)
      }
    }
  }

  /// Reads each query's known rows by id into the same values, in one transaction. No index can do less.
  func floor(reading right: [[ArticleRecord]], around centers: [Coordinate]) -> Contender {
    var rowIDs = IntMap()
    for article in articles { rowIDs.set(article.rowID, for: article.pageID ?? article.title.hashValue) }
    let known = zip(right, centers).map { records, center in
      records.map {
        KnownRow(id: rowIDs[$0.pageID ?? $0.title.hashValue] ?? 0, distance: center.distance(to: $0.coordinate))
      }
    }
    return Contender("floor", count: right.count) { query in
      try database.read { reader in
        try known[query].map { NearbyArticle(article: try reader.article(id: $0.id), distance: $0.distance) }
      }
    } isRight: {
      $1.map(\.article.record) == right[$0]
    }
  }

  /// The yardstick of the other queries.
  func plainTop(count: Int) throws -> Contender {
    try top("top 50 within 10 km", within: 10_000, of: centers(count, seed: 2))
  }
}
