import Foundation
import PlacesDB

extension Scratch {
  /// Writes a small file of that format with its migrations' SQL and `Tests/Formats`, and none of the library's code.
  package func file(ofFormat version: Int, named name: String = "old.db", adding sql: String = "") throws -> URL {
    let connection = try Connection(path: self[name].path, creating: true)
    for migration in Migration.all.prefix(version) { try connection.execute(migration.script) }
    for number in 1...version {
      try connection.execute(
        String(contentsOf: projectFolder.appending(path: "Tests/Formats/v\(number).sql"), encoding: .utf8))
    }
    try connection.execute(sql)
    return self[name]
  }
}
