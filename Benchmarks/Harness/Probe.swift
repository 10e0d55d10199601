import Foundation
import PlacesDB
import PlacesIngest
import PlacesInput
import PlacesTestSupport

/// Measurements that need a process of their own: of its memory, or under one of SQLite's process-wide settings.
enum Probe: String {
  /// TABLE DATABASE gives the seconds, the file's bytes and the peak memory.
  case importTable
  /// FOLDER DATABASE gives the seconds and the peak memory.
  case importDump
  /// DATABASE COUNT gives the private memory after a tenth of the queries and after all, with an article of every
  /// thousandth answer kept.
  case memory
  /// DATABASE COUNT on|off gives the queries a second of one thread and of two.
  case threads

  static let flag = "--probe"

  func run(_ arguments: String...) throws -> [Double] {
    try ChildProcess.output(of: [CommandLine.arguments[0], Self.flag, rawValue] + arguments)
      .split(whereSeparator: \.isWhitespace).compactMap { Double($0) }
  }

  static func perform(_ arguments: [String]) throws {
    guard let probe = arguments.first.flatMap(Probe.init), arguments.count >= 3 else {
      throw PlacesError(.invalidInput, "\(flag) is for the suite's own use")
    }
    if arguments.last != "on" { Connection.disableMemoryStatistics() }
    for number in try probe.measure(arguments[1], arguments[2]) { print(number) }
  }

  private func measure(_ first: String, _ second: String) throws -> [Double] {
    switch self {
    case .importTable:
      let database = try PlacesDatabase(contentsOf: URL(fileURLWithPath: second), access: .readWrite)
      let time = try seconds { try database.importTable(at: URL(fileURLWithPath: first)) }
      return [time, Double(fileSize(second)), Double(try memoryInUse("VmHWM"))]
    case .importDump:
      let database = try PlacesDatabase(contentsOf: URL(fileURLWithPath: second), access: .readWrite)
      return [
        try seconds { try database.importDump(from: URL(fileURLWithPath: first)) }, Double(try memoryInUse("VmHWM")),
      ]
    case .memory:
      let database = try PlacesDatabase(contentsOf: URL(fileURLWithPath: first))
      let count = Int(second) ?? 0
      var kept: [NearbyArticle] = []
      defer { withExtendedLifetime(kept) {} }
      return try [count / 10, count - count / 10].map { count in
        for seed in 0..<max(1, count / 1000) {
          let centers = try Self.centers(1000, seed: count + seed, in: database)
          try Self.query(database, within: Suite.radii[seed % Suite.radii.count], of: centers)
          kept += try database.nearest(1, to: centers[0]).articles
        }
        return Double(try memoryInUse("RssAnon"))
      }
    case .threads:
      return try Self.rates(of: PlacesDatabase(contentsOf: URL(fileURLWithPath: first)), count: Int(second) ?? 0)
    }
  }

  private static func rates(of database: PlacesDatabase, count: Int) throws -> [Double] {
    var elapsed = [0.0, 0.0]
    let warmUps = 4
    let rounds = 10
    for round in 0..<warmUps + rounds {
      for threadCount in [2, 1] {
        let work = try (0..<threadCount).map { try centers(count, seed: round * 4 + threadCount + $0, in: database) }
        let failure = Locked<(any Error)?>(nil)
        let time = seconds {
          DispatchQueue.concurrentPerform(iterations: threadCount) { thread in
            do { try query(database, within: 10_000, of: work[thread]) } catch { failure.withLock { $0 = error } }
          }
        }
        if let error = failure.withLock({ $0 }) { throw error }
        if round >= warmUps { elapsed[threadCount - 1] += time }
      }
    }
    return [Double(rounds * count) / elapsed[0], Double(2 * rounds * count) / elapsed[1]]
  }

  private static func query(_ database: PlacesDatabase, within radius: Double, of centers: [Coordinate]) throws {
    for center in centers { _ = try database.top(Suite.limit, within: .meters(radius), of: center) }
  }

  private static func centers(_ count: Int, seed: Int, in database: PlacesDatabase) throws -> [Coordinate] {
    var random = SeededRandom(seed: seed)
    return try database.read { snapshot in
      let last = snapshot.articles.packedCount
      // These rows are read past the cache, which is to hold only what the queries put there.
      return try (0..<count).compactMap { _ in
        try snapshot.articles.withRowID(1 + random.integer(below: last))?.coordinate
      }
    }
  }
}
