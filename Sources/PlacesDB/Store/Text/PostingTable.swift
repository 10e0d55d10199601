/// The table `placesdb_posting`, which lists the packed articles of each token. docs/database.md specifies the bytes.
///
/// A row holds a run of tokens in order, each with its list. It is written when the articles are packed and never
/// changed, so a list may name an article that has been removed since.
struct PostingTable {
  struct Row {
    let firstToken: [UInt8]
    var data: [UInt8] = []
  }

  /// Four such rows fill a page, and one is quick to look through. A longer list has a row of its own.
  private static let usualRowBytes = 980

  let connection: Connection
  /// One more than the last packed id.
  let idEnd: Int

  /// A list can have an id for each article, so the more articles there are, the sooner reading another does not pay.
  private var fewIDsCount: Int { min(idEnd / 16_000, 64) }

  /// Encodes the lists. It needs no connection, so it can run beside the writing of the articles.
  static func rows(of lists: [PostingLists.List]) -> [Row] {
    var rows: [Row] = []
    var previous: ArraySlice<UInt8> = []
    for list in lists {
      let bitmap = list.differences.count > list.lastID / 8 ? bitmap(of: list) : nil
      let ids = bitmap?[...] ?? list.differences
      if rows.last.map({ $0.data.count + list.token.count + ids.count > usualRowBytes }) != false {
        rows.append(Row(firstToken: Array(list.token)))
        previous = []
      }
      let sharedCount = zip(previous, list.token).lazy.prefix { $0 == $1 }.count { _ in true }
      let last = rows.count - 1
      rows[last].data.append(varint: sharedCount)
      rows[last].data.append(varint: list.token.count - sharedCount)
      rows[last].data += list.token.dropFirst(sharedCount)
      rows[last].data.append(varint: ids.count << 1 | (bitmap == nil ? 0 : 1))
      rows[last].data += ids
      previous = list.token
    }
    return rows
  }

  func replaceAll(with rows: [Row]) throws {
    try connection.execute("DELETE FROM placesdb_posting")
    let insert = try connection.prepare("INSERT INTO placesdb_posting (first_token, data) VALUES (?, ?)")
    for row in rows {
      insert.bind(row.firstToken, at: 1)
      insert.bind(row.data, at: 2)
      try insert.run()
    }
  }

  /// A set that holds all ids that satisfy the formula. If it is small, it may hold others too.
  func ids(satisfying formula: TokenFormula) throws -> IDSet {
    // A clause without alternatives is taken token by token, so that the reading can stop between any two.
    let clauses = formula.clauses.flatMap { clause in clause.count == 1 ? clause[0].map { [[$0]] } : [clause] }
    return try intersection(of: clauses) { clause in
      guard clause.count > 1 else { return try intersection(of: clause[0], ids(of:)) }
      var union = IDSet.Builder(below: idEnd)
      for choice in clause { union.formUnion(try intersection(of: choice, ids(of:))) }
      return union.finish()
    }
  }

  /// Calls the body with every token and each of its ids.
  func forEachPosting(_ body: ([UInt8], Int) -> Void) throws {
    try connection.prepare("SELECT data FROM placesdb_posting").forEachRow { row in
      var entries = EntryReader(row)
      while try entries.advance() {
        var ids = IDSet.Builder(below: idEnd)
        entries.addIDs(to: &ids)
        for id in ids.finish().ids { body(entries.token, id) }
      }
    }
  }

  /// Stops reading once so few ids are left that testing their articles is quicker.
  private func intersection<Part>(of parts: [Part], _ ids: (Part) throws -> IDSet) throws -> IDSet {
    var common: IDSet?
    for part in parts where common?.count ?? .max > fewIDsCount {
      let own = try ids(part)
      common = common?.intersection(own) ?? own
    }
    return common ?? IDSet([], below: idEnd)
  }

  private func ids(of token: TokenFormula.Token) throws -> IDSet {
    let wanted = Array(token.text.utf8)
    // No token has the byte 0xff, so all that start with the text lie before this.
    let last = token.isPrefix ? wanted + [0xff] : wanted
    let select = try connection.prepare(
      "SELECT data, first_token FROM placesdb_posting WHERE first_token <= ? ORDER BY first_token DESC", [last])
    var ids = IDSet.Builder(below: idEnd)
    while let row = try select.step() {
      var entries = EntryReader(row)
      while try entries.advance(), !last.lexicographicallyPrecedes(entries.token) {
        if token.isPrefix ? entries.token.starts(with: wanted) : entries.token == wanted { entries.addIDs(to: &ids) }
      }
      guard token.isPrefix, row.bytes(1)?.starts(with: wanted) == true else { break }
    }
    return ids.finish()
  }

  private static func bitmap(of list: PostingLists.List) -> [UInt8] {
    var bitmap = [UInt8](repeating: 0, count: (list.lastID / 64 + 1) * 8)
    ByteReader.reading(list.differences) { differences in
      for id in PostedIDs(differences: differences) { bitmap[id >> 3] |= 1 << (id & 7) }
    }
    return bitmap
  }
}

/// The ids of a list that is stored as the difference of each from the one before.
private struct PostedIDs: Sequence, IteratorProtocol {
  private var differences: ByteReader
  private var id = 0

  init(differences: ByteReader) { self.differences = differences }

  @inline(__always)
  mutating func next() -> Int? {
    guard !differences.isAtEnd else { return nil }
    id &+= differences.varint()
    return id
  }
}

/// Steps through the tokens of the row that a statement stands on.
private struct EntryReader {
  private(set) var token: [UInt8] = []

  private var reader: ByteReader
  private var ids: ByteReader
  private var idByteCount = 0
  private var isBitmap = false

  init(_ row: SQLRow) {
    reader = row.reader(0)
    ids = reader
  }

  mutating func advance() throws -> Bool {
    guard !reader.isAtEnd else { return false }
    let sharedCount = reader.varint()
    guard (0...token.count).contains(sharedCount) else { throw Self.damage }
    token.removeLast(token.count - sharedCount)
    token += reader.take(reader.varint())
    let lengthAndForm = reader.varint()
    let bytes = reader.take(lengthAndForm >> 1)
    guard bytes.count == lengthAndForm >> 1 else { throw Self.damage }
    ids = ByteReader(bytes)
    idByteCount = bytes.count
    isBitmap = lengthAndForm & 1 == 1
    return true
  }

  func addIDs(to set: inout IDSet.Builder) {
    var words = ids
    var listed = PostedIDs(differences: ids)
    if isBitmap {
      set.formUnion(wordCount: idByteCount / 8) { words.fixed(UInt64.self) }
    } else if idByteCount > 3 * IDSet.maximumListedCount {
      set.insertMany { listed.next() }
    } else {
      for id in listed { set.insert(id) }
    }
  }

  private static var damage: PlacesError { .damaged("a row of the text index is malformed") }
}
