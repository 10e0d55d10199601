import Foundation
import PlacesDB

// What a phone meets: a file that is not in the system's cache, and an SQLite that is built as Apple's is.

extension Suite {
  func measureDevices() throws {
    var programs = try programs()
    // Pages that a process has mapped cannot be dropped, so these are copies.
    for index in programs.indices {
      let copy = scratch["copy \(index).db"]
      try FileManager.default.copyItem(at: programs[index].file, to: copy)
      programs[index].file = copy
    }
    try measureFirstQuery("first query, cold file", of: programs)
    guard settings.appleSQLite != nil else { return }
    for index in programs.indices { programs[index].sqlite = settings.appleSQLite }
    try measureFirstQuery("first query, cold file, Apple's SQLite", of: programs)

    for program in programs { _ = try Data(contentsOf: program.file) }
    let queriers = try programs.map { try $0.startWarm(on: main) }
    for (index, radius) in Self.radii.enumerated() {
      let centers = main.centers(settings.queryCount * 5, seed: 40 + index)
      let queries = TopQueries(within: radius, of: centers, truth: main.truth)
      try compare(
        Self.topWorkload(within: radius) + ", Apple's SQLite",
        zip(programs, queriers).map { $1.contender($0.name, for: queries) })
    }
  }

  private func measureFirstQuery(_ workload: String, of programs: [QuerierProgram]) throws {
    let queries = TopQueries(
      within: 10_000, of: main.centers(settings.queryCount / 50 + 1, seed: 44), truth: main.truth)
    try compare(
      workload,
      programs.map { program in program.startingAnew(for: queries) { try Self.dropFromSystemCache(program.file) } })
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
