import PlacesDB
import PlacesIngest
import PlacesTestSupport

/// An ingester over a wiki in memory. Whatever its addresses say, nothing reaches a network.
struct Rig {
  static let home = Coordinate(52, 5)

  let scratch = Scratch()
  let clock = TestClock()
  let notices = Locked<[String]>([])
  let wiki: FakeWiki
  let places: PlacesDatabase
  var configuration: Ingester.Configuration

  init(_ pages: [ArticleRecord], api: String = "https://wiki.invalid/w/api.php") throws {
    wiki = FakeWiki(pages)
    places = try scratch.database()
    configuration = Ingester.Configuration(transport: wiki)
    configuration.pacer = Pacer(clock: clock)
    configuration.endpoints["en"] = URL(string: api)
  }

  init(count: Int, api: String = "https://wiki.invalid/w/api.php") throws {
    try self.init(Synthetic.articles(count, around: Self.home, within: 4000), api: api)
  }

  var stored: [ArticleRecord] {
    get throws {
      try places.top(.max, in: .world).articles.map { article in
        var record = article.record
        record.fetchedAt = nil
        record.languages = record.languages == 0 ? nil : record.languages
        return record
      }
    }
  }

  /// Whether the file has just the wiki's articles in the area, under their titles, and says that it has all of them.
  func hasAll(in area: Area) throws -> Bool {
    func titles(of records: [ArticleRecord]) -> [Int?: String] {
      Dictionary(uniqueKeysWithValues: records.filter { area.contains($0.coordinate) }.map { ($0.pageID, $0.title) })
    }
    return try titles(of: stored) == titles(of: wiki.truth.records) && places.coverage(of: area) == .full
  }

  func hasAll(around center: Coordinate = home, meters: Double = 5000) throws -> Bool {
    try hasAll(in: .circle(around: center, radius: .meters(meters)))
  }

  /// The pages whose `cirrusdoc` was looked up more than once.
  var askedTwice: [Int] { wiki.documentCounts.filter { $0.value > 1 }.keys.sorted() }

  func notices(containing text: String) -> Int { notices.withLock { $0.count { $0.contains(text) } } }

  func coverage(around center: Coordinate = home, meters: Double = 5000) throws -> Coverage {
    try places.coverage(of: .circle(around: center, radius: .meters(meters)))
  }

  @discardableResult
  func ingest(_ request: IngestRequest, with change: (inout IngestRequest) -> Void = { _ in }) async throws
    -> IngestSummary
  {
    var request = request
    change(&request)
    clock.sleep(seconds: 1)
    return try await Ingester(database: places, configuration: configuration)
      .ingest(request, notice: { [notices] text in notices.withLock { $0.append(text) } })
  }

  @discardableResult
  func ingest(
    around center: Coordinate = home, meters: Double = 5000, with change: (inout IngestRequest) -> Void = { _ in }
  )
    async throws -> IngestSummary
  {
    try await ingest(.place(Location(coordinate: center))) { request in
      request.radius = Distance(validMeters: meters)
      change(&request)
    }
  }
}
