import PlacesDB

/// A feed with a place on each line, written as on the command line.
struct NameList {
  private static let inspectedLineCount = 100

  private var rows: DelimitedScanner
  private var isAtStart = true

  /// `nil` if the text looks like anything else, such as a table that lacks its header.
  init?(_ start: TableStart) throws {
    guard start.header == nil else { return nil }
    var first = DelimitedScanner(start.bytes)
    var lines: [String] = []
    while lines.count < Self.inspectedLineCount, (try? first.advance()) == true {
      guard (1..<max(1, first.fieldCount)).allSatisfy({ (try? first.text($0)) == nil }) else { return nil }
      if let line = try Self.name(in: first) { lines.append(line) }
    }
    guard let heading = lines.first, lines.allSatisfy(Self.mayBeName) else { return nil }
    let cells = heading.split(separator: ",").map { Heading(String($0)) }
    guard cells.count == 1 || Column.allCases.allSatisfy({ $0.matches(in: cells).isEmpty }) else { return nil }
    rows = start.rows
  }

  var line: Int { rows.line }

  mutating func next() throws -> String? {
    while try rows.advance() {
      guard let name = try Self.name(in: rows) else { continue }
      let isHeading = isAtStart && !Column.title.matches(in: [Heading(name)]).isEmpty
      isAtStart = false
      if !isHeading { return name }
    }
    return nil
  }

  /// `nil` for an empty line or a comment. A spreadsheet may add empty cells, and quote a name with a comma.
  private static func name(in row: DelimitedScanner) throws -> String? {
    var name = try row.text(0)?[...] ?? ""
    while name.last == "," || name.last == ";" { name.removeLast() }
    if name.count >= 2, name.first == "\"", name.last == "\"" { name = name.dropFirst().dropLast() }
    let text = String(name).asTitle.trimmed
    return text.isEmpty || text.hasPrefix("#") ? nil : text
  }

  /// Bare numbers could be in either order, so they need a header. A link or a plus code says which is which.
  private static func mayBeName(_ line: String) -> Bool {
    guard !line.contains("://"), Link(line) == nil, (try? PlusCode.center(of: line)) == nil else { return true }
    let numberCount = line.split(separator: ",").count { Double(String($0).trimmed)?.isFinite == true }
    return numberCount < 2 && !line.contains { ";|".contains($0) } && !"{[<".contains(line.prefix(1))
      && (try? Place(parsing: line))?.location == nil
  }
}
