/// The names of the user's lists. ``SavedTable`` has their entries.
struct ListTable: SnapshotTable {
  let snapshot: Snapshot

  /// In the order made, so the default list is the first.
  func all() throws -> [SavedList] {
    let counts = try connection.rows("SELECT placesdb_list, count(*) FROM saved GROUP BY 1") { ($0.int(0), $0.int(1)) }
    let countsByID = Dictionary(counts) { first, _ in first }
    return try names().map { SavedList(id: $0.id, name: $0.name, count: countsByID[$0.id].flatMap { $0 } ?? 0) }
  }

  /// The id of the list with this name, whatever its case, or `nil`.
  func id(named name: String) throws -> Int? {
    let wanted = name.asListName.lowercased()
    return try names().first { $0.name.lowercased() == wanted }?.id
  }

  func requiredID(named name: String) throws -> Int {
    if let id = try id(named: name) { return id }
    let known = try names().prefix(20).map(\.name).joined(separator: "; ")
    throw PlacesError(.notFound, "there is no list named '\(name.prefix(100))'. The lists are: \(known)")
  }

  private func names() throws -> [(id: Int, name: String)] {
    try connection.rows("SELECT id, name FROM placesdb_list ORDER BY id") { ($0.int(0) ?? 0, $0.text(1) ?? "") }
  }
}

extension Writer {
  static let defaultListID = 1

  /// The id of the list with this name, which is made if there is none.
  func listID(making name: String) throws -> Int {
    if let id = try snapshot.lists.id(named: name) { return id }
    try connection.run("INSERT INTO placesdb_list (name) VALUES (?)", Self.checkedListName(name))
    note(.lists)
    return connection.lastRowID
  }

  func renameList(_ id: Int, to name: String) throws {
    guard try snapshot.lists.id(named: name) ?? id == id else {
      throw PlacesError(.conflict, "there is a list named '\(name.asListName)' already")
    }
    try connection.run("UPDATE placesdb_list SET name = ? WHERE id = ?", Self.checkedListName(name), id)
    note(.lists)
  }

  /// Removes a list with its entries. The default list is only emptied.
  func removeList(_ id: Int) throws {
    try connection.run("DELETE FROM saved WHERE placesdb_list = ?", id)
    if id != Self.defaultListID { try connection.run("DELETE FROM placesdb_list WHERE id = ?", id) }
    note(.lists)
  }

  private static func checkedListName(_ typed: String) throws -> String {
    let name = typed.asListName
    guard !name.isEmpty else { throw PlacesError(.invalidInput, "a list needs a name") }
    guard name.unicodeScalars.count <= SavedList.maximumNameLength else {
      throw PlacesError(.limitExceeded, "a list's name may have \(SavedList.maximumNameLength) characters at most")
    }
    return name
  }
}

extension String {
  /// On one line, with single spaces.
  fileprivate var asListName: String { split(whereSeparator: \.isWhitespace).joined(separator: " ") }
}
