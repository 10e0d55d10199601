import PlacesMigrations

/// The step from one format to the next: a script, and Swift for whatever SQL cannot do.
package struct Migration: Sendable {
  /// Format N is what the first N make. A released one is never edited.
  package static let all = [
    Migration(script: MigrationScript.v1),
    Migration(script: MigrationScript.v2) { connection in
      try StoredKinds.rework(in: connection)
      try TextIndex(connection, of: .words).rebuild()
    },
  ]

  package let script: String
  /// Runs after the script, in the same transaction.
  package let convert: @Sendable (Connection) throws -> Void

  package init(script: String, convert: @escaping @Sendable (Connection) throws -> Void = { _ in }) {
    self.script = script
    self.convert = convert
  }
}
