import PlacesDB

/// The places of a file, each with what its owner noted of it, to be put on a list.
package struct BookmarkFile {
  /// The names of the columns and properties that hold a note, the likeliest first.
  private static let noteNames = ["note", "notes", "comment", "comments", "cmt", "description", "desc"]

  package private(set) var bookmarks: [Bookmark] = []
  package private(set) var problems: [Feed.Problem] = []
  package private(set) var notices: [String] = []
  private var noteColumns: [Int] = []
  /// Of the entry that is being read.
  private var note: String?

  /// `-` is standard input. In a list of names, `find` says what each means.
  package init(path: String, columns: ColumnChoice? = nil, find: (String) throws -> Bookmark.Subject) throws {
    let source = try ByteSource(path: path)
    var items: [GeoReader.Item] = []
    let options = ReadingOptions(allowsNames: true, columns: columns, keepsCells: true)
    try GeoReader(name: source.name, options: options) { items.append($0) }.read(source)
    for item in items { try add(item, find: find) }
    guard bookmarks.isEmpty else { return }
    let reason = problems.first.map { "; line \($0.line): \($0.reason)" } ?? ""
    throw PlacesError(.invalidInput, "it holds no place to save" + reason).at(file: source.name)
  }

  /// Tells how the file was read, and what was skipped.
  package func report(to notify: @escaping (Notice) -> Void) {
    for message in notices { notify(Notice(message)) }
    var reporter = ProblemReporter(notify: notify)
    for problem in problems { reporter.add(problem) }
    reporter.finish(hasLocation: true)
  }

  private mutating func add(_ item: GeoReader.Item, find: (String) throws -> Bookmark.Subject) throws {
    switch item {
    case .columns(let names):
      let plain = names.map { $0.lowercased() }
      // In an export of ours, the description is the article's and not the user's.
      let isOurs = plain.contains("saved")
      noteColumns = Self.noteNames.prefix(isOurs ? 1 : .max).compactMap(plain.firstIndex)
    case .row(let row):
      note = noteColumns.lazy.compactMap { row.cells.dropFirst($0).first?.text }.first { !$0.isEmpty }
    case .location(let location):
      bookmarks.append(Bookmark(.place(location), note: note))
    case .name(let name):
      do {
        bookmarks.append(Bookmark(try find(name.text), note: nil))
      } catch {
        problems.append(try name.problem(for: error))
      }
    case .problem(let problem): problems.append(problem)
    case .notice(let message): notices.append(message)
    case .routePoint, .elevation, .waypointDetails, .segmentEnd, .polygon: break
    }
  }
}
