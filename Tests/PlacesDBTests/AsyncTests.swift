import Foundation
import PlacesDB
import PlacesTestSupport
import Testing

/// Something that happens once, which threads block on and tasks await.
private final class Event: Sendable {
  private let hasHappened = Locked(false)

  func happen() { hasHappened.withLock { $0 = true } }
  func block() { while !hasHappened.withLock({ $0 }) { Thread.sleep(forTimeInterval: 0.002) } }
  func arrival() async throws { while !hasHappened.withLock({ $0 }) { try await Task.sleep(for: .milliseconds(2)) } }
}

/// A test here that goes wrong waits for ever, so the limit is what fails it.
@Suite(.timeLimit(.minutes(20)))
struct AsyncTests {
  let scratch = Scratch()

  private func open(_ file: URL, readers: Int = 8, timeout: Duration = .seconds(3600)) throws -> PlacesDatabase {
    var configuration = PlacesDatabase.Configuration()
    configuration.maximumReaderCount = readers
    configuration.busyTimeout = timeout
    return try PlacesDatabase(contentsOf: file, access: .readWrite, configuration: configuration)
  }

  @MainActor @Test func mainActorRunsWhileAQueryWaits() async throws {
    let places = try open(scratch.database(Synthetic.articles(100)).url)
    let expected = try places.top(50, in: .world).articles
    let other = try Connection(path: places.url.path, creating: false)
    try other.execute("BEGIN EXCLUSIVE")
    let started = Event()
    let query = Task { @MainActor in
      started.happen()
      return try await places.answer(PlacesQuery())
    }
    try await started.arrival()
    // Only the main actor can end the wait.
    try other.execute("COMMIT")
    #expect(try await query.value.articles.map(\.article) == expected)
  }

  @Test func cancellingStopsAQueryHalfway() async throws {
    let places = try scratch.database(Synthetic.articles(3000))
    let halfway = Event()
    let cancelled = Event()
    let rowCount = Locked(0)
    let task = Task {
      try await places.perform { places in
        try places.read { snapshot in
          halfway.happen()
          cancelled.block()
          for id in 1...3000 {
            _ = try snapshot.article(id: id)
            rowCount.withLock { $0 += 1 }
          }
        }
      }
    }
    try await halfway.arrival()
    task.cancel()
    cancelled.happen()
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(rowCount.withLock { $0 } < 1000)
    #expect(try await places.answer(PlacesQuery(limit: .max)).articles.count == 3000)
  }

  @Test(arguments: [false, true]) func cancellingUndoesAChange(isLong: Bool) async throws {
    let places = try scratch.database(Synthetic.articles(2000))
    let halfway = Event()
    let cancelled = Event()
    let task = Task {
      try await places.perform { places in
        try places.write { writer in
          _ = try writer.removeArticle(pageID: 1, in: writer.snapshot.stored("en"))
          halfway.happen()
          cancelled.block()
          if isLong { try ArticleRewrite(writer).finish { _, _ in .drop } }
        }
      }
    }
    try await halfway.arrival()
    task.cancel()
    cancelled.happen()
    await #expect(throws: CancellationError.self) { try await task.value }
    #expect(try places.allArticles().count == 2000 && places.check().isEmpty)
    try places.addLocation(Location(coordinate: Coordinate(1, 1)))
  }

  @Test func cancellingEndsTheWaitForALockAndForATurn() async throws {
    let places = try open(scratch.database(Synthetic.articles(10)).url, readers: 1)
    let other = try Connection(path: places.url.path, creating: false)
    try other.execute("BEGIN EXCLUSIVE")
    let started = Event()
    let locked = Task {
      started.happen()
      return try await places.answer(PlacesQuery())
    }
    try await started.arrival()
    try await Task.sleep(for: .milliseconds(50))
    let queued = Task { try await places.answer(PlacesQuery()) }
    await Task.yield()
    queued.cancel()
    await #expect(throws: CancellationError.self) { try await queued.value }
    locked.cancel()
    await #expect(throws: CancellationError.self) { try await locked.value }
    try other.execute("COMMIT")
  }

  @Test func changesThatWaitHoldUpNoQuery() async throws {
    let places = try open(scratch.database(Synthetic.articles(10)).url, readers: 1)
    let other = try Connection(path: places.url.path, creating: false)
    try other.execute("BEGIN IMMEDIATE")
    let changes = (0..<12).map { latitude in
      Task { try await places.perform { try $0.addLocation(Location(coordinate: Coordinate(Double(latitude), 0))) } }
    }
    try await Task.sleep(for: .milliseconds(50))
    #expect(try await places.answer(PlacesQuery()).articles.count == 10)
    try other.execute("COMMIT")
    for change in changes { try await change.value }
    #expect(try places.locations().count == 12)
  }

  @Test func blockingCallInACancelledTaskStillAnswers() async throws {
    let places = try scratch.database(Synthetic.articles(1000))
    let task = Task {
      withUnsafeCurrentTask { $0?.cancel() }
      return try places.top(.max, in: .world).articles.count
    }
    #expect(try await task.value == 1000)
  }

  @Test func readersAreBounded() async throws {
    let places = try open(scratch.database(Synthetic.articles(300)).url, readers: 2)
    let counts = Locked<[Int]>([])
    let finished = Event()
    for _ in 0..<12 {
      Thread.detachNewThread {
        let count = try? places.read { _ in
          Thread.sleep(forTimeInterval: 0.02)
          return places.openReaderCount
        }
        counts.withLock { counts in
          counts.append(count ?? .max)
          if counts.count == 12 { finished.happen() }
        }
      }
    }
    try await finished.arrival()
    #expect(counts.withLock { $0.allSatisfy { $0 <= 2 } })
    let answers = try await withThrowingTaskGroup(of: Answer<ArticleHit>.self) { group in
      for _ in 0..<100 { group.addTask { try await places.answer(PlacesQuery()) } }
      return try await group.reduce(into: []) { $0.append($1) }
    }
    #expect(answers.count == 100 && Set(answers).count == 1 && places.openReaderCount <= 2)
  }

  @Test func changesAreToldWhoeverMadeThem() async throws {
    let places = try scratch.database(Synthetic.articles(10))
    try scratch.database(Synthetic.articles(3), named: "new.db")
    var changes = places.changes(checkingEvery: .milliseconds(5)).makeAsyncIterator()
    try places.addLocation(Location(coordinate: Coordinate(1, 1)))
    #expect(try await changes.next() != nil)
    try ChildProcess.output(of: [ChildProcess.placesdb, "locations", "add", "2", "2", "--db", places.url.path])
    #expect(try await changes.next() != nil && places.locations().count == 2)
    try replaceFile(at: places.url, with: scratch["new.db"])
    #expect(try await changes.next() != nil && places.allArticles().count == 3)
  }

  @Test func queriesAreNoChange() async throws {
    let places = try scratch.database(Synthetic.articles(10))
    let changes = places.changes(checkingEvery: .milliseconds(1))
    let watcher = Task { try await changes.reduce(0) { count, _ in count + 1 } }
    for _ in 0..<20 {
      _ = try await places.answer(PlacesQuery())
      try await Task.sleep(for: .milliseconds(3))
    }
    watcher.cancel()
    #expect(try await watcher.value == 0)
  }

  @Test func checkKeepsToTheBusyTimeout() throws {
    let places = try open(scratch.database().url, timeout: .zero)
    let other = try Connection(path: places.url.path, creating: false)
    try other.execute("BEGIN EXCLUSIVE")
    let error = try #require(failure { try places.check() })
    #expect(error.code == .busy && error.sqliteCode == 5 && error.file == places.url.path)
    try other.execute("COMMIT")
  }
}
