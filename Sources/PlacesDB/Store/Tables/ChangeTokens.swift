/// A random number in the file for each of its parts, drawn anew by each commit that changes that part.
///
/// They tell any process what has changed. While that of the articles stays the same the cache stays valid, so saving an
/// article or adding a location costs no query its speed.
struct ChangeTokens {
  private static let names: [Change: String] = [
    .articles: "articles_token", .coverage: "coverage_token", .content: "content_token", .lists: "lists_token",
    .locations: "locations_token",
  ]

  private var tokens: [Change: Int] = [:]

  init(in connection: Connection) throws {
    for part in Self.names.keys { tokens[part] = try Self.token(of: part, in: connection) }
  }

  /// `nil` in a file of an older format.
  static func token(of part: Change, in connection: Connection) throws -> Int? {
    try connection.integer("SELECT value FROM setting WHERE name = ?", names[part])
  }

  static func renew(_ change: Change, in connection: Connection) throws {
    for (part, name) in names where change.contains(part) {
      try connection.run("INSERT OR REPLACE INTO setting VALUES (?, random())", name)
    }
  }

  func change(since earlier: ChangeTokens) -> Change {
    Change(Self.names.keys.filter { tokens[$0] != earlier.tokens[$0] })
  }
}
