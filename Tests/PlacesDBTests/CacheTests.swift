import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

struct CacheTests {
  let scratch = Scratch()

  private func open(_ file: URL, cacheBytes: Int? = nil, usesMemoryMap: Bool = false) throws -> PlacesDatabase {
    var configuration = PlacesDatabase.Configuration()
    configuration.cacheBytes = cacheBytes ?? configuration.cacheBytes
    configuration.usesMemoryMap = usesMemoryMap
    configuration.busyTimeout = .zero
    return try PlacesDatabase(contentsOf: file, configuration: configuration)
  }

  private func whileLocked<Value>(_ file: URL, _ body: () throws -> Value) throws -> Value {
    let connection = try Connection(path: file.path, creating: false)
    try connection.execute("BEGIN EXCLUSIVE")
    return try withExtendedLifetime(connection, body)
  }

  private func titles(inLondon places: PlacesDatabase) throws -> [String] {
    try places.top(50, within: Distance(kilometers: 10), of: Synthetic.london).articles.map(\.title)
  }

  @Test(arguments: [true, false], ["DELETE", "WAL"])
  func anotherProcessesCommitIsSeenByTheNextQuery(usesMemoryMap: Bool, journal: String) throws {
    let file = try scratch.database(Synthetic.articles(20, around: Synthetic.london, within: 1000)).url
    try Connection(path: file.path, creating: false).execute("PRAGMA journal_mode = \(journal)")
    let places = try open(file, usesMemoryMap: usesMemoryMap)
    for round in 1...3 {
      #expect(try titles(inLondon: places) == titles(inLondon: places))
      let row = "page_id,title,lat,lon,links\n1,Renamed \(round),51.5,-0.12,9999999\n"
      try ChildProcess.output(of: [ChildProcess.placesdb, "import", "-", "--db", file.path], input: row)
      #expect(try titles(inLondon: places).first == "Renamed \(round)")
    }
  }

  @Test func onlyWhatIsNotCachedNeedsTheLock() throws {
    let places = try open(scratch.database(Synthetic.articles(3000)).url)
    let cached = try titles(inLondon: places)
    #expect(try whileLocked(places.url) { try titles(inLondon: places) } == cached && cached.count == 50)
    #expect(try whileLocked(places.url) { failure { try places.top(.max, in: .world) } }?.code == .busy)
    #expect(try places.top(.max, in: .world).articles.count == 3000)
  }

  /// A merge with recent changes looks ahead, to candidates that it then never reads.
  @Test func repeatedMergeNeedsNoLock() throws {
    var records = Synthetic.articles(3000, around: Synthetic.london, within: 5000)
    for index in 0..<100 {
      records[index].links = 1_000_000 - index
      records[index].popularity = 1
    }
    // The best is packed, and all the rest of the answer is recent.
    let writer = try scratch.database([records[0]] + records[100...])
    try writer.store(records[1..<100])
    let places = try open(writer.url)
    let cached = try titles(inLondon: places)
    #expect(try whileLocked(places.url) { try titles(inLondon: places) } == cached && cached.count == 50)
  }

  @Test func allTreesOfAFileThatFitsAreKeptTogether() throws {
    let records = Synthetic.articles(12_000)
    let writer = try scratch.database(Array(records.dropFirst(500)))
    try writer.store(records.prefix(500))
    let places = try open(writer.url)
    let filters = [Filter(), .sights, Filter(kinds: [.settlement]), Filter(kinds: [.school, .transport])]
    func counts() throws -> [Int] { try filters.map { try places.top(.max, in: .world, filter: $0).articles.count } }
    let first = try counts()
    #expect(try whileLocked(places.url, counts) == first && first[0] == records.count)
  }

  @Test func cityOfAFileThatDoesNotFitComesToStay() throws {
    let places = try open(scratch.database(Synthetic.articles(20_000)).url, cacheBytes: 500_000)
    func city() throws -> Int {
      try places.top(.max, within: Distance(meters: 3000), of: Synthetic.london).articles.count
    }
    _ = try places.top(.max, in: BoundingBox(west: 10, south: -90, east: -10, north: 90))
    let count = try city()
    for _ in 0..<30 { _ = try city() }
    #expect(try whileLocked(places.url, city) == count && count > 100)
  }

  @Test func savingAnArticleKeepsTheCacheAndChangingOneDropsIt() throws {
    let places = try scratch.database(Synthetic.articles(3000))
    let best = try places.top(.max, in: .world).articles[0]
    let full = places.cachedByteCount
    try places.save(best)
    try places.addLocation(Location(coordinate: Synthetic.london))
    let hits = try places.answer(PlacesQuery(limit: 2)).articles
    #expect(hits.map(\.isSaved) == [true, false] && places.cachedByteCount == full)

    var redated = best.record
    redated.fetchedAt = Timestamp(milliseconds: 5)
    try places.store([redated])
    #expect(try places.top(1, in: .world).articles.map(\.record) == [redated] && places.cachedByteCount < full / 2)
  }

  @Test func fileWithTheSameHeaderThatIsCopiedOverIsSeen() throws {
    let files = try ["Aaa", "Bbb"].map { title in
      try scratch.database([ArticleRecord(pageID: 1, title: title, coordinate: Synthetic.london)], named: title).url
    }
    var contents = try files.map { try Data(contentsOf: $0) }
    // The files of earlier releases have no random number here.
    contents[1][40..<44] = contents[0][40..<44]
    try #require(contents[0].prefix(100) == contents[1].prefix(100))
    let places = try open(files[0])
    #expect(try titles(inLondon: places) == ["Aaa"] && places.article(pageID: 1)?.title == "Aaa")
    Thread.sleep(forTimeInterval: 0.02)
    try FileHandle(forWritingTo: files[0]).write(contentsOf: contents[1])
    Thread.sleep(forTimeInterval: 0.001)
    #expect(try titles(inLondon: places) == ["Bbb"] && places.article(pageID: 1)?.title == "Bbb")
  }

  @Test func copyingOverABusyFileGivesEitherAnswerOrAnError() throws {
    let files = try [1, 2].map { try scratch.database(Synthetic.articles(3000, seed: $0), named: "\($0).db").url }
    let contents = try files.map { try Data(contentsOf: $0) }
    @Sendable func answer(_ places: PlacesDatabase) throws -> [String] {
      try places.top(300, in: .world).articles.map(\.title)
    }
    let right = try files.map { try answer(open($0)) }
    let places = try open(files[0], cacheBytes: 0)
    let isDone = Locked(false)
    let wrongCount = Locked(0)
    DispatchQueue.concurrentPerform(iterations: 2) { thread in
      guard thread == 0 else {
        while !isDone.withLock({ $0 }) {
          if let found = try? answer(places), !right.contains(found) { wrongCount.withLock { $0 += 1 } }
        }
        return
      }
      for round in 1...rounds(21, soak: 2001) {
        try? contents[round % 2].write(to: files[0])
        Thread.sleep(forTimeInterval: 0.01)
      }
      isDone.withLock { $0 = true }
    }
    #expect(try wrongCount.withLock { $0 } == 0 && answer(places) == right[1])
  }

  @Test func commitBeforeTheFirstRowStartsTheQueryAgain() throws {
    let records = Synthetic.articles(100)
    let writer = try scratch.database(records)
    let places = try open(writer.url)
    _ = try places.read { try $0.article(id: 1) }
    var runs: [[String]] = []
    try places.readCached { snapshot in
      runs.append([try snapshot.article(id: 1).title])
      if runs.count == 1 {
        try writer.pack(records.map { ArticleRecord(pageID: $0.pageID, title: "New", coordinate: $0.coordinate) })
      }
      let uncached = try snapshot.article(id: 90).title
      runs[runs.count - 1].append(uncached)
    }
    #expect(runs == [[BruteForce(records).records[0].title], ["New", "New"]])
  }

  @Test(arguments: [PlacesQuery.Order.top, .distance]) func cachedQueryCanBeCancelled(order: PlacesQuery.Order)
    async throws
  {
    let places = try open(scratch.database(Synthetic.articles(1000)).url)
    let query = PlacesQuery(.world(around: Synthetic.london), order: order, limit: .max)
    #expect(try await places.answer(query).articles.count == 1000)
    let hasBegun = Locked(false)
    let mayGoOn = DispatchSemaphore(value: 0)
    let task = Task {
      try await places.perform { places in
        try places.readCached { snapshot in
          hasBegun.withLock { $0 = true }
          mayGoOn.wait()
          return try snapshot.result(of: query).coverage
        }
      }
    }
    while !hasBegun.withLock({ $0 }) { try await Task.sleep(for: .milliseconds(1)) }
    task.cancel()
    mayGoOn.signal()
    await #expect(throws: CancellationError.self) { try await task.value }
  }

  /// The smaller caches are emptied again and again under the other threads' feet.
  @Test(arguments: [0, 100_000, 400_000, 20_000_000]) func threadsShareACacheOfAnySize(cacheBytes: Int) throws {
    let records = Synthetic.articles(6000)
    let truths = [BruteForce(records), BruteForce(records.filter { PlainMatcher($0).matches("church") })]
    var configuration = PlacesDatabase.Configuration()
    configuration.cacheBytes = cacheBytes
    let places = try PlacesDatabase(contentsOf: scratch.database(records).url, configuration: configuration)
    let wrongCount = Locked(0)
    DispatchQueue.concurrentPerform(iterations: 4) { thread in
      var random = SeededRandom(seed: thread)
      for query in 0..<rounds(100, soak: 20_000) {
        let center = random.pick(records).coordinate
        let radius = random.pick([2000, 50_000, 3e6])
        let filter = Filter(text: query % 2 == 1 ? "church" : nil)
        let found = try? places.top(50, within: .meters(radius), of: center, filter: filter).articles
        let isRight = found?.map(\.article.record) == truths[query % 2].top(50, within: radius, of: center)
        if !isRight { wrongCount.withLock { $0 += 1 } }
      }
    }
    #expect(wrongCount.withLock { $0 } == 0)
  }

  @Test func cacheKeepsToItsBudget() throws {
    let records = Synthetic.articles(20_000)
    let places = try open(scratch.database(records).url, cacheBytes: 200_000)
    var random = SeededRandom(seed: 1)
    var largest = 0
    for _ in 0..<rounds(1500, soak: 1_000_000) {
      let center = random.pick(records).coordinate
      #expect(try places.top(1, within: .meters(0), of: center).articles.first?.coordinate == center)
      largest = max(largest, places.cachedByteCount)
    }
    #expect((150_000...200_000).contains(largest))
  }

  @Test func commitDuringAQueryKeepsTheCache() throws {
    let places = try scratch.database(Synthetic.articles(3000))
    let best = try places.top(.max, in: .world).articles[0]
    let full = places.cachedByteCount
    var runCount = 0
    try places.readCached { snapshot in
      runCount += 1
      if runCount == 1 { try places.save(best) }
      _ = try snapshot.connection
    }
    #expect(runCount == 2 && places.cachedByteCount == full)
  }
}
