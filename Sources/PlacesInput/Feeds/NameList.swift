import PlacesCommon
import PlacesDB
import PlacesParsing

/// A feed with a place on each line, written as on the command line.
struct NameList {
  private static let inspectedLineCount = 100
  private static let headingWords = Set(
    "id code address country state region town destination origin date notes note category nom ort adresse".words)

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
    guard !lines.isEmpty, lines.allSatisfy(Self.mayBeName), !Self.isTable(lines) else { return nil }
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

  /// A comma parts a name from its qualifier too, so a table shows itself by its header or by a column of numbers.
  private static func isTable(_ lines: [String]) -> Bool {
    let rows = lines.map { $0.split(separator: ",", omittingEmptySubsequences: false).map(String.init) }
    let header = rows[0].map(Heading.init)
    guard header.count > 1 else { return false }
    if header.contains(where: { heading in Column.allCases.contains { $0.isSpelt(heading.plain) } }) { return true }
    guard rows.count > 1, rows.allSatisfy({ $0.count == header.count }) else { return false }
    let hasNumbers = header.indices.contains { column in
      Double(rows[0][column].trimmed) == nil && rows.dropFirst().allSatisfy { Double($0[column].trimmed) != nil }
    }
    // "Salem, ID" has a space, and "paris,france" is no header above "lyon,france".
    let isInSmallLetters = !lines[0].contains(where: \.isUppercase) && lines[1].contains(where: \.isUppercase)
    let hasHeadingWord = header.contains { headingWords.contains($0.plain) }
    return hasNumbers || !lines[0].contains(", ") && (isInSmallLetters || hasHeadingWord)
  }

  /// Bare numbers could be in either order, so they need a header. A link or a plus code says which is which.
  private static func mayBeName(_ line: String) -> Bool {
    guard !Link.isSubject(of: line), (try? PlusCode.center(of: line)) == nil else { return true }
    let numberCount = line.split(separator: ",").count { Double(String($0).trimmed)?.isFinite == true }
    return numberCount < 2 && !line.contains { ";|".contains($0) } && !"{[<".contains(line.prefix(1))
      && (try? Place(parsing: line))?.location == nil
  }
}
