import Foundation
import PlacesDB
import PlacesIngest

/// What `ReleaseExampleTests` provides: a wiki on loopback, a path for the database, and files in the current folder.
package struct Fixture: Sendable {
  /// The wiki's best article, and how many it has around the user.
  package let bestTitle = "Amsterdam"
  package let articleCount = 153

  package let user: Coordinate
  /// Holds all of the articles around the user.
  package let viewport: BoundingBox
  /// Holds none of them.
  package let sea: BoundingBox
  package let database: URL
  package private(set) var configuration = Ingester.Configuration()

  package init() throws {
    user = try Coordinate(latitude: 52.35, longitude: 4.83)
    viewport = try BoundingBox(west: 4.6, south: 52.2, east: 5.1, north: 52.5)
    sea = try BoundingBox(west: 0, south: 0, east: 1, north: 1)
    let environment = ProcessInfo.processInfo.environment
    database = URL(fileURLWithPath: try require(environment["PLACESDB"]))
    configuration.endpoints["en"] = try require(environment["PLACESDB_API"].flatMap { URL(string: $0) })
  }
}

/// Ends the program unless the condition holds.
package func expect(_ condition: Bool, file: StaticString = #fileID, line: UInt = #line) throws {
  guard condition else { throw WrongResult(description: "wrong result at \(file):\(line)") }
}

/// Ends the program unless there is a value.
package func require<Value>(_ value: Value?, file: StaticString = #fileID, line: UInt = #line) throws -> Value {
  guard let value else { throw WrongResult(description: "no result at \(file):\(line)") }
  return value
}

private struct WrongResult: Error, CustomStringConvertible {
  let description: String
}
