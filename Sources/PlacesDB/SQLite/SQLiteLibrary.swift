import PlacesSQLite

/// The SQLite that the process has loaded, which is the system's.
package struct SQLiteLibrary: Sendable {
  /// The oldest SQLite that will do: the first with `RETURNING`.
  private static let leastVersion = [3, 35]
  private static let neededModules = ["rtree_i32": "R*Tree", "fts5": "FTS5"]

  let version: String
  /// The library's virtual table modules, or `nil` if it does not list them.
  let modules: Set<String>?

  package init(version: String, modules: Set<String>?) {
    self.version = version
    self.modules = modules
  }

  /// Why the loaded SQLite will not do, if it will not.
  static let fault: PlacesError? = {
    let names = try? Connection(path: ":memory:", creating: true).rows("PRAGMA module_list") { $0.text(0) ?? "" }
    let modules = names.flatMap { $0.isEmpty ? nil : Set($0) }
    return SQLiteLibrary(version: String(cString: sqlite3_libversion()), modules: modules).shortcoming
  }()

  package var shortcoming: PlacesError? {
    let isOld = version.split(separator: ".").compactMap { Int($0) }.lexicographicallyPrecedes(Self.leastVersion)
    let lacking = Self.neededModules.filter { modules?.contains($0.key) == false }.values.sorted()
    guard isOld || !lacking.isEmpty else { return nil }
    let least = Self.leastVersion.map(String.init).joined(separator: ".")
    let found = version + (lacking.isEmpty ? "" : " without " + lacking.joined(separator: " and "))
    return PlacesError(
      .unsupportedSQLite, "SQLite \(least) or later is needed, with R*Tree and FTS5, but this system has \(found)")
  }
}
