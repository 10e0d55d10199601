import PlacesDB

/// Finds the name and the position among the keys of a list's entries, as they are found in a table's header.
final class JSONKeys {
  private static let maximumKnownCount = 10_000

  /// `nil` if no key may be a position.
  private(set) var columns: Result<TableColumns, any Error>?
  /// Whether any of the entries has a position, or numbers that are meant as one.
  private(set) var hasNumbers = false
  private(set) var isSettled = false
  /// The keys of all the sampled entries, in the order in which they first appear.
  private(set) var sampledKeys: [String] = []
  private var headings: [String: Heading] = [:]
  /// Most entries have the keys of the one before.
  private var latest: (keys: [String], titleIndex: Int?) = ([], nil)

  /// For names alone.
  init() {}

  init(sample entries: [JSONEntry], choice: ColumnChoice?) throws {
    var indices: [String: Int] = [:]
    let rows = try entries.map { entry in
      var cells = [String?](repeating: nil, count: sampledKeys.count)
      for field in try entry.fields() {
        if let index = indices[field.key] {
          cells[index] = field.text
        } else if sampledKeys.count < Sample.maximumColumnCount {
          indices[field.key] = sampledKeys.count
          sampledKeys.append(field.key)
          cells.append(field.text)
        }
      }
      return Sample.Row(line: entry.text.line, cells: cells)
    }
    let header = Sample.Row(line: entries.first?.text.line ?? 1, cells: sampledKeys)
    guard choice?.fits(header.headings) != false,
      let found = TableColumns.Search(header, above: rows, choice: choice, hasNeighbours: false)
    else { return }
    columns = found.columns
    hasNumbers = found.hasNumbers
    isSettled = found.isSettled
  }

  /// Whether the entry has a position under the keys that were chosen, in its own members and not in a geometry.
  func hasOwnPosition(_ entry: JSONEntry) -> Bool {
    guard let indices = try? columns?.get().positions[0].indices.all, indices.count == 2 else { return false }
    return indices.allSatisfy { entry[sampledKeys[$0]]?.text != nil }
  }

  func coordinate(in fields: [JSONEntry.Field]) throws -> Coordinate {
    guard let columns else {
      throw PlacesError(.invalidInput, "it has no position" + (fields.isEmpty ? "" : ", only \(listed(fields))"))
    }
    return try columns.get().coordinate { index in fields.last { $0.key == sampledKeys[index] }?.text }
  }

  /// Entries differ in their keys, so each one's name is looked for among its own. Takeout may have only an address.
  func name(in fields: [JSONEntry.Field]) -> String? {
    if let picked = try? columns?.get().picked[.title] { return fields.last { $0.key == sampledKeys[picked] }?.text }
    if !fields.lazy.map(\.key).elementsEqual(latest.keys) {
      let all = fields.map { heading(for: $0.key) }
      let own = fields.prefix { !$0.key.contains(".") }.map { heading(for: $0.key) }
      let title = Column.title.matches(in: own).first ?? Column.titles(in: own).first ?? Column.titles(in: all).first
      latest = (fields.map(\.key), title ?? all.firstIndex { $0.plain == "locationaddress" })
    }
    return latest.titleIndex.map { fields[$0].text }
  }

  private func heading(for key: String) -> Heading {
    if let known = headings[key] { return known }
    let heading = Heading(key)
    if headings.count < Self.maximumKnownCount { headings[key] = heading }
    return heading
  }

  private func listed(_ fields: [JSONEntry.Field]) -> String { fields.map { heading(for: $0.key) }.listed }
}
