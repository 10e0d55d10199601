import Foundation
import PlacesDB

extension Scratch {
  /// The files in `Tests/Formats` that follow a format's migration, in order.
  package static func fixtures(ofFormat version: Int) throws -> [String] {
    let folder = projectFolder.appending(path: "Tests/Formats")
    return try FileManager.default.contentsOfDirectory(atPath: folder.path)
      .filter { $0 == "v\(version).sql" || $0.hasPrefix("v\(version)-") }.sorted()
      .map { try String(contentsOf: folder.appending(path: $0), encoding: .utf8) }
  }

  /// Writes a small file of that format from SQL alone, so that no change to the library can alter it.
  package func file(ofFormat version: Int, named name: String = "old.db", adding sql: String = "") throws -> URL {
    let connection = try Connection(path: self[name].path, creating: true)
    connection.allowWritingShadowTables()
    for (index, script) in Schema().scripts.prefix(version).enumerated() {
      try connection.execute(script)
      try Self.fixtures(ofFormat: index + 1).forEach(connection.execute)
    }
    try connection.execute(sql)
    return self[name]
  }
}
