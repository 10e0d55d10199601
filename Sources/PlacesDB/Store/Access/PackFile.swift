/// A file that is to be installed. It may come from anyone, so nothing of it is read before its schema is known to be ours.
struct PackFile {
  /// A row of `sqlite_master`.
  private struct Definition: Hashable {
    let type: String
    let name: String
    let sql: String?
  }

  private let path: String
  private let file: OpenFile

  init(path: String) throws {
    self.path = path
    guard FileStatus(path: path) != nil else { throw PlacesError(.notFound, "there is no such pack").at(file: path) }
    file = try Self.blamingPack(at: path) { try DatabaseFile(path: path, busyTimeout: .seconds(10)).open() }
    try Self.blamingPack(at: path, checkSchema)
  }

  var identity: FileIdentity? { file.identity }

  /// Tells this pack from any other without reading it. A pack of an older format has no token, so its time stands in.
  func fingerprint() throws -> Int {
    let connection = file.connection
    let numbers = [
      try ChangeTokens.token(of: .articles, in: connection) ?? file.modification?.nanoseconds,
      try connection.integer("SELECT sum(fetched_at % 1000000007) FROM coverage"),
      connection.header.changeCount, file.modification?.byteCount,
    ]
    var digest = Digest()
    for number in numbers { digest.add(word: UInt64(truncatingIfNeeded: number ?? 0)) }
    return digest.value
  }

  /// Reads all of the pack, and throws if anything is wrong with what would be installed.
  func checkedSnapshot() throws -> Snapshot {
    try Self.blamingPack(at: path) {
      let snapshot = try Snapshot(readingAllOf: file)
      if let fault = try IntegrityCheck(snapshot: snapshot).faults(inSearchIndexes: false).first {
        throw PlacesError(.damaged, fault)
      }
      for wiki in snapshot.wikis.map(\.wiki) {
        try Wiki.validate(name: wiki.name)
        guard ["https://", "http://"].contains(where: wiki.server.hasPrefix), wiki.articlePath.hasPrefix("/") else {
          throw PlacesError(.damaged, "the wiki '\(wiki.name)' has no web address")
        }
      }
      return snapshot
    }
  }

  /// The usual words for damage would be taken to mean the user's own database.
  private static func blamingPack<Value>(at path: String, _ work: () throws -> Value) throws -> Value {
    do {
      return try work()
    } catch let error as PlacesError where error.code == .damaged || error.code == .invalidInput {
      let detail = error.reason.firstRange(of: "the database is damaged") == nil ? ": " + error.reason : ""
      throw PlacesError(.damaged, "the pack is damaged or incomplete, so nothing was installed" + detail).at(file: path)
    }
  }

  /// Refuses any trigger, view, table or index that a new file of that format would not have, or has otherwise.
  private func checkSchema() throws {
    let schema = Schema()
    let own = try Self.definitions(in: schema.blank(ofVersion: schema.version(of: file.connection)))
    let virtualNames = own.filter { $0.sql?.hasPrefix("CREATE VIRTUAL") == true }.map(\.name)
    // Each version of SQLite words its own tables in its own way.
    func isSQLites(_ definition: Definition) -> Bool {
      definition.sql?.hasPrefix("CREATE TABLE") == true
        && (definition.name.hasPrefix("sqlite_stat") || virtualNames.contains { definition.name.hasPrefix($0 + "_") })
    }
    let differences = try own.symmetricDifference(Self.definitions(in: file.connection)).filter { !isSQLites($0) }
    guard let first = differences.min(by: { $0.name < $1.name }) else { return }
    let reason = "its \(first.type.prefix(10)) '\(first.name.prefix(60))' is not as placesdb made it"
    throw PlacesError(.foreignFile, reason + ", so nothing was installed; cut a new pack from it").at(file: path)
  }

  private static func definitions(in connection: Connection) throws -> Set<Definition> {
    let definitions = try connection.rows("SELECT type, name, sql FROM sqlite_master") {
      Definition(type: $0.text(0) ?? "", name: $0.text(1) ?? "", sql: $0.text(2))
    }
    return Set(definitions)
  }
}

/// Whether a file starts as a placesdb database does. No connection to it may be open.
package func isDatabaseFile(at path: String) -> Bool {
  guard FileStatus(path: path)?.modification.byteCount ?? 0 > 0 else { return false }
  return ReadOnlyFile(path: path)?.read(UInt32.self, at: 68).map(UInt32.init(bigEndian:))
    == UInt32(Schema.applicationID)
}
