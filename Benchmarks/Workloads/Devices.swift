import Foundation
import PlacesDB

// What a phone meets: a file that is not in the system's cache, and an SQLite that maps only 20 MB of it.

extension Suite {
  private struct Program {
    let name: String
    let querier: String
    let file: URL
  }

  func measureDevices() throws {
    // Pages that this process has mapped cannot be dropped, so these are copies.
    var programs = [Program(name: "placesdb", querier: Self.querier, file: try copy(main.database.url, "own.db"))]
    if let release = try lastRelease() {
      programs.append(Program(name: LastRelease.name, querier: release.querier, file: try copy(release.file, "old.db")))
    }
    try measureFirstQuery("first query, cold file", of: programs, sqlite: nil)
    guard let sqlite = settings.appleSQLite else { return }
    try measureFirstQuery("first query, cold file, Apple's SQLite", of: programs, sqlite: sqlite)

    for program in programs { _ = try Data(contentsOf: program.file) }
    let queriers = try programs.map { try warmQuerier($0.querier, of: $0.file, sqlite: sqlite) }
    for (index, radius) in Self.radii.enumerated() {
      let centers = main.centers(settings.queryCount, seed: 40 + index)
      let queries = TopQueries(within: radius, of: centers, truth: main.truth)
      try compare(
        Self.topWorkload(within: radius) + ", Apple's SQLite",
        zip(programs, queriers).map { $1.contender($0.name, for: queries) })
    }
  }

  private func measureFirstQuery(_ workload: String, of programs: [Program], sqlite: String?) throws {
    let centers = main.centers(settings.queryCount / 50 + 1, seed: 44)
    let queries = TopQueries(within: 10_000, of: centers, truth: main.truth)
    let contenders = programs.map { program in
      Contender(program.name, count: centers.count) { numbers in
        try numbers.map { number in
          try Self.dropFromSystemCache(program.file)
          let querier = try QuerierProcess([program.querier, program.file.path], sqlite: sqlite)
          let reply = try querier.answer([queries.circles[number]])[0]
          try querier.finish()
          return Trial(seconds: reply.seconds) { reply.glance == queries.right[number].value }
        }
      }
    }
    try compare(workload, contenders)
  }

  private func compare(_ workload: String, _ contenders: [Contender]) throws {
    let times = try race(workload, contenders)
    figures += [Figure(workload, times[0])] + times.dropFirst().map { Figure(workload, $0, over: times[0]) }
  }

  private func copy(_ file: URL, _ name: String) throws -> URL {
    try FileManager.default.copyItem(at: file, to: scratch[name])
    return scratch[name]
  }

  private static func dropFromSystemCache(_ file: URL) throws {
    #if os(Linux)
      let handle = try FileHandle(forUpdating: file)
      try handle.synchronize()
      guard posix_fadvise(handle.fileDescriptor, 0, 0, POSIX_FADV_DONTNEED) != 0 else { return }
    #endif
    throw PlacesError(.unavailable, "this system cannot drop \(file.path) from its cache")
  }
}
