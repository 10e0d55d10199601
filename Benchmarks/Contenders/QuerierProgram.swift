import Foundation
import PlacesDB
import PlacesTestSupport

/// The querier as built against this library or the last release's, with a file that it reads.
struct QuerierProgram {
  let name: String
  let path: String
  var file: URL
  /// A folder with another libsqlite3 than the system's.
  var sqlite: String?

  func start() throws -> QuerierProcess { try QuerierProcess([path, file.path], sqlite: sqlite) }

  /// With its cache and its map as a long-running app's.
  func startWarm(on corpus: Corpus) throws -> QuerierProcess {
    let process = try start()
    _ = try process.answer(corpus.warmUpCircles)
    return process
  }

  /// Each query is the first of a new process.
  func startingAnew(for queries: TopQueries, word: String = "", preparing prepare: @escaping () throws -> Void = {})
    -> Contender
  {
    Contender(name, count: queries.circles.count) { numbers in
      try numbers.map { number in
        try prepare()
        let querier = try start()
        let reply = try querier.answer([queries.circles[number]], word: word)[0]
        try querier.finish()
        return Trial(seconds: reply.seconds) { reply.glance == queries.right[number].value }
      }
    }
  }
}

extension Suite {
  /// This library's, and then the last release's if that is at hand.
  func programs() throws -> [QuerierProgram] {
    let path = ChildProcess.buildFolder.appending(path: "PlacesQuerier").path
    let own = QuerierProgram(name: "placesdb", path: path, file: main.database.url)
    guard let release = try lastRelease() else { return [own] }
    return [own, QuerierProgram(name: LastRelease.name, path: release.querier, file: release.file)]
  }
}
