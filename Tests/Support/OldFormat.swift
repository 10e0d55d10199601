import Foundation
import PlacesDB

extension Scratch {
  /// Writes a small file of that format with its migrations and `Tests/Formats`, and none of the library's other code.
  package func file(ofFormat version: Int, named name: String = "old.db", adding sql: String = "") throws -> URL {
    let connection = try Connection(path: self[name].path, creating: true)
    for (index, migration) in Migration.all.prefix(version).enumerated() {
      try connection.execute(migration.script)
      try migration.convert(connection)
      try connection.execute(
        String(contentsOf: projectFolder.appending(path: "Tests/Formats/v\(index + 1).sql"), encoding: .utf8))
    }
    try connection.execute(sql)
    return self[name]
  }
}
